"""The Narrator's page: its regions, and the dialogs by which it records without a typed line."""
