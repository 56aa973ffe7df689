"""The drivers of the folds in `projections/review/`. Each reads a View, so it holds only what that view may see."""
