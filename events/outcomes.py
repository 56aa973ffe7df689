"""The ways for a roll to end. A check stores the code of one, and everything that tells them apart goes by that."""

from collections.abc import Mapping
from typing import NamedTuple


class Outcome(NamedTuple):
    """The words for one way to end. A verb agrees with its subject by `{s}`, `{es}` or `{is}`."""

    says: str  # stored with the check, and only ever shown
    deed: str = ""  # what its roller does. Without one, no headline tells of it.
    blow: str = ""  # what an attacker does, if that is said otherwise
    at_test: str = "{deed} at {what}"  # what the maker of a plain test does
    to_rivals: str = ""  # what one side of a contest does to the other
    purpose: str = ""  # what such a roll is for, where its ability does not tell
    brief: str = ""  # in a column, if `says` is too long
    news: bool = True  # whether a headline that has more to tell mentions it


# By code. A game adds its own as `OUTCOMES` in `events/<game>/outcomes.py`.
COMMON_OUTCOMES: Mapping[str, Outcome] = {
    "success": Outcome("Success", "succeed{s}", "hits"),
    "failure": Outcome("Failure", "fail{s}", "misses"),
    "tie": Outcome("Tie", "tie{s}"),
    "critical-success": Outcome("Critical success", "succeed{s} critically", "hits critically", brief="Critical"),
    "critical-failure": Outcome("Critical failure", "fail{s} critically", "misses critically"),
    "hit": Outcome("Hit", "hit{s}"),
    "miss": Outcome("Miss", "miss{es}"),
    "wins": Outcome("Wins", "win{s}", to_rivals="beats"),
    "loses": Outcome("Loses", "lose{s}", to_rivals="loses to", news=False),
    "no-winner": Outcome("No winner", "tie{s}", to_rivals="ties with"),
}
