"""The type of a ruling in Redwood."""

from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..rules.ruling import Ruling

RedwoodRuling = Ruling[RedwoodState, RedwoodCharacter]
