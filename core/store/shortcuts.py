"""Small indexes that each list one rare kind of entry, so that a question about those need not pass over the log.

A file gets them with its first snapshots. Until then, or if 0.1.0 wrote those, a larger index serves.
"""

from msgspec import Struct

from .database import Database


class Shortcut(Struct, frozen=True):
    """An index of the entries that meet a condition, and the one to look through in a file that lacks it."""

    name: str
    condition: str
    otherwise: str = "fold_events"

    def source(self, db: Database) -> str:
        """The part of a query from FROM up to and with this condition."""
        made = db.value("SELECT 1 FROM sqlite_master WHERE type = 'index' AND name = ?", (self.name,))
        return f"FROM entries INDEXED BY {self.name if made else self.otherwise} WHERE {self.condition}"


FILED = Shortcut("filed", """instr(events, '"about":[')""")
EVENTLESS = Shortcut("eventless", "events = '[]' AND ifnull(links, '{}') = '{}'")
RESTING = Shortcut("resting", """instr(links, '"causes":')""")
RESTING_VERSIONS = Shortcut(
    "resting_versions", """alters IS NOT NULL AND instr(changes, '"causes":')""", "changes_by_entry"
)
RIPPLING = Shortcut("rippling", """alters IS NOT NULL AND instr(changes, '"ripples":[')""", "changes_by_entry")


def make(db: Database) -> None:
    """Add those that the file lacks."""
    for each in (FILED, EVENTLESS, RESTING, RESTING_VERSIONS, RIPPLING):
        db.query(f"CREATE INDEX IF NOT EXISTS {each.name} ON entries (n) WHERE {each.condition}")
