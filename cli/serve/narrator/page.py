"""The regions of the Narrator's page: who is on stage, the controls, and the log with what is open in it."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import Any

from ....core.history.verdicts import Case
from ....core.queries.calls import calls
from ....core.queries.reminders import open_ripples
from ....core.queries.view import View
from ....core.rules import names
from ....core.seats.moves import answer_key
from ....core.wording.differences import Difference
from ....core.wording.entry_view import EntryView, namer
from ....events.corrections import Correction, Redo, Undo
from ..forms import catalog
from ..parts import part
from ..stage import Staged
from . import menus
from .correction_forms import TITLES
from .preparation_forms import SCENE_PARTS, playing
from .previews import how_it_differs

MOST_RIPPLES = 50
MOST_THREADS = 12
MOST_SCENES = 8
Ripples = dict[int, dict[str, Any]]


def ripples_in(view: View) -> Ripples:
    """The latest open ripples, in the order of their entries, each in words."""
    story, found = view.story, {}
    for n in sorted(islice(open_ripples(view), MOST_RIPPLES)):
        case = Case(story, story.slot(n))
        state = view.timeline.seek(case.slot.position)[0]
        words = Difference.of(case, case.judge(state)).describe(story, namer(state, story))
        found[n] = words | {"how": how_it_differs(words)}
    return found


class NarratorPage:
    """The Narrator's own regions at one moment. Finding ripples is slow, so those of an `earlier` page may be kept."""

    def __init__(self, view: View, log: Sequence[EntryView], earlier: tuple[int, Ripples] | None = None) -> None:
        self.view, self.log = view, log
        self.ripples = earlier[1] if earlier and self._only_played_since(earlier[0]) else ripples_in(view)
        self.staged = Staged(view)
        self.status = self.staged.status

    def _only_played_since(self, head: int) -> bool:
        story, added = self.view.story, range(head + 1, self.view.head + 1)
        if head > self.view.head or len(added) > len(self.log):
            return False
        return not any(isinstance(story.command(n), Correction) or story.follows(n) for n in added)

    def regions(self) -> dict[str, str]:
        view, status, present = self.view, self.status, self.staged.present
        heroes = [each.name for each in view.state.party()]
        added = {each.id: names.creator(each.id) for each in (present if view.story.log.first_secret() else ())}
        secrets = {id: entry for id, entry in added.items() if view.story.secret(entry)}
        threads, unlisted = view.threads(MOST_THREADS), len(view.state.records.threads) - MOST_THREADS
        forms, everyone = catalog.game_forms(view.game.system), len(view.state.characters)
        joins = {each.id: menus.joining(view, [each]) for each in present}
        aside = self.staged.bystanders - self._newcomers()
        paste, held = catalog.button(view.game.system, "paste"), view.state.records.items
        fallen = [each.id for each in present if each.kind != "pc" and each.gone and held.get(each.id)]
        scenes = [each.name for each in view.state.records.scenes.values()]
        return {
            "controls": part("stage", "controls", menus.toolbar(status, heroes)),
            "sheets": part("stage", "stage", status, present, aside, everyone, secrets, forms, joins, paste, fallen),
            "playing": part("stage", "playing", playing(view), SCENE_PARTS),
            "prepared": part("stage", "prepared", scenes[:MOST_SCENES], len(scenes)),
            "threads": part("stage", "threads", threads, unlisted, status["day"]),
            "ripples": part("stage", "ripples", self.ripples),
            "call": part("calls", "gathering", calls(view), menus.for_the_rest(view), answer_key),
            "log": self.entries(self.log),
        }

    def _newcomers(self) -> set[str]:
        """The names of those who were lately added, during the fight that is going on."""
        system, fight = self.view.game.system, catalog.game_forms(self.view.game.system).fight
        start = catalog.recordings(system)[fight.start].struct if fight else ()
        since = {each.entry for each in takewhile(lambda each: not isinstance(each.command, start), self.log)}
        return {each.name for each in self.staged.present if names.creator(each.id) in since}

    def entries(self, entries: Sequence[EntryView]) -> str:
        return part("stage", "entries", entries, self.ripples, self._amendment, _corrections, TITLES)

    def _amendment(self, entry: EntryView) -> int:
        """The latest entry that amends this one, or 0."""
        return max(self.view.story.at(entry.entry).amendments(entry.entry), default=0)


def _corrections(entry: EntryView) -> list[str]:
    """The corrections that an entry's buttons offer. An undo is taken back by redoing what it undid."""
    if entry.entry == 1 or isinstance(entry.command, Undo | Redo):
        return []
    if not entry.standing:
        return ["redo"]
    return ["undo", "amend"] if catalog.path_of(entry.game.system, type(entry.command)) else ["undo"]
