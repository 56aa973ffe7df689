"""What single rows hold, read on demand."""

from ..events.base import Command
from ..events.entry import Workings
from .codec import Codec, decode
from .store.log import PAGE, Log
from .store.row import Row

# One correction can store thousands of versions. An entry with more than this is decoded only once.
MOST_REREAD = 8


class Records:
    """To `skim` is to read without checking the chain, for a caller that checks what it goes on to use."""

    def __init__(self, log: Log, codec: Codec) -> None:
        self.log, self.codec = log, codec
        self._rows: dict[int, Row] = {}
        self._long: dict[int, list[Workings[Command]]] = {}

    def row(self, n: int) -> Row:
        if n not in self._rows:
            self.preload(n, n)
        return self._rows[n]

    def preload(self, first: int, last: int) -> None:
        """Read a run of rows at once, for a caller that will ask about most of them."""
        if len(self._rows) > 2 * PAGE:
            self._rows.clear()
        self._rows.update((row.n, row) for row in self.log.page(first, last))

    def _stored(self, n: int, skim: bool) -> tuple[bytes, bytes | None, bytes | None]:
        row = self._rows.get(n) if skim else self.row(n)
        return (row.command, row.dice, row.workings) if row else self.log.skim(n)

    def command(self, n: int, skim: bool = False) -> Command:
        return decode(self.codec.command, self._stored(n, skim)[0], n)

    def own(self, n: int, skim: bool = False) -> Workings[Command]:
        """Of the slot at an entry's own number. Skimming leaves the checks out."""
        command, dice, _ = self._stored(n, skim)
        checks = None if skim else self.row(n).checks
        return Workings(
            decode(self.codec.command, command, n),
            decode(self.codec.dice, dice, n) if dice else {},
            decode(self.codec.checks, checks, n) if checks else (),
        )

    def stored_by(self, n: int, skim: bool = False) -> list[Workings[Command]]:
        """One for each version that an entry stores."""
        if n not in self._long:
            workings = decode(self.codec.workings, self._stored(n, skim)[2] or b"[]", n)
            if len(workings) <= MOST_REREAD:
                return workings
            self.row(n)
            self._long[n] = workings
        return self._long[n]
