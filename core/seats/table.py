"""A campaign's seats: who has one, what each is offered, and recording for one."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import Protocol

from ...events.base import Command, followed
from ...projections.cast import Cast
from ...projections.state import Character
from ..errors import FileTrouble, Refusal
from ..queries import preflight
from ..queries.view import View
from ..recording.receipt import Receipt
from ..wording.entry_view import EntryView
from . import own_part
from .calls import answers
from .limits import UNEXPLAINED, permitted
from .moves import Move, Panel
from .rules import RecentPlay, seat_rules
from .targets import Targets

RECENT_ENTRIES = 30


class SeatedCampaign(Protocol):
    """The part of `Campaign` that seats use."""

    def view(self, *, players: bool) -> View: ...

    def batch(self) -> AbstractContextManager[object]: ...

    def record(self, command: Command, *, why: str, seat: str) -> Receipt: ...


class Seats:
    """The seats at one moment, as the players see it. Made by `Campaign.seats`. A seat goes by its character's id.

    Given the Narrator's `view`, it has the moves of every character, for the Narrator to record without limits.
    """

    def __init__(self, campaign: SeatedCampaign, view: View | None = None) -> None:
        self._campaign, self.view = campaign, view or campaign.view(players=True)

    @cached_property
    def characters(self) -> dict[str, Character] | Cast[Character]:
        if not self.view.players:
            return self.view.state.characters
        return {hero.id: hero for hero in self.view.heroes(self.view.state) if hero.presence != "retired"}

    @cached_property
    def recent(self) -> RecentPlay:
        return RecentPlay(self.view, list(self.view.log(last=RECENT_ENTRIES, everything=True))[::-1])

    def panels(self, seat: str) -> list[Panel]:
        """The moves on offer at a seat, in groups."""
        hero = self.characters.get(seat)
        if hero is None:
            return []
        state, living = self.view.state, hero.state != "dead"
        panels = list(seat_rules(self.view.game).panels(state, hero, self.recent)) if living else []
        called = Panel("A roll is called for", list(answers(self.view, hero, panels)) if living else [], "answer")
        panels += own_part.panels(state, hero) if self.view.players else ()
        return sorted(
            (each for each in (called, *panels) if each.moves), key=lambda it: it.folded and it.style != "now"
        )

    @cached_property
    def _targets(self) -> Targets:
        return Targets(self.view)

    def move(self, seat: str, key: str) -> Move:
        """One of those moves, with the choices of its targets."""
        for panel in self.panels(seat):
            for move in panel.moves:
                if move.key == key:
                    return self._targets.filled(move, self.characters[seat])
        raise Refusal("That is no longer on offer, since play has moved on.", "Nothing was spent.")

    def move_for(self, seat: str, command: Command) -> Move | None:
        """The move on offer that makes a command, if there is one."""
        with suppress(Refusal):
            meant = preflight.resolved(self.view, command)
            moves = (move for panel in self.panels(seat) for move in panel.moves if move.command is type(meant))
            return next((move for move in moves if _fits(move, meant)), None)
        return None

    def attacks(self, seat: str) -> list[Move]:
        """A character's attacks: first the one that they made last, or else their best."""
        moves = {move.key: move for panel in self.panels(seat) for move in panel.moves if move.attack is not None}
        kinds = tuple({move.command for move in moves.values()})
        made = (each.command for each in self.recent.standing if isinstance(each.command, kinds))
        last = next((command for command in made if getattr(command, "who", None) == seat), None)

        def likelihood(move: Move) -> tuple[bool, int]:
            return _fits(move, last), move.attack or 0

        return sorted(moves.values(), key=likelihood, reverse=True)

    def latest_rolls(self, seat: str, panels: Iterable[Panel]) -> list[EntryView]:
        """The character's latest roll, after any that it or a move on offer follows up."""
        numbers = {move.follows for panel in panels for move in panel.moves}
        if latest := next((entry for entry in self.recent.standing if _rolled_in(entry, seat)), None):
            numbers |= {latest.entry, followed(latest.command)}
        return [self.recent.entry(n) for n in sorted(numbers) if n and not self.view.withholds(n)]

    def record(self, seat: str, command: Command, *, why: str = "") -> int | None:
        """Record a command within a seat's limits, on the campaign as it is now. Returns the entry's number."""
        with self._campaign.batch():
            now = Seats(self._campaign)
            if not (hero := now.characters.get(seat)):
                raise Refusal("This seat is empty.", "Ask the Narrator.")
            return self._commit(permitted(now.view, hero, command), why, hero.name)

    def _commit(self, command: Command, why: str, name: str) -> int | None:
        try:
            entry = self._campaign.record(command, why=why, seat=name).entry
        except FileTrouble:
            raise
        except Refusal:
            raise Refusal(*UNEXPLAINED) from None
        if entry and self._campaign.view(players=True).withholds(entry):  # it follows a secret roll
            raise Refusal(*UNEXPLAINED)
        return entry


def _fits(move: Move, command: Command | None) -> bool:
    return all(getattr(command, field, None) == value for field, value in move.fixed.items())


def _rolled_in(entry: EntryView, who: str) -> bool:
    """A roll that is nobody's own, such as a usage die's, counts for whoever made the entry."""
    maker = getattr(entry.command, "who", None)
    return any((check.who or maker) == who for check in entry.checks)
