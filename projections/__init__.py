"""Pure folds: what stands, and every number that follows from it."""
