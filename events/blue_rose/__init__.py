"""Blue Rose's commands and events."""
