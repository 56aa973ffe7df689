"""Encounters, initiative, and what a turn allows."""
