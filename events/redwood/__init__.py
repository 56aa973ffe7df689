"""Redwood's commands and events."""
