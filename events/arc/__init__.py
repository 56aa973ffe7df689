"""ARC's commands and events."""
