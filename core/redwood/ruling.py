"""The ruling that Redwood's deciders fill in, and its result."""

from typing import TypedDict

from ...events.redwood.events import Grade
from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..rules.ruling import Ruling


class SideResult(TypedDict, total=False):
    """How a test ended for one side."""

    tn: int | None
    kept: int | None  # None if nothing was rolled
    grade: Grade
    success: bool
    at_cost: bool


class RedwoodResult(SideResult, total=False):
    """What a receipt's `result` may hold. Each command gives a few of these."""

    # Tests
    vs: SideResult
    winner: str | None
    by: str  # who rolled for a group
    exerted: int
    # Health
    damage: int
    healing: int
    rested: list[str]
    # Usage dice
    sides: int
    spent: bool
    # Skills
    marks: dict[str, dict[str, int]]
    rank: int


RedwoodRuling = Ruling[RedwoodState, RedwoodCharacter, RedwoodResult]
