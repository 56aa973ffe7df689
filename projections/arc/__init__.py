"""ARC's state, and its fold."""
