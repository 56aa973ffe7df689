"""What the pages show at one moment. Each part is rendered when first asked for, and then shared by all."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from ...core import Campaign, Refusal
from ...core.queries.calls import calls
from ...events.corrections import Correction
from ...projections.ledger import Change, compare
from ...projections.state import Character
from . import kit
from .forms.catalog import game_forms
from .forms.move_forms import key_of, seat_form
from .forms.values import Filled
from .narrator import dialogs
from .narrator.page import NarratorPage, Ripples
from .parts import part
from .stage import Staged, read_aloud
from .tokens import NARRATOR, PLAYERS

LOG_LENGTH = 30
MOST_EARLIER = 150  # entries beneath the log, which are rendered again at each change
# A page's changing parts, by the ids of the elements that hold them.
Regions = dict[str, str]
_OF_A_SEAT = ("title", "heading", "order", "called", "now", "moves", "kit", "call", "sheets", "log", "aloud")
EMPTY_SEAT = dict.fromkeys(_OF_A_SEAT, "") | {
    "hero": '<p class="aside vacant">This seat is empty. Ask the Narrator.</p>'
}


def _frame(status: dict[str, Any], narrator: bool) -> Regions:
    """The regions that every page has."""
    return {
        "title": part("regions", "title", status),
        "heading": part("regions", "heading", status),
        "order": part("regions", "order", status, game_forms(status["system"]) if narrator else None),
    }


class RegionRenderer:
    """Every page's regions, for one moment of the campaign."""

    def __init__(self, campaign: Campaign, previous: "RegionRenderer | None" = None) -> None:
        self.campaign, self.seats = campaign, campaign.seats()
        self.heroes = self.seats.characters
        self._by_seat: dict[str, Regions] = {}
        self._copy = len(campaign.replacements)
        self._corrected: dict[int, list[Change]] = {}
        self._ripples: tuple[int, Ripples] | None = None  # the latest found, and the head at which they were
        if previous and previous._copy == self._copy:
            self._ripples = previous._ripples
            self._note_corrections(previous)

    def _note_corrections(self, previous: "RegionRenderer") -> None:
        """A correction stores no changes to sheets, so they are taken from what the players saw just before it."""
        old, new = previous.seats.view, self.seats.view
        added = range(old.head + 1, new.head + 1)
        if len(added) > LOG_LENGTH or previous.heroes.keys() != self.heroes.keys():
            return
        if not any(isinstance(new.story.command(n), Correction) for n in added):
            # Earlier figures last only until the next correction, which may make what they show a secret.
            self._corrected = previous._corrected
        elif len(added) == 1 and not new.withholds(new.head):
            self._corrected = {new.head: compare(old.state, new.state, hides=new.hides)}

    @cached_property
    def narrator(self) -> NarratorPage:
        view = self.campaign.view()
        page = NarratorPage(view, list(view.log(last=LOG_LENGTH, everything=True))[::-1], self._ripples)
        self._ripples = view.head, page.ripples
        return page

    @cached_property
    def _narrators(self) -> Regions:
        return _frame(self.narrator.status, narrator=True) | self.narrator.regions()

    @cached_property
    def _staged(self) -> Staged:
        return Staged(self.seats.view)

    @cached_property
    def _shared(self) -> Regions:
        """The regions that every page of the players' view has."""
        status, entries = self._staged.status, self.seats.recent.entries
        log = [replace(entry, changes=self._corrected.get(entry.entry, entry.changes)) for entry in entries]
        return _frame(status, narrator=False) | {
            "sheets": part("regions", "sheets", status, self._staged.bystanders),
            "log": part("regions", "entries", log),
            "call": part("calls", "gathering", calls(self.seats.view)),
            "aloud": part("regions", "aloud", read_aloud(self.seats.recent.standing)),
        }

    @cached_property
    def _threads(self) -> kit.Lists:
        return kit.threads(self.seats.view)

    def regions(self, holder: str) -> Regions:
        if holder in (NARRATOR, PLAYERS):
            return self._narrators if holder == NARRATOR else self._shared
        if holder not in self.heroes:
            return EMPTY_SEAT
        if holder not in self._by_seat:
            self._by_seat[holder] = self._seat(self.heroes[holder])
        return self._by_seat[holder]

    def _seat(self, hero: Character) -> Regions:
        status, panels = self._staged.status, self.seats.panels(hero.id)
        now, key = [panel for panel in panels if panel.style == "now"], partial(key_of, hero.id)
        return self._shared | {
            "title": part("regions", "title", status, hero.name),
            "hero": part("regions", "hero", status, hero.name),
            "now": part("regions", "now", self.seats.latest_rolls(hero.id, now), now, key),
            "moves": part("forms", "panels", [panel for panel in panels if panel.style not in ("now", "answer")], key),
            "called": part("regions", "called", [panel for panel in panels if panel.style == "answer"], key),
            "kit": part("regions", "kit", kit.own_lists(self.seats.view, hero) | self._threads),
        }

    def dialog(self, holder: str, key: str, filled: Filled) -> str:
        if holder == NARRATOR:
            return dialogs.dialog(self.campaign, self.narrator.view, key, filled)
        return part("forms", "form", seat_form(self.campaign, self.seats, holder, key, filled))

    def earlier(self, first: int, last: int) -> str:
        """A range of entries beneath the Narrator's log. With 0 for `last`, it joins on to the log."""
        view, joining, first = self.narrator.view, self.narrator.log[-1].entry - 1, max(1, first)
        last, entries = min(last or joining, joining, first + MOST_EARLIER - 1), []
        for n in range(last, first - 1, -1):
            with suppress(Refusal):
                entries.append(view.entry(n))
        if last >= joining:
            return self.narrator.entries(entries)
        later = min(joining, last + LOG_LENGTH)
        wider = {"first": max(first, later - MOST_EARLIER + 1), "last": later if later < joining else 0}
        return part("regions", "gap", last + 1, joining, wider) + self.narrator.entries(entries)
