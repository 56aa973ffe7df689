"""The command line, the prompt and the pages. Nothing here knows a rule."""
