"""The forms that start a fight, loot, reveal and end a session. Each knows more than its command's definition."""

from collections.abc import Iterable, Iterator
from itertools import islice
from textwrap import shorten

from ....core import Overrulable, Refusal
from ....core.errors import Hint
from ....core.prose import listed, numbered
from ....core.queries.contents import secret_subjects
from ....core.queries.view import View
from ....events.base import GROUP, PARTY
from ....events.corrections import RevealMany
from ...framework.app import App
from ...render.sheets import belongings
from ..forms.catalog import recordings
from ..forms.command_forms import CommandForm, remarks
from ..forms.controls import MOST_CHIPS, Control
from ..forms.people import MOST_SUGGESTIONS
from ..forms.values import Filled, needed, parts


class FightForm(CommandForm):
    """The start of a fight. It opens with the party in it, so the foes are easily forgotten."""

    def record(self) -> Iterable[str]:
        field, cast = next(iter(self.fields)), self.view.state.characters
        named = (*self.filled.get(field, ()), *parts(self.filled, field))
        fighters = {id for name in named for id in self.app.campaign.members(name)}
        if not named:  # which would bring on the prepared scene's foes
            raise needed(field, self.fields[field].label)
        whole_party = "party" in named or fighters >= {each.id for each in self.view.state.party()}
        if fighters and whole_party and fighters <= set(cast.hero_ids) and "overrule" not in self.filled:
            raise Overrulable("Nobody is fighting the party.", Hint("Choose their foes too.", field=field))
        return super().record()


class SessionEndForm(CommandForm):
    """The end of a session, with its seal, its backup and its loose ends."""

    def record(self) -> Iterator[str]:
        told = self._invoke(self.filled).data()
        yield "The session has ended, but no backup could be kept." if told.get("backup_error") else "A backup is kept."
        yield (
            f"The log's seal is {told['result']['seal']}. Post it to the group: "
            "with it, anyone can check later that nothing up to here was altered."
        )
        if names := [each["name"] for each in told["loose_ends"]["unrevealed"]]:
            yield f"Still secret, after acting in the open: {listed(names)}."
        if ripples := told["loose_ends"]["ripples"]:
            yield f"Ripples are still open at {numbered(ripples)}."


class LootForm(CommandForm):
    """The party takes all that some NPCs or places hold."""

    verb = "Take it all"

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled)
        self.note = "It goes into the party’s purse."

    def controls(self) -> list[Control]:
        state, held = self.view.state, self.filled.get("holders", [])
        others = [id for id in reversed(state.records.items) if id != PARTY and id not in state.characters.hero_ids]
        holders = sorted(
            filter(state.records.held_by, others), key=lambda id: (id not in held, id not in self.view.stage.npcs)
        )
        choices = {
            id: f"{state.name_of(id)}: {shorten(belongings(state.records.items[id]), 60)}"
            for id in holders[:MOST_CHIPS]
        }
        return [
            Control(
                "choices",
                "holders",
                "From",
                held,
                choices,
                suggestions=[state.name_of(id) or "" for id in holders[MOST_CHIPS:MOST_SUGGESTIONS]],
            )
        ]

    def record(self) -> Iterable[str]:
        if "holders" not in self.filled:  # which would take the prepared scene's
            if not self.controls()[0].choices:
                hint = Hint("Record a find with “Give an item”.", field="holders")
                raise Refusal("No NPC or place holds anything.", hint)
            raise needed("holders", "From")
        return remarks(self._invoke(self.filled | {"holders": [", ".join(self.filled["holders"])]}))


class RevealForm(CommandForm):
    """Secret subjects, whom the players are to know."""

    verb, may_be_secret = "Reveal", False

    def __init__(self, app: App, view: View, key: str, filled: Filled) -> None:
        super().__init__(app, view, key, filled, recordings(view.game.system)["add"])
        self.note = "The players get the name and the summary. Secret notes stay secret."

    def controls(self) -> list[Control]:
        state, held = self.view.state, self.filled.get("names", [])
        ids = held or secret_subjects(self.view, self.app.campaign.view(players=True))[:MOST_SUGGESTIONS]
        # A group is added by one entry, and so is revealed as one.
        grouped = (id + GROUP if (it := state.characters.get(id)) and it.group else id for id in ids)
        names = {word: state.name_of(word) or "" for word in grouped}
        choices, others = dict(islice(names.items(), MOST_CHIPS)), [*names.values()][MOST_CHIPS:]
        return [Control("choices", "names", "Whom", list(choices) if held else [], choices, suggestions=others)]

    def record(self) -> Iterable[str]:
        if "names" not in self.filled:
            raise needed("names", "Whom")
        self.app.campaign.record(RevealMany(names=tuple(f"{name}," for name in self.filled["names"])))
        return ()
