"""The log read as a story: its slots and versions, the state at any position, and verdicts."""
