"""Redwood's rules."""

from collections.abc import Mapping, Sequence

from ...events.base import PARTY, Command, Event, declared
from ...events.common import EndSession
from ...events.entry import Workings
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood import FOLD
from ...projections.redwood.state import RedwoodState, World
from ..rules.game import Game
from .house_rules import HOUSE_RULES


class Redwood(Game):
    """Redwood, as the engine sees it."""

    system = "redwood"
    title = "Redwood"
    commands = declared(Command, c)
    events = declared(Event, e)
    revisable = (c.Test, c.GroupTest, c.Fortune, c.Attack)
    overrides = (EndSession,)
    fold = FOLD
    fold_version = 4
    house_rules = HOUSE_RULES
    decider_modules = ("attribute_tests", "health", "exertion", "usage", "conditions", "skills")
    tracks = {"hp": "HP", "max_hp": "maximum HP", "stress": "stress", "broken": "broken"}

    def empty_state(self) -> RedwoodState:
        return RedwoodState(world=World())

    @property
    def tests(self) -> tuple[type[Command], ...]:
        return c.Test, c.GroupTest, c.Fortune

    def results(self, workings: Workings[Command], events: Sequence[Event]) -> Mapping[str, bool]:
        """A group shares the result of its one roll, and in a contest only a winner passes."""
        results, command = super().results(workings, events), workings.command
        if isinstance(command, c.GroupTest) and results:
            return dict.fromkeys(command.cast or (PARTY,), all(results.values()))
        winners = {event.winner for event in events if isinstance(event, e.Contested)}
        return {who: who in winners for who in results} if winners else results


GAME = Redwood()
