"""The connection to a campaign file, its transactions, and its failures in plain words."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import DamagedFile, FileTrouble

APPLICATION_ID = int.from_bytes(b"Rose", "big")
FORMAT = 2  # the newest that this release reads. A file stays in the oldest that can hold its entries.
LOCK_WAIT = 15.0  # seconds


class Database:
    """Each read is a whole statement, so no lock outlives a call."""

    def __init__(self, path: str, *, new: bool = False) -> None:
        self.path = path
        if not os.path.isfile(path):
            raise FileTrouble(
                f"There is no campaign file at {path}.", "Check the name, or make one with `rosebook new`."
            )
        try:
            if new:
                self._migrate()
            self.connection = sqlite3.connect(
                os.path.abspath(path), timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self.trouble(error) from None
        self.connection.text_factory = bytes
        try:
            self._check_format()
            self._check_whole()
        except BaseException:
            self.close()
            raise

    def _check_format(self) -> None:
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise self._foreign()
        version = self.value("PRAGMA user_version")
        if version > FORMAT:
            raise FileTrouble(
                f"{self.path} is in format {version}, and this Rosebook reads up to format {FORMAT}.",
                "Upgrade Rosebook to open it.",
            )
        self.query("PRAGMA synchronous = EXTRA")

    @property
    def format(self) -> int:
        version: int = self.value("PRAGMA user_version")
        return version

    def raise_format(self, format: int) -> None:
        """Within `writing`, so that the number and the row that needs it are kept or lost together."""
        if format > self.format:
            self.query(f"PRAGMA user_version = {format:d}")

    def _migrate(self) -> None:
        from .schema import migrate

        migrate(os.path.abspath(self.path))

    def close(self) -> None:
        self.connection.close()

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:  # a damaged schema garbles SQLite's own message
            raise self.trouble(error) from None

    def value(self, sql: str, values: Sequence[Any] = ()) -> Any:
        rows = self.query(sql, values)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock; commit all or nothing. Within another such block, this one joins it."""
        if self.connection.in_transaction:
            yield
            return
        self._check_writable()
        self.query("BEGIN IMMEDIATE")
        try:
            yield
            self.query("COMMIT")
        except BaseException:
            if self.connection.in_transaction:
                self.query("ROLLBACK")
            raise

    def _check_whole(self) -> None:
        """SQLite reads a last page that is cut short as if it ended in zeros. The lock keeps writers still."""
        self.query("BEGIN")
        self.query("PRAGMA schema_version")
        ragged = os.path.getsize(self.path) % self.value("PRAGMA page_size")
        self.query("ROLLBACK")
        if ragged:
            raise DamagedFile(f"{self.path} is damaged: it has been cut short.")

    def _check_writable(self) -> None:
        try:
            mode = os.stat(self.path).st_mode
        except OSError:
            raise FileTrouble(f"{self.path} has been moved or deleted.", "Open it where it is now.") from None
        if not mode & 0o222:  # SQLite would let the superuser write all the same
            raise self._read_only()

    def trouble(self, error: Exception) -> FileTrouble:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return FileTrouble(f"{self.path} is locked by another program.", "Close that program, and try again.")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self._read_only()
            case sqlite3.SQLITE_CANTOPEN:
                return FileTrouble(
                    f"Cannot open {self.path}, or write beside it.",
                    "Check the permissions of the file and its folder, and that the disk has room.",
                )
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return FileTrouble(
                    f"The disk that holds {self.path} is full or failing.", "Free some space, and try again."
                )
            case sqlite3.SQLITE_NOTADB:
                return self._foreign()
        return DamagedFile(f"{self.path} is damaged ({error}).")

    def _read_only(self) -> FileTrouble:
        return FileTrouble(f"{self.path} is read-only.", "Make the file and its folder writable, or work on a copy.")

    def _foreign(self) -> FileTrouble:
        return FileTrouble(
            f"{self.path} is not a Rosebook campaign, or its first bytes are damaged.",
            "Name a campaign with -c FILE, or make one with `rosebook new`.",
        )
