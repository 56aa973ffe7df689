"""A campaign file's failures, in plain words."""

import sqlite3

from ..errors import DamagedFile, FileTrouble


class Replaced(FileTrouble):
    """The file at a campaign's path no longer holds the log that was being read."""

    def __init__(self, path: str) -> None:
        super().__init__(f"{path} was replaced by another copy just now.", "Nothing was recorded. Try again.")


def explained(path: str, error: Exception) -> FileTrouble:
    """What an error of SQLite's means for the user."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return FileTrouble(f"{path} is locked by another program.", "Close that program, and try again.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return read_only(path)
        case sqlite3.SQLITE_CANTOPEN:
            return FileTrouble(
                f"Cannot open {path}, or write beside it.",
                "Check the permissions of the file and its folder, and that the disk has room.",
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return FileTrouble(f"The disk that holds {path} is full or failing.", "Free some space, and try again.")
        case sqlite3.SQLITE_NOTADB:
            return foreign(path)
    return DamagedFile(f"{path} is damaged ({error}).")


def read_only(path: str) -> FileTrouble:
    return FileTrouble(f"{path} is read-only.", "Make the file and its folder writable, or work on a copy.")


def foreign(path: str) -> FileTrouble:
    return FileTrouble(
        f"{path} is not a Rosebook campaign, or its first bytes are damaged.",
        "Name a campaign with -c FILE, or make one with `rosebook new`.",
    )
