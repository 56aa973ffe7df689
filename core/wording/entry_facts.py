"""The facts of one entry, from which it is worded."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import Command, Event
from ...events.entry import Check, Remarks, Rolled
from ...projections.ledger import Change
from ..rules import people
from ..rules.game import Game, Namer
from . import phrasing

CAUSE = "cause "  # before the number of the test that an entry rests on, which may be a secret


class EntryFacts(Struct, dict=True):
    """One entry, ready to be put into words. Its layout is made once and kept, so fill it in before wording it.

    In the players' view, every field has been through `Redactor`.
    Even so, `command` is there to be put into words: it may hold dice or amounts that were typed for an NPC.
    """

    game: Game
    name: Namer
    entry: int
    time: str
    command: Command
    remarks: Remarks = Remarks()
    checks: Sequence[Check] = ()
    dice: Sequence[Rolled] = ()  # where a roll was made again: each throw, to tell the typed from the rolled
    events: Sequence[Event] = ()
    changes: Sequence[Change] = ()
    standing: bool = True
    secret: bool = False
    revised_by: int = 0  # the later entry whose version this is
    inserted: bool = False
    session: int = 0  # 0 between sessions
    date: str = ""
    scene: str = ""
    encounter: int = 0  # 0 outside action time
    round: int = 0

    @property
    def people(self) -> list[str]:
        """The ids of the characters that it concerns."""
        kept: dict[str, list[str]] = self.__dict__
        if "named" not in kept:
            ids = people.named(self.command, *self.events)
            if self.changes:
                ids += [change.who for change in self.changes if not change.item]
            kept["named"] = list(dict.fromkeys(ids))
        return kept["named"].copy()

    @property
    def effects(self) -> list[str]:
        """A sentence for each sheet that changed. A rest is meant to fill up, so its loss to caps is left to `why`."""
        if not self.changes:
            return []
        # The headline has said all there is to say of a single item.
        changes = [change for change in self.changes if not change.item or change.before + change.after > 1]
        if self.command.fills_up:
            changes = [replace(change, lost=0) for change in changes if change.before != change.after]
        return phrasing.changes_text(self.game, changes, self.name)

    @property
    def remarked(self) -> list[str]:
        """A sentence for each remark on it."""
        if not (self.remarks.overrule or self.remarks.why or self.command.because):
            return []
        remarks = (("Overruled", self.remarks.overrule), ("Why", self.remarks.why))
        said = [phrasing.sentence(f"{label}: {text}") for label, text in remarks if text]
        cause = self.command.because and self.name(f"{CAUSE}#{self.command.because.entry}")
        return [f"Because of {cause}.", *said] if cause else said
