"""The campaign's book, which every page has in its own view."""
