"""A page saved to a file, with a stamp that tells whether a later page may replace it."""

import re
from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import chain

import msgspec

from ..queries.view import View
from ..store.files import output_file
from . import overwrite_checks

LARGEST_PAGE = 200_000_000  # bytes
_STAMP = re.compile(rb"\n<!-- rosebook (\{.*\}) ([0-9a-f]{64}) -->")


class Stamp(msgspec.Struct, frozen=True):
    """What a page shows. `kind` is in words: `report`, `sheet of Aria`. No `sessions` means all of them."""

    kind: str
    seal: str
    players: bool
    sessions: tuple[int, int] | None = None

    def covers(self, other: "Stamp") -> bool:
        if self.sessions and other.sessions:
            return self.sessions[0] <= other.sessions[0] and other.sessions[1] <= self.sessions[1]
        return self.sessions is None


def save_page(
    path: str,
    text: Iterable[str],
    view: View,
    kind: str,
    *,
    sessions: tuple[int, int] | None = None,
    force: bool = False,
    unstamped: Callable[[bytes], Stamp | None] = lambda page: None,
) -> int:
    """Write a page of HTML that shows a view, and return its size.

    Without `force`, it replaces only an unedited page of the same kind, for the same readers, of an earlier
    point in the same log. `unstamped` recognises such a page from a release that stamped none.
    """
    stamp = Stamp(kind, view.seal, view.players, sessions)

    def objection(old: str, draft: str) -> str | None:
        with open(old, "rb") as file:
            page = file.read(LARGEST_PAGE)
        found = _STAMP.search(page)
        if found and (page[found.end() :].strip() or found[2] != _digest([page[: found.start(2)]])):
            return overwrite_checks.EDITED
        earlier = _decoded(found[1]) if found else unstamped(page)
        return _objection(earlier, stamp, view)

    # Escaped, so that a name cannot end the comment.
    label = msgspec.json.encode(stamp).replace(b">", b"\\u003e")
    private = None if view.players else view.story.log.db.path
    with output_file(path, objection, force=force, as_private_as=private) as draft, open(draft, "wb") as file:

        def written(part: bytes) -> bytes:
            file.write(part)
            return part

        digest = _digest(map(written, chain(map(str.encode, text), [b"\n<!-- rosebook %b " % label])))
        file.write(b"%b -->\n" % digest)
        return file.tell()


def _digest(parts: Iterable[bytes]) -> bytes:
    """Version control may change the ends of lines, which is no edit."""
    digest = sha256()
    for part in parts:
        digest.update(part.replace(b"\r", b""))
    return digest.hexdigest().encode()


def _decoded(label: bytes) -> Stamp | None:
    try:
        return msgspec.json.decode(label, type=Stamp)
    except msgspec.DecodeError:
        return None


def _objection(earlier: Stamp | None, stamp: Stamp, view: View) -> str | None:
    if earlier is None or earlier.kind != stamp.kind:
        return overwrite_checks.foreign(stamp.kind)
    count = earlier.seal.partition("-")[0]
    entries = int(count) if count.isdecimal() else 0
    if entries > view.head:
        return overwrite_checks.longer(entries, view.head)
    if view.story.log.tip(entries).seal != earlier.seal:
        return overwrite_checks.PARTED
    if earlier.players != stamp.players:
        return overwrite_checks.other_readers(earlier.players)
    if not stamp.covers(earlier):
        return f"holds sessions that this {stamp.kind} leaves out"
    return None
