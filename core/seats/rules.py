"""The seam between the seats and a game, which names its own `SEAT_RULES` in `core/<game>/seat.py`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ...events.base import Command
from ...events.entry import Check
from ..errors import Refusal
from ..queries.view import View
from ..rules.game import Game, provided
from ..wording.entry_view import EntryView
from .moves import Input, Panel


class RecentPlay:
    """A view's latest entries, newest first. They tell what has become of a roll, which the state does not."""

    def __init__(self, view: View, entries: Sequence[EntryView]) -> None:
        self.view, self.entries = view, entries
        self.standing = [entry for entry in entries if entry.standing]

    def entry(self, n: int) -> EntryView:
        return next((each for each in self.entries if each.entry == n), None) or self.view.entry(n)

    def since(self, n: int) -> list[Command]:
        """The standing commands after an entry, newest first."""
        return [each.command for each in self.standing if each.entry > n]

    def own_test(self, n: int, who: str) -> Sequence[Check]:
        """A character's test in an entry, which may be one for several: that one check, or none."""
        return [check for check in self.entry(n).checks if check.who == who][:1]

    def succeeded(self, n: int, who: str) -> bool:
        return any(check.success for check in self.own_test(n, who))


class SeatRules(Struct, frozen=True):
    """What a game offers a character, and lets a player record. Its functions take the state and the character."""

    allowed: Mapping[type[Command], str]  # the commands, each with the fields that a seat may give
    panels: Callable[[Any, Any, RecentPlay], Iterable[Panel]]
    check: Callable[[Any, Any, Any], None] = lambda state, hero, command: None  # further limits, once it is resolved
    # Given also the fields that a call for a roll settles, the inputs of its answer, if not those of the usual move.
    called: Callable[[Any, Any, Mapping[str, str]], Sequence[Input]] | None = None


_NO_MOVES = SeatRules({}, lambda state, hero, recent: ())


def seat_rules(game: Game) -> SeatRules:
    return provided(game.system, "core.seat", "SEAT_RULES", _NO_MOVES)


def narrator_only(what: str) -> Refusal:
    return Refusal(f"{what} is for the Narrator to record.")
