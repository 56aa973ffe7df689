"""The names of the indexes of `entries`, and the conditions that a query must repeat to use them."""

BY_ENTRY, BY_ROOT, FAR_ONES = "changes_by_entry", "changes_by_root", "far_changes"
# Versions come first in `changes`, so one that starts with what it follows stores none, and a fold can skip it.
# Every file's index holds this text. `Writer.append` refuses a row of which it would not be true.
ONLY_FOLLOWS = b'{"follows":'
LEAN = f" AND changes NOT GLOB '{ONLY_FOLLOWS.decode()}*'"
# Nearly every entry reaches back only a little. The others have an index of their own, and stay few.
NEAR = 100
FAR = f"n - alters > {NEAR}"
