"""The statistics of a campaign, as they are handed to a reader."""

from typing import Literal

from msgspec import Struct

from .luck import Luck

DiceOrigin = Literal["typed", "rolled"]


class Odds(Struct, frozen=True):
    """The throws at a known TN: how many passed unaided, and how many fair dice would."""

    tries: int
    passed: int
    expected: float


class Summary(Struct, frozen=True):
    """The totals of one character, player or session, or of the party. `judged` tests had a result."""

    tests: int
    judged: int
    successes: int
    success_rate: float | None
    called_out: int
    odds: Odds
    counts: dict[str, int]
    favourites: dict[str, int]
    dice: dict[DiceOrigin, Luck]


class Attendance(Struct, frozen=True):
    """The heroes who came to a session, and those who were away for all of it."""

    came: list[str]
    away: list[str]


class Statistics(Struct, frozen=True):
    """The summaries of a stretch of the story.

    `party` and `sessions` count the player characters, or the one character that was asked for.
    """

    characters: dict[str, Summary]
    kinds: dict[str, str]  # of those characters
    players: dict[str, Summary]
    sessions: dict[int, Summary]  # 0 is between sessions
    party: Summary
    attendance: dict[int, Attendance]  # by session
    throw: tuple[int, int]  # the game's dice for a test: how many, of how many sides
    high_is_good: bool
    count_titles: dict[str, str]
    favourites_title: str
