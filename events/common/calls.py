"""The commands and events of a call for a roll. Each answer is an ordinary test, whose field `call` names the call."""

from msgspec.structs import replace

from ..base import Command, Event, Name, Number, Positive, Spoken, Who

CALL = "call@"  # before the number of the entry that made it: a call's id


class CallForRoll(Command, frozen=True, tag="call"):
    """Ask characters for a test. Its `tn` or `difficulty` is that of each answer that gives none of its own."""

    cast: tuple[Who, ...]
    what: Name
    tn: Number | Name | None = None
    difficulty: Number = 0  # in a game that rolls under: what is added to each character's own TN
    hide_tn: bool = False


class CallOff(Spoken, frozen=True, tag="call-off"):
    entry: Positive | None = None  # of the call; by default the latest that is open


class RollCalled(Event, frozen=True, tag="roll-called"):
    """These characters were asked for a test. While the call is open, the state keeps this with those yet to roll."""

    entry: int
    cast: tuple[Who, ...]
    what: Name
    tn: Number | Name | None = None
    difficulty: Number = 0  # in a game that rolls under: what is added to each character's own TN
    hide_tn: bool = False

    def introduces(self) -> tuple[str, str]:
        return f"{CALL}{self.entry}", self.what

    def consequences(self) -> "RollCalled":
        return replace(self, tn=None, difficulty=0, hide_tn=False)


class CallAnswered(Event, frozen=True, tag="call-answered"):
    public = True

    who: Who
    call: int


class CalledOff(Event, frozen=True, tag="called-off"):
    call: int


def answered(command: Command) -> int:
    """The entry of the call that a test answers, or 0."""
    return getattr(command, "call", None) or 0
