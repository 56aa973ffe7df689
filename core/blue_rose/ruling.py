"""The ruling that Blue Rose's deciders fill in, and its result."""

from typing import TypedDict

from ...events.base import Faces
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..rules.ruling import Ruling


class InitiativeResult(TypedDict):
    """One turn's initiative total."""

    name: str
    total: int


class BlueRoseResult(TypedDict, total=False):
    """What a receipt tells a program of a decision. Each command sets the keys that bear on it."""

    # Any test
    total: int
    tn: int | None
    success: bool | None
    outcome: int | None
    degree: int | None
    stunt_points: int
    winner: str | None
    dice: Faces
    rolled: bool
    # An advanced test
    progress: int
    threshold: int
    complete: bool
    # An arcanum
    outcomes: dict[str, int]
    fatigue_tn: int
    tired: bool
    corrupted: bool
    # A stunt
    stunt: str
    cost: int
    # Health, rest and Conviction
    damage: int
    healing: int
    rested: list[str]
    conviction: int
    # Action time
    initiative: list[InitiativeResult]
    order: list[str]
    round: int | None
    turn: str
    yet_to_act: list[str]


BlueRoseRuling = Ruling[BlueRoseState, BlueRoseCharacter, BlueRoseResult]
