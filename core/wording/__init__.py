"""Entries and their differences, put into words."""
