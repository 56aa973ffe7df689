"""Buying a stunt, and what it does."""
