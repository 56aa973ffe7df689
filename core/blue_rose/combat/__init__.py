"""Actions, weapons and attacks."""
