"""The names of the indexes of `entries`, and the conditions that a query must repeat to use them."""

BY_ENTRY, BY_ROOT, FAR_ONES = "changes_by_entry", "changes_by_root", "far_changes"
# Nearly every entry reaches back only a little. The others have an index of their own, and stay few.
NEAR = 100
FAR = f"n - alters > {NEAR}"
