"""Writing rows into SQLite tables of Rosebook's own design: those of the read model, and of an export."""

import sqlite3
from collections.abc import Mapping, Sized
from typing import Any

# For each table: each column's type, or the table that it refers to. Every table also starts with an `id`.
Schema = Mapping[str, Mapping[str, type | str]]


def create_tables(connection: sqlite3.Connection, schema: Schema) -> None:
    from sqlite_utils import Database  # which would double the time of a question to tables that are there already

    db = Database(connection, execute_plugins=False)
    for name, columns in schema.items():
        types: dict[str, Any] = {column: int if isinstance(kind, str) else kind for column, kind in columns.items()}
        links = [(column, kind, "id") for column, kind in columns.items() if isinstance(kind, str)]
        db.table(name).create({"id": int} | types, pk="id", foreign_keys=links)


class TableWriter:
    """Rows on their way into tables. It holds them until `flush`, and leaves committing to its caller."""

    def __init__(self, connection: sqlite3.Connection, schema: Schema) -> None:
        self.connection = connection
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in schema}  # an id of None is the next
        self.counts = {name: connection.execute(f"SELECT max(id) FROM {name}").fetchone()[0] or 0 for name in schema}

    def add(self, table: str, *values: Any, id: int | None = None) -> int:
        """Add a row, and return how many that makes, which is its id unless another is given."""
        count = self.counts[table] = self.counts[table] + 1
        self.rows[table].append((id or count, *values))
        return count

    def flush(self) -> None:
        for name, rows in self.rows.items():
            if rows:
                self.connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)
                rows.clear()


def marks(values: Sized) -> str:
    """The SQL for a list of so many values."""
    return ", ".join("?" * len(values))
