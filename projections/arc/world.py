"""ARC's world, apart from its sheets: open checks, the conflict, the clock and its Omens."""

from msgspec import Struct

from ...events.arc.events import AdvantageMade, Category
from ..state import Gauge

# In the order in which they act, each with what a character who declares it is doing.
CATEGORIES: dict[Category, str] = {
    "stand": "standing ground",
    "act": "taking a harmless action",
    "attack": "attacking",
    "spell": "using a spell or technique",
    "move": "moving far",
}
_RANKS = {category: rank for rank, category in enumerate((*CATEGORIES, ""))}


class Conflict(Struct, omit_defaults=True, gc=False):
    """The conflict that is going."""

    id: str
    plans: dict[str, Category] = {}  # in the order of joining
    turn: str | None = None  # None at the top of a round
    done: list[str] = []  # this round
    # Since this turn began, the members of a group who have made a check, and those who have used a spell or technique.
    checked: list[str] = []
    cast: list[str] = []
    # Only `status` reads these two. They are how players follow a turn that a secret character takes.
    outsider: str = ""  # who has the turn without a plan
    strangers: dict[str, Category] = {}  # the plans of those who are not in the story

    def order(self) -> list[str]:
        return sorted(self.plans, key=lambda id: _RANKS[self.plans[id]])

    def stranger_precedes(self, who: str) -> bool:
        return any(_RANKS[plan] < _RANKS[self.plans[who]] for plan in self.strangers.values())


class Clock(Struct, omit_defaults=True, gc=False):
    """The Doomsday Clock."""

    moments: Gauge
    every: int = 30  # minutes between advances, or 0 for one at the end of each sitting
    since: str = ""  # the time from which the next advance is counted, during a sitting
    advanced: bool = False  # in this sitting
    owed: bool = False  # a sitting ended without its advance


class Omen(Struct, omit_defaults=True, gc=False):
    text: str
    resolved: bool = False


class Tie(Struct, frozen=True, gc=False):
    """A tied check."""

    who: str
    entry: int
    settled: bool = False


class World(Struct, omit_defaults=True, gc=False):
    last_checks: dict[str, int] = {}
    open_ties: list[str] = []  # whose last check is a tie with no choice made
    recent_ties: list[Tie] = []  # of this scene
    lapsed_ties: list[Tie] = []  # that the last change of scene left unsettled
    advantages: list[AdvantageMade] = []
    conflict: Conflict | None = None
    clock: Clock | None = None
    omens: dict[str, Omen] = {}

    def earlier_ties(self) -> list[Tie]:
        """The unsettled ties of those who have made another check since."""
        return [tie for tie in self.recent_ties if not tie.settled and tie.entry != self.last_checks[tie.who]]

    def ties(self) -> list[Tie]:
        """The ties that can still be settled. Each character's come oldest first."""
        return [*self.earlier_ties(), *(Tie(id, self.last_checks[id]) for id in self.open_ties)]

    def tie_of(self, who: str) -> int | None:
        """The entry of the latest tie that a character can still settle."""
        return next((tie.entry for tie in reversed(self.ties()) if tie.who == who), None)

    def looming(self) -> dict[str, str]:
        """The unresolved Omens, oldest first."""
        return {id: omen.text for id, omen in self.omens.items() if not omen.resolved}
