"""Redwood's commands and display."""
