"""Blue Rose's state, and its fold."""

from ..common import COMMON
from ..fold import Fold
from . import arcana, effects, encounters, health, relationships

FOLD = Fold(COMMON, health.FOLD, relationships.FOLD, effects.FOLD, encounters.FOLD, arcana.FOLD)
