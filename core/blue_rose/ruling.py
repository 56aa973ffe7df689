"""The ruling that Blue Rose's deciders fill in."""

from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..rules.ruling import Ruling

BlueRoseRuling = Ruling[BlueRoseState, BlueRoseCharacter]
