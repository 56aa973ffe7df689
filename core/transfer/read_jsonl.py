"""The reader of a jsonl export, which takes nothing in it on trust."""

import datetime
from collections.abc import Iterator
from itertools import chain
from typing import Any

import msgspec
from msgspec.json import Decoder

from ...events import corrections as k
from ...events.base import followed
from ...events.common import Begin
from ..errors import Refusal
from ..history.codec import Codec
from ..progress import Progress
from ..prose import counted
from ..rules import game as games
from ..store.database import FORMAT
from ..store.log import Log
from ..store.row import Row, Tip
from .jsonl_lines import JsonLine, entry_type, row_of
from .text_files import located, unreadable

LONGEST_LINE = 30_000_000  # characters
AGAIN = "Export the campaign again with --format jsonl, and copy that file unchanged."
_LINES = Decoder(JsonLine)


class Export:
    """The rows of an export, each checked against its game's structs and against the chain."""

    def __init__(self, path: str, progress: Progress, cut_short: bool) -> None:
        self.path, self.progress, self.cut_short = path, progress, cut_short
        self.kilobytes = 0
        self._texts = self._read()
        self._first = next(self._texts, (1, ""))
        self.game = self._heading(self._first[1])
        self._entries: Decoder[Any] = Decoder(entry_type(Codec(self.game)))
        self.tip, self._sealed = Tip(), False

    def _read(self) -> Iterator[tuple[int, str]]:
        number = unreported = 0
        try:
            # Bytes that are not UTF-8 become other text, which the chain then refuses, with their line.
            with open(self.path, encoding="utf-8-sig", errors="replace") as file:
                while text := file.readline(LONGEST_LINE + 1):
                    number, unreported = number + 1, unreported + len(text)
                    if len(text) > LONGEST_LINE:
                        raise Refusal(
                            f"{self.path}, line {number} is too long.", f"The limit is {LONGEST_LINE:,} characters."
                        )
                    if not text.isspace():
                        yield number, text
                    if unreported > 500_000:
                        self.progress(unreported // 1000)
                        self.kilobytes, unreported = self.kilobytes + unreported // 1000, 0
        except OSError as error:
            raise unreadable(self.path, error) from None

    def _heading(self, text: str) -> games.Game:
        try:
            first = msgspec.json.decode(text)
            format, system = first["format"], first["command"]["system"]
        except (msgspec.DecodeError, RecursionError, KeyError, TypeError):
            raise Refusal(
                f"{self.path} does not start as the export of a whole campaign does.",
                "`import` takes the file from `export --format jsonl`, unchanged, and made without --players.",
            ) from None
        if format not in range(1, FORMAT + 1) or not isinstance(system, str) or system not in games.GAMES:
            raise Refusal(f"{self.path} is in a format, or of a game, that this Rosebook lacks.", "Upgrade Rosebook.")
        return games.load(system)

    def fill(self, log: Log) -> None:
        log.append(self._checked(*self._first))
        for number, text in self._texts:
            if text.endswith("\n") or self._sealed or _is_json(text):  # else it is what is left of the last line
                log.append(self._checked(number, text))
        if not (self._sealed or self.cut_short):
            whole = counted(self.tip.n, "whole entry", "whole entries")
            raise Refusal(f"{self.path} is cut short after {whole}.", "To take just those, add --cut-short.")

    def _checked(self, number: int, text: str) -> Row:
        try:
            entry, line = self._entries.decode(text), _LINES.decode(text)
            row = self._chained(line)
            if fault := _fault(entry, row):
                raise Refusal(f"Entry {row.n} {fault}.", AGAIN)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise Refusal(f"{self.path}, line {number} is not an entry: {str(error)[:200]}.", AGAIN) from None
        except Refusal as refusal:
            raise located(f"{self.path}, line {number}", refusal) from None
        self.tip, self._sealed = row.tip, bool(line.seal)
        return row

    def _chained(self, line: JsonLine) -> Row:
        if self._sealed:
            raise Refusal(f"The export was sealed at entry {self.tip.n}, and yet goes on.", AGAIN)
        if line.entry != self.tip.n + 1:
            raise Refusal(f"Entry {line.entry} stands where entry {self.tip.n + 1} should.", AGAIN)
        row = row_of(line).link(self.tip)
        if row.hash != line.hash.encode() or line.seal not in ("", row.tip.seal):
            raise Refusal(f"Entry {row.n} has been changed since it was recorded.", AGAIN)
        return row


def _is_json(text: str) -> bool:
    try:
        msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _fault(entry: Any, row: Row) -> str | None:
    """How an entry's parts contradict each other. A chain cannot show that: anyone can work out fresh hashes."""
    datetime.datetime.fromisoformat(entry.time)
    command, changes = entry.command, entry.changes
    if isinstance(command, Begin) != (row.n == 1):
        return "begins the campaign again"
    if isinstance(command, k.Correction) != (row.links is None) or (row.links is None and entry.events):
        return "has a place in the story that does not fit its command"
    if (row.changes is None) != (row.alters is None) or len(changes.versions) != len(entry.workings):
        return "lacks a part of its changes"
    if not entry.secret >= changes.secret == entry.remarks.secret:
        return "is secret in one part, and open in another"
    # The fold passes every turn on its way to a round, and each round takes an entry to reach.
    events = chain(entry.events, *[version.events for version in changes.versions])
    if any((getattr(event, "round", 0) or 0) > row.n for event in events):
        return "is in a round that play cannot have reached"
    if row.changes is None and not isinstance(command, k.Correction) and not followed(command):
        return None
    earlier = (*(n for n in _own_or_earlier(changes) if n != row.n), *_earlier(command, changes))
    if entry.alters > row.n or any(not 1 <= n < row.n for n in earlier):
        return "refers to an entry that does not come before it"
    if changes.place and (changes.place[-1] != row.n or not 1 <= changes.place[0] < row.n):
        return "is inserted at no place in the story"
    return None


def _own_or_earlier(changes: Any) -> Iterator[int]:
    for version in changes.versions:
        yield from (version.slot, *version.needs, *filter(None, [version.follows]))
    yield from changes.ripples


def _earlier(command: Any, changes: Any) -> Iterator[int]:
    yield from filter(None, (changes.follows, changes.amends, changes.reveals))
    yield from (*changes.off, *changes.on, *changes.undoes, *changes.redoes, *changes.script, *(changes.accepts or ()))
    yield from filter(None, [followed(command)])
    if isinstance(command, k.Correction):
        yield from getattr(command, "entries", ())
        yield from filter(None, (getattr(command, field, None) for field in ("entry", "first", "after", "caused_by")))
