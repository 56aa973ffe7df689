"""What recording an entry did."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ...projections.ledger import Change
from ..history.story import Story
from ..wording.entry_view import EntryView

if TYPE_CHECKING:
    from ..wording.differences import Difference


class Receipt(Struct, kw_only=True):
    """`entry` is None after a dry run."""

    entry: int | None
    result: dict[str, Any]
    told: EntryView
    story: Story  # with the entry in it
    revised: Sequence[EntryView] = ()  # earlier slots as this entry decided them
    undone: Sequence[int] = ()
    redone: Sequence[int] = ()
    changes: Sequence[Change] = ()  # of a correction: every sheet before and after
    hidden_by: Sequence[int] = ()  # later `set` entries that hide its effect
    open: Sequence["Difference"] = ()
    settled: Sequence["Difference"] = ()
    guessed: bool = False  # a dry run needed dice that nobody has rolled

    @property
    def ripples(self) -> list[dict[str, Any]]:
        """Every entry whose verdict this one changes. Those not `settled` by rejudging stay as played, and open."""
        found = [each | {"settled": False} for each in self.describe(self.open)]
        found += [each | {"settled": True, "remedy": None} for each in self.describe(self.settled)]
        return sorted(found, key=lambda each: each["entry"])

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
