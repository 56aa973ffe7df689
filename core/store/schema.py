"""The file's tables, which are the same in every format."""

import sqlite3

from sqlite_utils import Database, Migrations

from .indexes import FAR

migrations = Migrations("rosebook")


@migrations(name="format-1")
def _first(db: Database) -> None:
    db.table("entries").create(
        {
            "n": int, "events": str, "events_crc": int, "alters": int, "changes": str, "changes_crc": int,
            "links": str, "links_crc": int, "secret": int, "time": str, "command": str, "remarks": str,
            "dice": str, "checks": str, "workings": str, "hash": str,
        },
        pk="n",
        not_null={"events", "events_crc", "links_crc", "time", "command", "hash"},
    )  # fmt: skip
    db.table("snapshots").create(
        {
            "view": str, "root": int, "fold": int, "session": int, "encounters": int, "written_at": int,
            "checksum": str, "state": str,
        },
        pk=("view", "root"),
    )  # fmt: skip
    # `fold_events` holds what a fold reads of most entries, so that it need not pass over the rest of each row.
    for statement in (
        "CREATE INDEX changes_by_entry ON entries (n, alters) WHERE alters IS NOT NULL",
        f"CREATE INDEX far_changes ON entries (n, alters) WHERE {FAR}",
        "CREATE INDEX changes_by_root ON entries (alters) WHERE alters IS NOT NULL",
        "CREATE INDEX fold_events ON entries (n, events, links)",
        "CREATE INDEX secrets ON entries (alters) WHERE secret",
        "CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'entries are never updated'); END",
        "CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'entries are never deleted'); END",
        "CREATE TRIGGER only_append BEFORE INSERT ON entries"
        " WHEN NEW.n IS NOT (SELECT coalesce(max(n), 0) + 1 FROM entries)"
        " BEGIN SELECT RAISE(ABORT, 'an entry takes the next number'); END",
    ):
        db.execute(statement)


def migrate(path: str, application_id: int) -> None:
    """Give a new file its tables. It gets its format with its first row."""
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        # A page is one disk block, so that a lost block cannot leave a page that still looks sound.
        connection.execute("PRAGMA page_size = 4096")
        migrations.apply(Database(connection, execute_plugins=False))
        connection.execute(f"PRAGMA application_id = {application_id:d}")
    finally:
        connection.close()
