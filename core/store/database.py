"""The connection to whichever file is at a campaign's path now, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from ..errors import DamagedFile, FileTrouble
from . import sqlite_errors
from .journals import ENDINGS, remove_stale, uri

APPLICATION_ID = int.from_bytes(b"Rose", "big")
FORMAT = 3  # what any write makes a file, and the newest that this release reads
LEAST_SQLITE = (3, 27)
LOCK_WAIT = 15.0  # seconds
WAL_WAIT = 1.0


class Database:
    """The connection to one log, however it grows. Once the file holds another, every query raises `Replaced`.

    Each read is a whole statement, so no lock outlives a call.
    """

    def __init__(
        self,
        path: str,
        *,
        new: bool = False,
        location: str = "",
        as_it_lies: bool = False,
        verifies: "Callable[[Database], bool] | None" = None,
    ) -> None:
        """Open a file. `location` is where `path` led when it was given, should the current folder have changed.

        `as_it_lies` only reads it, heeding no lock and no journal, and for as long as it does not change.
        `verifies` tells whether a file is sound, which decides the fate of a journal that is left beside it.
        """
        self.path, self.location, self._new = path, location or os.path.abspath(path), new
        self._as_it_lies, self._verifies = as_it_lies, verifies
        self._connection: sqlite3.Connection | None = None
        self._stamp: tuple[int, ...] = ()
        self._end: tuple[int, bytes] | None = None  # the number and hash of the last entry seen
        _check_sqlite()
        if not os.path.isfile(self.location):
            raise FileTrouble(
                f"There is no campaign file at {path}.", "Check the name, or make one with `rosebook new`."
            )
        if new:
            self._migrate()
        self._connect()

    def _migrate(self) -> None:
        from .schema import migrate  # sqlite-utils takes about 45 ms to import

        try:
            migrate(self.location, APPLICATION_ID)
        except sqlite3.Error as error:
            raise sqlite_errors.explained(self.path, error) from None

    @property
    def in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    @property
    def connection(self) -> sqlite3.Connection:
        """The open connection. SQLite would go on reading a file renamed away, so a changed one is opened afresh."""
        if self._connection and (self._connection.in_transaction or self._stamp == self._look()):
            return self._connection
        return self._connect()

    def _look(self) -> tuple[int, ...]:
        """What tells one state of the file from another, its identity first."""
        status = self._status()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _status(self) -> os.stat_result:
        try:
            return os.stat(self.location)
        except OSError:
            raise FileTrouble(f"{self.path} has been moved or deleted.", "Open it where it is now.") from None

    def _connect(self) -> sqlite3.Connection:
        self.close()
        if self._as_it_lies and self._stamp not in ((), self._look()):
            raise FileTrouble(
                f"{self.path} changed while it was being read.", "Wait until it is at rest, and try again."
            )
        self._real = os.path.realpath(self.location)  # SQLite looks for a journal where a link leads
        if self._verifies and self._has_journal():
            remove_stale(self.path, self._real, self._is_sound)
        self._stamp = self._look()
        try:
            name = uri(self.location, "immutable=1") if self._as_it_lies else self.location
            connection = sqlite3.connect(
                name, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False, uri=self._as_it_lies
            )
        except sqlite3.Error as error:
            raise sqlite_errors.explained(self.path, error) from None
        self._connection, connection.text_factory = connection, bytes
        try:
            self._check_file()
            # fullfsync is for macOS, whose fsync stops at the drive's cache.
            for setting in ("synchronous = EXTRA", "fullfsync = ON", f"cache_spill = {self._new}"):
                self._run(connection, f"PRAGMA {setting}")
        except BaseException:
            self.close()
            raise
        return connection

    def _has_journal(self) -> bool:
        return any(os.path.exists(self._real + ending) for ending in ENDINGS)

    def _is_sound(self) -> bool:
        """Whether the file is whole without its journal. Half written, it may have more pages than it counts."""
        assert self._verifies
        with suppress(DamagedFile), closing(Database(self.path, location=self.location, as_it_lies=True)) as db:
            size = db.value("PRAGMA page_count") * db.value("PRAGMA page_size")
            return size == self._status().st_size and self._verifies(db)
        return False

    def _check_file(self) -> None:
        """Refuse a file that is foreign, too new or cut short.

        SQLite reads a last page that is cut short as if it ended in zeros. The lock keeps writers still.
        """
        assert self._connection
        self._run(self._connection, "BEGIN")
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise sqlite_errors.foreign(self.path)
        if self.format > FORMAT:
            raise FileTrouble(
                f"{self.path} is in format {self.format}, and this Rosebook reads up to format {FORMAT}.",
                "Upgrade Rosebook to open it.",
            )
        if self._status().st_size % self.value("PRAGMA page_size"):
            raise DamagedFile(f"{self.path} is damaged: it has been cut short.")
        self._check_log()
        self.query("ROLLBACK")

    def _check_log(self) -> None:
        """Raise `Replaced` if this is another log. A hash covers every entry before it, so one entry shows that."""
        if self._end and self.value("SELECT hash FROM entries WHERE n = ?", self._end[:1]) != self._end[1]:
            raise sqlite_errors.Replaced(self.path)
        self._end = self._last_entry()

    def _last_entry(self) -> tuple[int, bytes] | None:
        with suppress(DamagedFile):  # for whoever reads that entry to report
            for n, hash in self.query("SELECT n, hash FROM entries ORDER BY n DESC LIMIT 1"):
                return n, hash
        return self._end

    def refresh(self) -> None:
        """Forget the cached pages. A copy can have the same size, time and change counter as the file it replaces."""
        if not self.in_transaction:
            if self._has_journal():
                self.close()  # opening it again finds out whose that is
            self.query("PRAGMA shrink_memory")
            self._check_log()

    def close(self) -> None:
        """Let go of the file. The next query opens it again."""
        if self._connection:
            self._connection.close()
            self._connection = None

    @property
    def format(self) -> int:
        version: int = self.value("PRAGMA user_version")
        return version

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        return self._run(self.connection, sql, values)

    def _run(self, connection: sqlite3.Connection, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return connection.execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:  # a damaged schema garbles SQLite's own message
            raise sqlite_errors.explained(self.path, error) from None

    def value(self, sql: str, values: Sequence[Any] = ()) -> Any:
        rows = self.query(sql, values)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock; commit all or nothing. `Writer.transaction` decides when.

        A program that copies over the file takes no lock. With `cache_spill` off, nothing reaches the file before
        the commit, so a copy that arrives until then is left as it came.
        """
        if not self._status().st_mode & 0o222:  # SQLite would let the superuser write all the same
            raise sqlite_errors.read_only(self.path)
        try:
            stamp = self._lock()
            older = self._changes() if self.format < FORMAT else None
            yield
            if older and self._changes() != older:
                self.query(f"PRAGMA user_version = {FORMAT:d}")
            end = self._last_entry()
            if not self._new and self._look() != stamp:
                raise sqlite_errors.Replaced(self.path)
            self.query("COMMIT")
            self._end = end
        except BaseException:
            if self.in_transaction:
                self.query("ROLLBACK")
            raise
        with suppress(FileTrouble):
            self._stamp = self._stamp[:1] + self._look()[1:]

    def _changes(self) -> tuple[int, int]:
        """Counters that move when a row or the schema does. A transaction that changes neither keeps the format."""
        return self.connection.total_changes, self.value("PRAGMA schema_version")

    def _lock(self) -> tuple[int, ...]:
        self.query("BEGIN IMMEDIATE")
        if self.value("PRAGMA journal_mode") == b"wal":
            self.query("ROLLBACK")
            self._leave_wal()
            self.query("BEGIN IMMEDIATE")
        stamp = self._look()
        if stamp != self._stamp:  # it changed during the wait for the lock
            if stamp[0] != self._stamp[0]:
                raise sqlite_errors.Replaced(self.path)
            self.query("PRAGMA shrink_memory")
            self._check_log()
        return stamp

    def _leave_wal(self) -> None:
        """Undo another tool's switch to WAL, where new entries lie in a second file that a copy lacks."""
        deadline = time.monotonic() + WAL_WAIT
        while time.monotonic() < deadline:  # SQLite does not wait for this lock by itself
            with suppress(FileTrouble):
                if self.value("PRAGMA journal_mode = DELETE") == b"delete":
                    return
            self.close()  # two Rosebooks must not keep each other waiting
            time.sleep(0.02)
        raise FileTrouble(
            f"Another program has {self.path} open in WAL mode, in which a copy of the file would lack new entries.",
            "Close that program, and try again.",
        )


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        found, least = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, LEAST_SQLITE))
        raise FileTrouble(
            f"This Python has SQLite {found}, and Rosebook needs {least} or later.", "Install a newer Python."
        )
