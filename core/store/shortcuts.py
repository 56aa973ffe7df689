"""Small indexes that each list one kind of entry, so that a question about those need not pass over the others.

A file gets them with its first snapshots. Until then, or if 0.1.0 wrote those, a larger index serves.
"""

from msgspec import Struct

from .database import Database
from .indexes import BY_ENTRY, BY_ROOT, LEAN


class Shortcut(Struct, frozen=True):
    """An index of the entries that meet a condition, and the one to look through in a file that lacks it."""

    name: str
    condition: str
    otherwise: str = "fold_events"
    column: str = "n"

    def index(self, db: Database) -> str:
        made = db.value("SELECT 1 FROM sqlite_master WHERE type = 'index' AND name = ?", (self.name,))
        return self.name if made else self.otherwise

    def source(self, db: Database) -> str:
        """The part of a query from FROM up to and with this condition."""
        return f"FROM entries INDEXED BY {self.index(db)} WHERE {self.condition}"


FILED = Shortcut("filed", """instr(events, '"about":[')""")
EVENTLESS = Shortcut("eventless", "events = '[]' AND ifnull(links, '{}') = '{}'")
RESTING = Shortcut("resting", """instr(links, '"causes":')""")
RESTING_VERSIONS = Shortcut("resting_versions", """alters IS NOT NULL AND instr(changes, '"causes":')""", BY_ENTRY)
RIPPLING = Shortcut("rippling", """alters IS NOT NULL AND instr(changes, '"ripples":[')""", BY_ENTRY)
# What `fold_changes` lists, to check it against.
FOLDED = Shortcut("folded", f"alters IS NOT NULL{LEAN}", BY_ROOT, "alters")


def make(db: Database) -> None:
    """Add those that the file lacks."""
    for each in (FILED, EVENTLESS, RESTING, RESTING_VERSIONS, RIPPLING, FOLDED):
        db.query(f"CREATE INDEX IF NOT EXISTS {each.name} ON entries ({each.column}) WHERE {each.condition}")
