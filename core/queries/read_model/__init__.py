"""The read model: a view's story, walked and worded once, in SQLite tables that are brought up to date when asked."""
