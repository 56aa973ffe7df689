"""Entries that change the past: what they switch, what depends on that, and what ripples from it."""
