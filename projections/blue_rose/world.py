"""What a Blue Rose campaign keeps apart from its sheets: open rolls, lasting effects and action time."""

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import MOST
from ...events.blue_rose.events import Acted, EffectBegan, Tested, Turn
from ...events.blue_rose.kinds import ActionKind, Tag


class StuntWindow(Struct, omit_defaults=True, gc=False):
    """A character's latest action, while stunts can still be added to it."""

    test: Tested
    points: int = 0
    bought: tuple[tuple[str, int], ...] = ()  # each stunt with the points that it took
    grants: tuple[ActionKind, ...] = ()

    def spent_on(self, stunt: str) -> int:
        return sum([points for name, points in self.bought if name == stunt]) if self.bought else 0


class Encounter(Struct, omit_defaults=True, gc=False):
    """The encounter in progress: its order, and what has been done in this turn and round."""

    id: str
    order: list[Turn]
    turn: int = 0  # -1 while an outsider opens a round
    outsider: str = ""  # who has the turn without a place in the order: to players, one who joined in secret
    seized: str = ""  # who leads from the next round
    left: list[str] = []
    surprised: list[str] = []
    this_turn: list[Acted] = []
    # Each of these pairs a character with something of theirs.
    unloaded: list[tuple[str, str]] = []
    this_round: list[tuple[str, str]] = []  # combat stunts and Conviction's benefits
    struck: list[tuple[str, str]] = []  # those hit in melee this turn
    expired: list[tuple[str, str]] = []  # the effects that ended as this turn began

    def place_of(self, who: str) -> int | None:
        for index, turn in enumerate(self.order):
            if who in turn.members:
                return index
        return None

    def includes(self, who: str) -> bool:
        return who not in self.left and self.place_of(who) is not None

    def unloaded_by(self, who: str) -> list[str]:
        return [weapon for owner, weapon in self.unloaded if owner == who]

    def next_order(self) -> list[Turn]:
        """Whoever seized the initiative outranks all others, and so any who join later."""
        index = self.place_of(self.seized) if self.seized else None
        if index is None:
            return self.order
        top = max(turn.rank for turn in self.order)[0] + 10 * MOST
        return [replace(self.order[index], rank=(top,)), *self.order[:index], *self.order[index + 1 :]]


class World(Struct, omit_defaults=True, gc=False):
    """All of the state that is on no character's sheet."""

    stunt_windows: dict[str, StuntWindow] = {}
    last_tests: dict[str, int] = {}
    # The same for secret rolls, each only until its roller's next open one.
    secret_windows: dict[str, StuntWindow] = {}
    secret_tests: dict[str, int] = {}
    effects: tuple[EffectBegan, ...] = ()  # a tuple, so that a loop over them can end some
    intensity_spent: dict[str, int] = {}  # this session, by relationship
    breathers: dict[str, int] = {}  # since the last encounter or sleep
    tasks: dict[str, tuple[int, int]] = {}  # unfinished advanced tests: progress and threshold
    encounter: Encounter | None = None
    strangers: dict[str, list[str]] = {}  # the relationships with no character, by the other side's folded name
    awaited_bonds: dict[str, list[str]] = {}  # who is rhy-bonded to no character yet, by that one's folded name
    idle_cast: bool = False  # within one entry: an arcanum has worked, and has done nothing so far

    def stunt_window(self, who: str, secret: bool = False) -> StuntWindow | None:
        """The roll that a line adds to: the character's latest of its own secrecy, or else the other."""
        in_the_open, in_secret = self.stunt_windows.get(who), self.secret_windows.get(who)
        return (in_secret or in_the_open) if secret else (in_the_open or in_secret)

    def rolled_in_secret(self, who: str, entry: int | None) -> bool:
        """Whether this entry holds the character's secret roll."""
        window = self.secret_windows.get(who)
        return window is not None and window.test.entry == entry

    def last_test(self, who: str) -> int | None:
        return self.last_tests.get(who) or self.secret_tests.get(who)

    def end(self, effect: EffectBegan, *instead: EffectBegan) -> None:
        at = self.effects.index(effect)
        self.effects = self.effects[:at] + instead + self.effects[at + 1 :]

    def in_force(self, who: str, target: str | None = None) -> list[EffectBegan]:
        """The effects on a character that hold now, against this target."""
        found = []
        for effect in self.effects:
            if effect.who == who and effect.target in (None, target) and not (effect.waits and self.encounter):
                found.append(effect)
        return found

    def effect(self, who: str, tag: Tag) -> EffectBegan | None:
        """The first effect in force on a character that bears a tag, whoever it is aimed at."""
        for effect in self.effects:
            if effect.who == who and tag in effect.bonuses and not (effect.waits and self.encounter):
                return effect
        return None

    def bonus(self, who: str, tag: Tag) -> int:
        total = 0
        for effect in self.in_force(who) if self.effects else ():
            total += effect.bonuses.get(tag, 0)
        return total
