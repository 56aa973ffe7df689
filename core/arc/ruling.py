"""The type of a ruling in ARC."""

from ...projections.arc.character import ArcCharacter
from ...projections.arc.state import ArcState
from ..rules.ruling import Ruling

ArcRuling = Ruling[ArcState, ArcCharacter]
