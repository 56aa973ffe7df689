"""The receipt for a recorded entry."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ...events.base import Command, Event
from ...events.entry import Remarks, Version, Workings
from ...projections.ledger import Change
from ...projections.state import AnyState
from ..history.story import Story
from ..wording.entry_view import EntryView, namer

if TYPE_CHECKING:
    from ...projections.falls import Fall
    from ..wording.differences import Difference


class Receipt(Struct, kw_only=True):
    """What recording an entry did. `entry` is None after a dry run, and `told` is the entry in words."""

    entry: int | None
    result: dict[str, Any]
    told: EntryView
    story: Story  # with the entry in it
    parts: Sequence["Receipt"] = ()  # of an entry that closes those of one line
    revised: Sequence[EntryView] = ()  # earlier slots as this entry decided them
    undone: Sequence[int] = ()
    redone: Sequence[int] = ()
    changes: Sequence[Change] = ()  # of a correction: every sheet before and after
    falls: Sequence["Fall"] = ()  # of a correction: who falls or dies along the way in only one of the two stories
    hidden_by: Sequence[int] = ()  # later `set` entries that hide its effect
    open: Sequence["Difference"] = ()
    settled: Sequence["Difference"] = ()
    kept: Sequence["Difference"] = ()  # accepted as played, so that the same characters live and die
    openly: bool = False  # the line was taken as the players' story has it, since a secret would have shown
    guessed: bool = False  # a dry run needed dice that nobody has rolled

    @property
    def ripples(self) -> list[dict[str, Any]]:
        """Every entry whose verdict this one changes. Those not `settled` by rejudging stay as played, and open."""
        found = [each | {"settled": False} for each in self.describe(self.open)]
        found += [each | {"settled": True, "remedy": None} for each in self.describe(self.settled)]
        found += [each | {"settled": True, "kept": True, "remedy": None} for each in self.describe(self.kept)]
        return sorted(found, key=lambda each: each["entry"])

    @property
    def named_changes(self) -> list[dict[str, Any]]:
        """`changes`, as `--json` gives them."""
        name = self.told.name
        return [
            {"character": name(c.who) if c.who else None, "track": c.track, "before": c.before, "after": c.after}
            for c in self.changes
        ]

    def describe(self, differences: Sequence["Difference"]) -> list[dict[str, Any]]:
        ordered = sorted(differences, key=lambda difference: difference.entry)
        return [difference.describe(self.story, self.told.name) for difference in ordered]

    def recall(self, entry: int) -> str:
        """An earlier entry in words, as it stood before this one."""
        story = Story(self.story.log, self.story.codec, min(self.story.head, self.told.entry - 1))
        entry_view = EntryView(
            game=self.told.game, name=self.told.name, entry=entry, time="", command=story.command(entry)
        )
        if story.has_slot(entry):
            workings = story.workings(entry, story.slot(entry).by)
            entry_view.command, entry_view.checks = workings.command, workings.checks
        return entry_view.happened


def just_decided(
    story: Story, state: AnyState, time: str, version: Version[Event], workings: Workings[Command], remarks: Remarks
) -> EntryView:
    """The view of a slot that has just been decided, made without reading it back."""
    return EntryView(
        game=story.codec.game,
        name=namer(state, story),
        entry=version.slot,
        time=time,
        command=workings.command,
        remarks=remarks,
        checks=workings.checks,
        events=version.events,
        secret=remarks.secret,
    )
