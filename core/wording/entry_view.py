"""One entry as it is shown to a reader."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import Command, Event, is_plural
from ...events.common import THREAD
from ...events.entry import Check, Remarks, Rolled
from ...projections.ledger import Change
from ...projections.state import GROUP, AnyState
from ..history.story import Story
from ..rules import names, people
from ..rules.game import Game, Namer
from . import phrasing

_CAUSE = "cause "  # before the number of the test that an entry rests on, which may be a secret


def namer(state: AnyState, story: Story) -> Namer:
    """A function that names things by id. The Narrator also gets those that are no longer in the story.

    Characters keep the names that they have now, however far the state has moved on when it is asked.
    """
    roster = state.characters.roster  # a rename replaces it

    def as_it_was(known: str) -> str:
        now = state.characters.roster
        place = now.names.index(known) if now is not roster and known in now.names else len(roster.ids)
        return roster.names[place] if place < len(roster.ids) and roster.ids[place] == now.ids[place] else known

    def name(id: str) -> str:
        if id in state.characters:
            return roster.names[roster.places[id]] if id in roster.places else str(state.name_of(id))
        if id.startswith(_CAUSE):
            return "" if story.players else id.removeprefix(_CAUSE)
        if spoken := people.spoken(id, name, numbered=not story.players):
            return spoken
        if id.startswith(THREAD):
            opened = names.creator(id)
            hidden = opened > story.head or (story.players and story.secret(opened))
            return phrasing.UNNAMED if hidden else getattr(story.asked(opened), "text", phrasing.UNNAMED)
        if (known := state.name_of(id)) is not None:
            return as_it_was(known)
        if not story.players and 0 < (entry := names.creator(id)) <= story.head:
            for event in story.ever(entry):
                made, label = event.introduces() or ("", "")
                if made == id.removesuffix(GROUP):
                    return name(label) if label[:1] in ("", "@") else label
        return phrasing.UNNAMED

    return name


class EntryView(Struct):
    """One entry, ready to be put into words.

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
    def headline(self) -> str:
        headline = phrasing.say(self.game, self.command, self.name)
        if not headline and self.checks:
            if is_plural(who := people.actor(self.command)):
                label = f"{self.name(who)}, {self.checks[0].what}"
                return phrasing.capital(label) if who.startswith("*") else label
            return phrasing.check_label(self.checks[0], self.name)
        return headline.removesuffix(":")

    @property
    def people(self) -> list[str]:
        """The ids of the characters that it concerns."""
        ids = people.named(self.command, *self.events)
        if self.changes:
            ids += [change.who for change in self.changes if not change.item]
        return list(dict.fromkeys(ids))

    @property
    def happened(self) -> str:
        """The headline, the rolls and what came of them, without the changes to sheets."""
        lead = phrasing.say(self.game, self.command, self.name)
        head = lead.removesuffix(":")
        leads_in = head != lead
        said = [head] if head and not (leads_in and self.checks) else []
        labelled = bool(said)
        for check in self.checks:
            # Players are left only the label of an NPC's roll that has no outcome, which is not worth a sentence.
            if check.faces or check.modifiers or check.result or not labelled:
                takes_head = leads_in and not said and not is_plural(people.actor(self.command))
                label, roll = head if takes_head else phrasing.check_label(check, self.name), phrasing.check_text(check)
                said.append(f"{label}: {roll}" if label and roll else label or roll)
                labelled = labelled or bool(label)
        for event in self.events:
            if event.aloud and (phrase := phrasing.say(self.game, event, self.name)):
                said.append(phrasing.capital(phrase))
        return " ".join(map(phrasing.sentence, said))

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
        cause = self.command.because and self.name(f"{_CAUSE}#{self.command.because.entry}")
        return [f"Because of {cause}.", *said] if cause else said

    @property
    def text(self) -> str:
        """The whole entry on one line. An earlier export is recognised by writing this again, so it must not drift."""
        return " ".join((self.happened, *self.effects, *self.remarked))

    def summary(self) -> dict[str, Any]:
        """What `--json` gives for each entry of a list."""
        changes = [
            {"character": self.name(each.who), "track": each.track, "before": each.before, "after": each.after}
            for each in self.changes
        ]
        return {
            "entry": self.entry,
            "text": self.text,
            "standing": self.standing,
            "session": self.session or None,
            "time": self.time,
            "changes": changes,
        }
