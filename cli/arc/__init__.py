"""ARC's commands and display."""
