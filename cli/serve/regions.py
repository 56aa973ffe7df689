"""What the pages show at one moment. Each part is rendered when first asked for, and then shared by all."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from ...core import Campaign, Refusal
from ...core.queries.view import View
from ...core.wording.entry_view import EntryView
from ...events.base import followed
from ...events.corrections import Correction, Redo, Undo
from ...projections.state import Character
from .. import pages
from .forms import Move, Panel, seat_of
from .seats import seated
from .tokens import NARRATOR, PLAYERS

LOG_LENGTH = 30
# A page's changing parts, by the ids of the elements that hold them.
Regions = dict[str, str]
EMPTY_SEAT = dict.fromkeys(("title", "heading", "order", "now", "moves", "sheets", "log"), "") | {
    "hero": '<p class="aside vacant">This seat is empty. Ask the Narrator.</p>'
}


def part(macro: str, *values: Any) -> str:
    return str(getattr(pages.environment(__package__).get_template("regions.html").module, macro)(*values))


def _corrections(entry: EntryView) -> list[str]:
    """The commands that an entry's buttons offer. An undo is taken back by redoing what it undid."""
    if isinstance(entry.command, Undo | Redo):
        return []
    if not entry.standing:
        return ["redo"]
    return ["undo"] if isinstance(entry.command, Correction) else ["undo", "amend"]


class Sight:
    """The campaign as the Narrator sees it, or as the players do."""

    def __init__(self, view: View) -> None:
        self.view, self.narrator = view, not view.players
        self.status = view.glance()
        self.log = list(view.log(last=LOG_LENGTH, everything=self.narrator))[::-1]
        self.regions = {
            "title": part("title", self.status),
            "heading": part("heading", self.status),
            "order": part("order", self.status, self.narrator),
            "sheets": part("sheets", self.status, self.narrator),
            "log": self.entries(self.log),
        }

    def latest_roll(self, who: str) -> list[EntryView]:
        """A roll that follows up another comes after it."""
        own = (entry for entry in self.log if getattr(entry.command, "who", None) == who)
        for entry in (entry for entry in own if any(check.who == who for check in entry.checks)):
            return [*(each for each in self.log if each.entry == followed(entry.command)), entry]
        return []

    def entries(self, tolds: list[EntryView]) -> str:
        return part("entries", tolds, self.narrator, _corrections)


class RegionRenderer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.players_view = campaign, campaign.view(players=True)
        self.seated = seated(self.players_view)
        self._seats: dict[str, Regions] = {}

    @cached_property
    def narrator(self) -> Sight:
        return Sight(self.campaign.view())

    @cached_property
    def players(self) -> Sight:
        return Sight(self.players_view)

    def regions(self, holder: str) -> Regions:
        if holder in (NARRATOR, PLAYERS):
            return (self.narrator if holder == NARRATOR else self.players).regions
        if holder not in self.seated:
            return EMPTY_SEAT
        if holder not in self._seats:
            self._seats[holder] = self._seat(self.seated[holder])
        return self._seats[holder]

    def _seat(self, hero: Character) -> Regions:
        sight, panels = self.players, self._panels(hero)
        return sight.regions | {
            "title": part("title", sight.status, hero.name),
            "hero": part("hero", sight.status, hero.name),
            "now": part("now", sight.latest_roll(hero.id), [panel for panel in panels if panel.style == "now"]),
            "moves": part("panels", [panel for panel in panels if panel.style != "now"]),
        }

    def _panels(self, hero: Character) -> list[Panel]:
        panels = seat_of(self.campaign.game.system).panels(self.players_view.state, hero)
        return [panel for panel in panels if panel.moves and hero.state != "dead" and not self._succeeded(panel.mends)]

    def _succeeded(self, entry: int) -> bool:
        return bool(entry) and any(check.success for check in self.players_view.entry(entry).checks[:1])

    def form(self, holder: str, key: list[str]) -> str:
        panels = self._panels(self.seated[holder]) if holder in self.seated else []
        move: Move | None = next((each for panel in panels for each in panel.moves if each.key == key), None)
        if move is None:
            raise Refusal("That is no longer on offer.")
        return part("form", move)

    def earlier(self, last: int) -> str:
        """The Narrator's log, from one entry back."""
        view, tolds = self.narrator.view, []
        for n in range(min(last, view.head), 0, -1)[:LOG_LENGTH]:
            with suppress(Refusal):
                tolds.append(view.entry(n))
        return self.narrator.entries(tolds)
