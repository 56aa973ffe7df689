"""A cache of single rows, read and decoded on demand."""

from itertools import islice

from msgspec.structs import replace

from ...events.base import Command
from ...events.corrections import Insert
from ...events.entry import Workings
from ..errors import DamagedFile
from ..store.log import PAGE, Column, Log
from ..store.row import Row
from .codec import Codec, decode
from .upcasts import upcast_checks

# One correction can store thousands of versions. An entry with more than this is decoded only once.
MOST_REREAD = 8
SKIM_AHEAD = 40  # rows
SPARE = 100  # rows


class RowCache:
    """The rows read so far.

    To `skim` is to read without checking the chain, and to leave out the checks of a slot as recorded.
    It is for a caller that checks what it goes on to use.
    """

    def __init__(self, log: Log, codec: Codec) -> None:
        self.log, self.codec, self._positional = log, codec, codec.game.positional_roles
        self._rows: dict[int, Row] = {}
        self._skimmed: dict[int, tuple[bytes, bytes | None, bytes | None]] = {}
        self._long: dict[int, dict[tuple[int, bool], Workings[Command]]] = {}

    def holds(self, n: int) -> bool:
        return n in self._rows

    def row(self, n: int) -> Row:
        if n not in self._rows:
            self.preload(n, n)
        return self._rows[n]

    def preload(self, first: int, last: int) -> None:
        """Read a run of rows at once, for a caller that will ask about most of them."""
        if len(self._rows) > 2 * PAGE + SPARE:
            self._rows = dict(islice(self._rows.items(), PAGE, None))  # a walk is still among the later ones
        self._rows.update(enumerate(self.log.page(first, last), first))

    def column(self, name: Column, after: int, last: int) -> bytes:
        """As `Log.column`, without a query where a short run has been read already."""
        run = range(after + 1, last + 1)
        if len(run) > SKIM_AHEAD or not all(map(self.holds, run)):
            return self.log.column(name, after, last)
        return b"[%b]" % b",".join([getattr(self._rows[n], name) or b"null" for n in run])

    def _stored(self, n: int, skim: bool) -> tuple[bytes, bytes | None, bytes | None]:
        if skim:
            if n not in self._skimmed:
                if len(self._skimmed) > PAGE:
                    self._skimmed.clear()
                self._skimmed |= self.log.skim(n, n + SKIM_AHEAD)
            if n in self._skimmed:
                return self._skimmed[n]
        row = self.row(n)
        return row.command, row.dice, row.workings

    def command(self, n: int, skim: bool = False) -> Command:
        return decode(self.codec.command, self._stored(n, skim)[0], n)

    def workings(self, n: int, by: int, skim: bool = False, for_players: bool = False) -> Workings[Command]:
        """The command, dice and checks of the version of slot `n` that entry `by` stores."""
        if by not in self._long:
            asked, dice, stored = self._stored(by, skim)
            if by == n and not isinstance(command := decode(self.codec.command, asked, n), Insert):
                rolled = decode(self.codec.dice, dice, n) if dice else {}
                # Only the checks say whose the dice of a positional role were.
                checks = None if skim and rolled.keys().isdisjoint(self._positional) else self.row(n).checks
                return Workings(command, rolled, upcast_checks(decode(self.codec.checks, checks, n)) if checks else ())
        by_slot = self._long.get(by) or self._versions(by, stored)
        workings = by_slot.get((n, for_players)) or by_slot.get((n, True))
        if workings is None:
            raise DamagedFile(f"Entry {by} lacks its version of entry {n}.", by)
        checks_now = upcast_checks(workings.checks)
        return workings if checks_now is workings.checks else replace(workings, checks=checks_now)

    def _versions(self, by: int, stored: bytes | None) -> dict[tuple[int, bool], Workings[Command]]:
        by_slot = {(each.slot, each.for_players): each for each in decode(self.codec.workings, stored or b"[]", by)}
        if len(by_slot) > MOST_REREAD:
            self.row(by)
            self._long[by] = by_slot
        return by_slot
