"""Redwood's state, and its fold."""
