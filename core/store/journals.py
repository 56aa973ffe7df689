"""The files that SQLite keeps beside a database, and finds again by their names alone.

A writer that is killed leaves its `-journal`, which holds pages as they were before. SQLite plays them into whatever
file then has that name: that mends the file which was half written, and ruins any other. So it is let do so only if
the file is as far on as that writer's could be, and is not sound as it lies. A `-wal` is trusted as blindly.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress

from ..errors import FileTrouble

ENDINGS = ("-journal", "-wal")
# From SQLite's file format: how a database starts, two fields of its header, and how a journal holds its first page.
_MAGIC = b"SQLite format 3\0"
_MODE, _WAL_MODE, _CHANGE_COUNTER = slice(18, 20), b"\2\2", slice(24, 28)
_FIRST_PAGE = (1).to_bytes(4)


def uri(location: str, option: str) -> str:
    from urllib.parse import quote

    return f"file:{quote(os.fsencode(location), safe='')}?{option}"


def leftovers(location: str) -> list[str]:
    """The journals beside a file, or beside the one that a link leads to."""
    real = os.path.realpath(location)
    return [real + ending for ending in ENDINGS if os.path.exists(real + ending)]


def refuse_leftovers(path: str) -> None:
    """Refuse to make a database where SQLite would take another's journal for its own."""
    for leftover in leftovers(path):
        raise _in_the_way(path, leftover, "Choose another name. Or close")


def _in_the_way(path: str, leftover: str, remedy: str) -> FileTrouble:
    return FileTrouble(
        f"{os.path.basename(leftover)} belongs to an earlier file of that name, and would damage {path}.",
        f"{remedy} any program that has that file open, and then move {leftover} away if it is still there.",
    )


def remove_stale(path: str, location: str, is_sound: Callable[[], bool]) -> None:
    """Leave no journal beside a file but one that it needs. `is_sound` verifies it as it lies."""
    for leftover in leftovers(location):
        try:
            with suppress(FileNotFoundError):  # its writer has finished, or another reader has seen to it
                if leftover.endswith("-wal"):
                    if os.path.getsize(leftover) and _header(location)[_MODE] != _WAL_MODE:
                        raise _in_the_way(path, leftover, "Close")
                else:
                    _remove_if_stale(location, leftover, is_sound)
        except OSError as error:
            raise FileTrouble(
                f"Cannot clear up {leftover}, which a program left when it was stopped: {error.strerror}.",
                f"Make {path} and its folder writable, or copy both files elsewhere.",
            ) from None


def _remove_if_stale(location: str, journal: str, is_sound: Callable[[], bool]) -> None:
    seen = _identity(journal)
    try:
        if _is_abandoned(location) and (not _may_belong(_header(location), journal) or is_sound()):
            _remove(location, journal, seen)
    except FileTrouble:
        if _is_abandoned(location) and _identity(journal) == seen:  # else another program has mended the file meanwhile
            raise


def _remove(location: str, journal: str, seen: tuple[int, int, int]) -> None:
    """Any moment, the name may pass to a new writer's journal, so it is deleted only under the write lock.

    Taking that lock would play this one. It is therefore voided first, as SQLite voids its own: with a zero.
    """
    with suppress(PermissionError), open(location, "rb+") as file:  # its writer may have died just short of this
        os.fsync(file.fileno())
    with open(journal, "rb+") as file:
        if _identity(file.fileno()) != seen:
            return
        file.write(b"\0")
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri(location, "mode=rw"), timeout=0, uri=True)) as lock:
        lock.execute("BEGIN IMMEDIATE")  # if another holds it, their commit deletes the journal
        os.remove(journal)


def _identity(journal: str | int) -> tuple[int, int, int]:
    status = os.stat(journal)
    return status.st_ino, status.st_size, status.st_mtime_ns


def _is_abandoned(location: str) -> bool:
    """Whether SQLite would play the journal. A connection that cannot write says so instead."""
    try:
        with closing(sqlite3.connect(uri(location, "mode=ro"), timeout=0, uri=True)) as probe:
            probe.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _may_belong(header: bytes, journal: str) -> bool:
    """A commit adds one to the change counter, so the journal's own file has the journal's count or the next."""
    with open(journal, "rb") as file:
        pages = file.read()
    at = pages.find(_FIRST_PAGE + _MAGIC)
    if at < 0 or not header.startswith(_MAGIC):
        return True
    before = pages[at + len(_FIRST_PAGE) :][_CHANGE_COUNTER]
    return int.from_bytes(header[_CHANGE_COUNTER]) - int.from_bytes(before) in (0, 1)


def _header(location: str) -> bytes:
    with open(location, "rb") as file:
        return file.read(100)
