"""One row as stored, and the sums that guard it."""

from hashlib import sha256
from zlib import crc32

from msgspec import Struct


class Row(Struct, gc=False):
    """One entry, as the bytes in its columns."""

    n: int
    time: bytes
    command: bytes
    events: bytes = b"[]"
    links: bytes | None = None  # None if the entry has no slot at its own number
    changes: bytes | None = None
    alters: int | None = None  # the earliest root of the story that `changes` reach
    secret: int | None = None
    remarks: bytes | None = None
    dice: bytes | None = None
    checks: bytes | None = None
    workings: bytes | None = None  # one for each version in `changes`
    hash: bytes = b""
    # A fold reads too little of a row to check its hash, so what it does read has cheap sums of its own.
    # The first two run on from the row before, so that one call checks a whole page.
    events_crc: int = 0
    links_crc: int = 0
    changes_crc: int | None = None

    def digest(self, previous: bytes) -> bytes:
        """SHA-256 over the hash before and this row's bytes, each with its length in front."""
        n, time, command, events = b"%d" % self.n, self.time, self.command, self.events
        framed = b"%d:%b%d:%b%d:%b%d:%b%d:%b" % (
            len(previous), previous, len(n), n, len(time), time, len(command), command, len(events), events,
        )  # fmt: skip
        for part in (
            self.links, self.changes, None if self.alters is None else b"%d" % self.alters,
            b"1" if self.secret else None, self.remarks, self.dice, self.checks, self.workings,
        ):  # fmt: skip
            framed += b"-" if part is None else b"%d:%b" % (len(part), part)
        return sha256(framed).hexdigest().encode()

    def sums(self, previous: "Row | Tip") -> tuple[bytes, int, int, int | None]:
        return (
            self.digest(previous.hash),
            crc32(self.events + b",", previous.events_crc),
            crc32((self.links or b"null") + b",", previous.links_crc),
            None if self.changes is None else crc32(self.changes, self.n),
        )

    def link(self, previous: "Tip") -> "Row":
        self.hash, self.events_crc, self.links_crc, self.changes_crc = self.sums(previous)
        return self

    @property
    def tip(self) -> "Tip":
        return Tip(self.n, self.hash, self.events_crc, self.links_crc)


class Tip(Struct, frozen=True, gc=False):
    """The end of the chain, or of a part of it."""

    n: int = 0
    hash: bytes = b""
    events_crc: int = 0
    links_crc: int = 0

    @property
    def seal(self) -> str:
        return f"{self.n}-{self.hash[:12].decode(errors='replace')}"
