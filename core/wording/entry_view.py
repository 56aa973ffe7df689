"""One entry as it is shown to a reader."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ...events.base import is_plural
from ...events.common import THREAD
from ...events.entry import Remarks
from ...projections.state import GROUP, AnyState
from ..history.story import Story
from ..rules import names, people
from ..rules.game import Namer
from . import phrasing
from .entry_facts import CAUSE, EntryFacts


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
        if id.startswith(CAUSE):
            return "" if story.players else id.removeprefix(CAUSE)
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


def with_present_names(name: Namer, state: AnyState, ids: Iterable[str]) -> Namer:
    """A namer under which these subjects without a sheet keep the names that they have now, as characters do."""
    now = {id: name(id) for id in ids if id[0] == "@" and id not in state.characters}
    return (lambda id: now.get(id) or name(id)) if now else name


class EntryView(EntryFacts):
    """One entry, with its words."""

    @property
    def headline(self) -> str:
        """What was asked for, whatever came of it."""
        headline = phrasing.say(self.game, self.command, self.name)
        if headline or not self.checks:
            return headline
        if is_plural(who := people.actor(self.command)):
            return f"{phrasing.subject(who, self.name)}, {self.checks[0].what}"
        return phrasing.check_label(self.checks[0], self.name)

    @property
    def deed(self) -> str:
        """Who did what, and how it ended, without the rolls."""
        from .layout import lay_out

        return lay_out(self).headline

    @property
    def happened(self) -> str:
        """As `text`, without the changes to sheets and the remarks."""
        bare = replace(self.command, because=None) if self.command.because else self.command
        return replace(self, command=bare, changes=(), remarks=Remarks()).text

    @property
    def text(self) -> str:
        """The whole entry on one line."""
        from .layout import lay_out  # a command that only names things starts without it

        return lay_out(self).one_line()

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
