"""Redwood's rules."""
