"""ARC's rules."""
