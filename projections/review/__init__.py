"""The folds behind statistics, recaps and charts. They read plain records of entries, and no file."""
