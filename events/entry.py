"""The parts of a stored entry besides its command and events."""

from typing import Generic, Literal, TypeVar

from .base import Data, Faces, Name, Text, Who

C = TypeVar("C")
E = TypeVar("E")

# A slot's place in the story. Entry 12 has (12,); an insertion after it has a longer tuple that starts so.
Position = tuple[int, ...]

EVERYONE = "*"

# Where the faces of a roll came from.
Origin = Literal["rolled", "typed", "called"]


class Remarks(Data, frozen=True):
    """The notes that any entry may carry beside its command."""

    why: Text = ""
    overrule: Text = ""
    secret: bool = False
    seat: Name = ""  # the seat at a live table that made the entry
    origin: Name = ""  # of an entry merged from another copy: the start of the hash of its first recording
    request: Name = ""  # the digest of the request from a live page that made the entry, so that none counts twice


class Called(Data, frozen=True):
    """A result that a player called out in place of faces."""

    total: int
    drama: int | None = None
    doubles: bool = False


class Rolled(Data, frozen=True):
    """The dice of one role in a decision, kept so that it can be judged again."""

    sides: int = 0
    faces: Faces = ()
    typed: bool = False
    called: Called | None = None


class Modifier(Data, frozen=True):
    """An amount added to a roll, and where it came from."""

    amount: int
    source: str
    entry: int = 0  # the entry that it came from, if not the sheet or the command
    of: Who = ""  # the other character whose sheet it came from
    working: str = ""  # of a formula: `(8+1)/2`. The amount is what that adds to the faces.
    # For the few that are told apart: the rank in what is tested, the difficulty that the Narrator set, what only a
    # reroll gets, what halving the sum takes off, and armour that counts half.
    kind: Literal["", "skill", "difficulty", "reroll", "halving", "pierced"] = ""


class Aside(Data, frozen=True):
    """A further part of a roll's result. Players get none of an NPC's, and no `margin` where an NPC takes part.

    The headline has a `gain` (`5 stunt points`) or a `rider` (`with a consequence`).
    """

    text: str
    kind: Literal["own", "margin", "bonus", "gain", "rider"] = "own"


class Check(Data, frozen=True):
    """One roll as it was judged. `kind` is test, damage, healing, roll, or a game's own word."""

    kind: str
    who: Who | None = None
    what: str = ""
    sides: int = 0
    faces: Faces = ()
    dropped: Faces = ()
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    tn: int | None = None
    success: bool | None = None
    says: str = ""  # its outcome, in words that anyone may hear: "Success". They are only ever shown.
    target: Who | None = None
    origin: Origin = "rolled"
    drama: bool = False  # the last face is the Drama Die
    under: bool = False  # the die must fall under the TN, which the modifiers add up to
    asides: tuple[Aside, ...] = ()
    edge: int = 0  # 1 with advantage, -1 with disadvantage
    hopeless: bool = False  # it fails whatever the dice show
    done: bool = False  # of progress: it reaches the threshold
    outcome: str = ""  # how it ended, as a code among the game's `outcomes`

    @property
    def result(self) -> str:
        """How it ended, in full: `Success, 5 stunt points`."""
        if not self.asides:
            return self.says
        return ", ".join(filter(None, (self.says, *(aside.text for aside in self.asides))))


class Links(Data, frozen=True):
    """The characters and things that a decision leaned on."""

    uses: tuple[str, ...] = ()  # things that it cannot stand without
    reads: tuple[Who, ...] = ()  # further characters that it looked at, or EVERYONE
    waived: tuple[str, ...] = ()  # the kinds of refusal that the Narrator overruled
    causes: tuple[int, ...] = ()  # the tests that it rests on
    accepted: str = ""  # the digest of a verdict that was set aside, so that the same characters live and die


class Version(Data, Generic[E], frozen=True):
    """One outcome of a slot, shown while the entry that stores this, and all that it `needs`, stand."""

    slot: int
    events: tuple[E, ...] = ()
    links: Links = Links()
    needs: tuple[int, ...] = ()
    follows: int = 0
    for_players: bool = False  # decided without the secret follow-ups, and never shown to the Narrator


class Workings(Data, Generic[C], frozen=True):
    """The command, dice and rolls by which a version was reached. The fold never reads this."""

    command: C
    dice: dict[str, Rolled] = {}
    checks: tuple[Check, ...] = ()
    slot: int = 0
    for_players: bool = False


class Changes(Data, Generic[E], frozen=True):
    """The effect of an entry on the story, beyond adding a slot at its end."""

    versions: tuple[Version[E], ...] = ()
    follows: int = 0
    place: Position = ()
    amends: int = 0
    off: tuple[int, ...] = ()
    on: tuple[int, ...] = ()
    undoes: tuple[int, ...] = ()  # of an undo: the entries named, without those taken along
    redoes: tuple[int, ...] = ()
    script: tuple[int, ...] = ()  # of a closing entry: a script's insertions, or what a merge brought
    ripples: tuple[int, ...] = ()
    accepts: dict[int, str] | None = None  # slot: the digest of the verdict accepted
    reveals: int = 0
    secret: bool = False
    hides: tuple[int, ...] = ()  # of a merge: the entries that are secret until a later reveal
    orders: dict[int, tuple[int, ...]] | None = None  # of a merge: by slot, the order of both copies' amendments
    restores: dict[int, int] | None = None  # of a merge's undo or redo: by entry, the switch that counts again
