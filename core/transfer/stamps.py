"""The stamp at the end of every export and page, by which Rosebook knows its own unedited output.

It reads `rosebook LABEL DIGEST`. The label is a `Stamp` as JSON, with apostrophes for quotes so that it can stand in
a CSV cell or a JSON string. The digest is the SHA-256 of all before it, but for carriage returns: version control may
change the ends of lines, which is no edit.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import BinaryIO, NamedTuple

import msgspec

from ..queries.view import View
from ..store.files import output_file
from ..store.log import Log

_CHUNK = 1 << 20  # bytes. A stamp is looked for in the last of them.
_STAMP = re.compile(rb"rosebook (\{[^{}\n]*\}) ([0-9a-f]{64})")


class Stamp(msgspec.Struct, omit_defaults=True):
    """What an output holds. `kind` is in words, such as `report`. No `sessions` or `characters` means all of them."""

    kind: str
    seal: str
    players: bool
    sessions: tuple[int, int] | None = None  # the first and the last
    characters: list[str] | None = None  # ids
    edited: bool = False  # of a stamp that is read: whether its file has changed since

    @property
    def entries(self) -> int:
        count = self.seal.partition("-")[0]
        return int(count) if count.isdecimal() else 0


class Frame(NamedTuple):
    """What stands round a stamp, so that a format's readers pass over it. It replaces the `ending` of the draft."""

    opening: bytes
    closing: bytes
    ending: bytes = b""


COMMENT = Frame(b"\n<!-- ", b" -->\n")  # for HTML and Markdown
LAST_CELL = Frame(b'"', b'"\r\n', b"\r\n")
LAST_KEY = Frame(b',"stamp":"', b'"}\n', b"}\n")
AFTER_LAST_PAGE = Frame(b"", b"")  # SQLite reads only as many pages as its header counts
_CLOSINGS = {frame.closing.strip() for frame in (COMMENT, LAST_CELL, LAST_KEY, AFTER_LAST_PAGE)}


def stamp_of(path: str) -> Stamp | None:
    """The stamp of a file, or None if it has none."""
    with open(path, "rb") as file:
        start = file.seek(max(0, file.seek(0, os.SEEK_END) - _CHUNK))
        tail = file.read()
        if not (found := [*_STAMP.finditer(tail)]):
            return None
        last = found[-1]
        try:
            stamp = msgspec.json.decode(last[1].replace(b"'", b'"'), type=Stamp)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        stamp.edited = tail[last.end() :].strip() not in _CLOSINGS or last[2] != _digest(file, start + last.start(2))
        return stamp


def save_text(path: str, text: Iterable[str], stamp: Stamp, view: View, *, force: bool = False) -> int:
    """Write HTML or Markdown that shows a view, and return its size."""
    with stamped_file(path, stamp, view.story.log, COMMENT, force=force) as draft, open(draft, "wb") as file:
        size = sum(map(file.write, map(str.encode, text)))
    return os.path.getsize(path) if os.path.isfile(path) else size  # a pipe has none


@contextmanager
def stamped_file(
    path: str, stamp: Stamp, log: Log, frame: Frame, *, force: bool = False, campaign: str = ""
) -> Iterator[str]:
    """An empty draft, which is stamped and goes to `path` if the block ends well. Until then `stamp` may change.

    Without `force`, it replaces a file only if there is no `loss`. Unless it is for players, it is as private as the
    `campaign`, which by default is the log's file.
    """
    private = None if stamp.players else campaign or log.db.location
    with output_file(path, lambda old: loss(stamp_of(old), stamp, log), force=force, as_private_as=private) as draft:
        yield draft
        with open(draft, "rb+") as file:
            file.seek(-len(frame.ending), os.SEEK_END)
            file.write(b"%brosebook %b " % (frame.opening, msgspec.json.encode(stamp).replace(b'"', b"'")))
            file.write(_digest(file, file.tell()) + frame.closing)


def loss(old: Stamp | None, new: Stamp, log: Log) -> str | None:
    """Why a file must not give way to a new output of a log, as the rest of a sentence about that file."""
    if old is None or old.kind != new.kind:
        return f"already exists, and is not a {new.kind} as this Rosebook writes it"
    if old.edited:
        return "has been edited since Rosebook wrote it"
    if old.entries > new.entries:
        return f"goes up to entry {old.entries}, and this would end at entry {new.entries}"
    if log.tip(old.entries).seal != old.seal:
        return "is of another campaign, or of a copy that has parted from this one"
    if old.players and not new.players:
        return "is the players' copy, and this would put the Narrator's secrets in its place"
    if new.players and not old.players:
        return "is the Narrator's copy, and this would hold only what players may see"
    if new.sessions and not (old.sessions and new.sessions[0] <= old.sessions[0] <= old.sessions[1] <= new.sessions[1]):
        return f"holds sessions that this {new.kind} leaves out"
    if new.characters and not (old.characters and {*old.characters} <= {*new.characters}):
        return f"holds characters that this {new.kind} leaves out"
    return None


def _digest(file: BinaryIO, length: int) -> bytes:
    """That of the first bytes of a file, which is left just after them."""
    digest = sha256()
    file.seek(0)
    for start in range(0, length, _CHUNK):
        digest.update(file.read(min(_CHUNK, length - start)).replace(b"\r", b""))
    return digest.hexdigest().encode()
