"""The prompt, scripts and completion."""
