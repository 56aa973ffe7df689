"""A SQLite file in the user's cache folder, which may be lost at any time. Where it cannot be had, it is in memory."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256
from typing import TypeVar

from .tables import Schema, create_tables

T = TypeVar("T")

UNUSED_FOR = 90 * 24 * 3600  # seconds, after which a cache is removed
WAIT = 20  # seconds, for another program that is filling it


@cache
def build() -> int:
    """A number that changes with any file of this Rosebook's engine, and so with its wording."""
    root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    folders, found = [os.path.join(root, floor) for floor in ("core", "events", "projections")], []
    while folders:
        for each in os.scandir(folders.pop()):
            if not each.is_dir():
                found.append((each.path, each.stat().st_size, each.stat().st_mtime_ns))
            elif each.name != "__pycache__":
                folders.append(each.path)
    return int.from_bytes(sha256(repr(sorted(found)).encode()).digest()[:4]) // 2


class CacheFile:
    """The cache of one `name` for the campaign at a location. Without a location, it lives only in memory."""

    def __init__(self, location: str, name: str, schema: Schema, indexes: tuple[str, ...]) -> None:
        self.location, self.name, self.schema, self.indexes = location, name, schema, indexes
        self._memory: sqlite3.Connection | None = None

    def use(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job in one transaction. If the file turns out to be damaged, the job runs again on a new one."""
        for _ in range(2 if self.location and not self._memory else 0):
            path = ""
            try:
                with closing(self._open(path := self._path())) as connection:
                    return _in_transaction(connection, job)
            except (OSError, RuntimeError, sqlite3.DatabaseError):  # no home folder is a RuntimeError
                with suppress(OSError):
                    os.remove(path)
        if self._memory is None:
            self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            self._create(self._memory)
        return _in_transaction(self._memory, job)

    def close(self) -> None:
        if self._memory:
            self._memory.close()
            self._memory = None

    def _path(self) -> str:
        import platformdirs

        folder = platformdirs.user_cache_dir("rosebook", appauthor=False)
        os.makedirs(folder, 0o700, exist_ok=True)
        key = sha256(os.fsencode(os.path.normcase(os.path.realpath(self.location)))).hexdigest()[:16]
        path = os.path.join(folder, f"{key}-{self.name}.cache")
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        os.utime(path)
        for each in os.scandir(folder):
            with suppress(OSError):
                if each.name.endswith(".cache") and each.stat().st_mtime < time.time() - UNUSED_FOR:
                    os.remove(each.path)
        return path

    def _open(self, path: str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=WAIT, isolation_level=None)
        try:
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA secure_delete = ON")
            if not (made_by := connection.execute("PRAGMA user_version").fetchone()[0]):
                _in_transaction(connection, self._create)
            elif made_by != build():
                raise sqlite3.DatabaseError("made by another build")
        except BaseException:
            connection.close()
            raise
        return connection

    def _create(self, connection: sqlite3.Connection) -> None:
        if not connection.execute("PRAGMA user_version").fetchone()[0]:  # another program may just have done so
            create_tables(connection, self.schema)
            for number, columns in enumerate(self.indexes):
                connection.execute(f"CREATE INDEX index_{number} ON {columns}")
            connection.execute(f"PRAGMA user_version = {build():d}")


def _in_transaction(connection: sqlite3.Connection, job: Callable[[sqlite3.Connection], T]) -> T:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        return job(connection)
