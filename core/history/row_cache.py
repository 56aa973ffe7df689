"""A cache of rows, read and decoded on demand."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from ...events.base import Command, Event
from ...events.corrections import Insert
from ...events.entry import Check, Rolled, Workings
from ..errors import DamagedFile
from ..store.log import PAGE, Column, Log
from ..store.row import Row
from .codec import Codec, decode
from .upcasts import upcast_checks

# One correction can store thousands of versions. An entry with more than this is decoded only once.
MOST_REREAD = 8
SKIM_AHEAD = 40  # rows
MOST_KEPT = 5 * PAGE  # rows


def told(workings: Workings[Command]) -> tuple[Command, Sequence[Check], Sequence[Rolled]]:
    """The command, the checks and, only if a roll was made again, each throw."""
    again = any(check.dropped for check in workings.checks)
    return workings.command, workings.checks, list(workings.dice.values()) if again else ()


class RowCache(dict[int, Row]):
    """The rows read so far, by number. One that is asked for and missing is read, and checked.

    To `skim` is to read without checking the chain, and to leave out the checks of a slot as recorded.
    It is for a caller that checks what it goes on to use.
    """

    def __init__(self, log: Log, codec: Codec) -> None:
        self.log, self.codec, self._positional = log, codec, codec.game.positional_roles
        self._skimmed: dict[int, Row] = {}
        self._events: tuple[tuple[int, int], list[tuple[Event, ...]]] = (0, 0), []
        self._long: dict[int, dict[tuple[int, bool], Workings[Command]]] = {}

    def __missing__(self, n: int) -> Row:
        self._make_room()
        row = self[n] = self.log.row(n)
        return row

    def preload(self, first: int, last: int) -> None:
        """Read a run at once, for a caller that will ask about most of it."""
        if first <= last and (first not in self or last not in self):
            self._make_room()
            self.update(enumerate(self.log.page(first, last), first))

    def _make_room(self) -> None:
        if len(self) > MOST_KEPT:
            later = list(islice(reversed(self.items()), PAGE))  # a walk is still among these
            self.clear()
            self.update(reversed(later))

    def column(self, name: Column, after: int, last: int) -> bytes:
        """As `Log.column`, without a query where a short run has been read already."""
        run = range(after + 1, last + 1)
        if len(run) > SKIM_AHEAD or not all(n in self for n in run):
            return self.log.column(name, after, last)
        return b"[%b]" % b",".join([getattr(self[n], name) or b"null" for n in run])

    def events(self, after: int, last: int) -> list[tuple[Event, ...]]:
        """The events of a run of entries, as recorded. The last run is kept, for another view of the same story."""
        if self._events[0] != (after, last):
            self._events = (after, last), decode(self.codec.events, self.column("events", after, last), after + 1)
        return self._events[1].copy()

    def events_of(self, n: int) -> tuple[Event, ...]:
        """One entry's events, as recorded."""
        (after, last), run = self._events
        if after < n <= last:
            return run[n - after - 1]
        return decode(self.codec.events, b"[%b]" % self[n].events, n)[0]

    def _skim(self, n: int) -> Row:
        if n not in self._skimmed and n not in self:
            if len(self._skimmed) > PAGE:
                self._skimmed.clear()
            self._skimmed |= self.log.skim(n, n + SKIM_AHEAD)
        return self._skimmed.get(n) or self[n]

    def command(self, n: int, skim: bool = False) -> Command:
        return decode(self.codec.command, (self._skim(n) if skim else self[n]).command, n)

    def told(self, n: int, by: int) -> tuple[Command, Sequence[Check], Sequence[Rolled]]:
        """What is `told` of a version's workings, without decoding the dice where they are not needed."""
        row, codec = self[by], self.codec
        plain = by == n and not (row.checks and b'"dropped"' in row.checks)
        if plain and type(command := decode(codec.command, row.command, n)) is not Insert:
            return command, upcast_checks(decode(codec.checks, row.checks, n)) if row.checks else (), ()
        return told(self.workings(n, by))

    def workings(self, n: int, by: int, skim: bool = False, for_players: bool = False) -> Workings[Command]:
        """The command, dice and checks of the version of slot `n` that entry `by` stores."""
        if by not in self._long:
            row, codec = self._skim(by) if skim else self[by], self.codec
            if by == n and type(command := decode(codec.command, row.command, n)) is not Insert:
                rolled = decode(codec.dice, row.dice, n) if row.dice else {}
                if skim:  # only the checks say whose the dice of a positional role were
                    checks = None if rolled.keys().isdisjoint(self._positional) else self[n].checks
                else:
                    checks = row.checks
                return Workings(command, rolled, upcast_checks(decode(codec.checks, checks, n)) if checks else ())
        by_slot = self._long.get(by) or self._versions(by, row.workings)
        workings = by_slot.get((n, for_players)) or by_slot.get((n, True))
        if workings is None:
            raise DamagedFile(f"Entry {by} lacks its version of entry {n}.", by)
        checks_now = upcast_checks(workings.checks)
        return workings if checks_now is workings.checks else replace(workings, checks=checks_now)

    def _versions(self, by: int, stored: bytes | None) -> dict[tuple[int, bool], Workings[Command]]:
        by_slot = {(each.slot, each.for_players): each for each in decode(self.codec.workings, stored or b"[]", by)}
        if len(by_slot) > MOST_REREAD:
            self.preload(by, by)
            self._long[by] = by_slot
        return by_slot
