"""The report, and the templates and style that every page shares."""
