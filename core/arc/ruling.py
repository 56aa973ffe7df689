"""The ruling that ARC's deciders fill in, and its result."""

from typing import TypedDict

from ...events.arc.events import Choice, Grade
from ...projections.arc.character import ArcCharacter, ArcCharacterState
from ...projections.arc.state import ArcState
from ..rules.ruling import Ruling


class ArcResult(TypedDict, total=False):
    """What a receipt's `result` may hold. Each command gives a few of these."""

    # Checks
    tn: int | None
    roll: int | None
    grade: Grade
    success: bool | None  # None for a tie that is not settled
    choice: Choice | None
    bonus: int
    # Health
    damage: int
    healing: int
    rested: list[str]
    consequence: int | None
    state: ArcCharacterState
    # Growth
    levels: int
    cost: int
    score: int
    uses: int
    # Conflicts
    order: list[str]
    round: int
    turn: str | None
    # Doom
    moments: int
    lost: int
    doom: bool


ArcRuling = Ruling[ArcState, ArcCharacter, ArcResult]
