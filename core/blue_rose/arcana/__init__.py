"""Using an arcanum, and what it does."""
