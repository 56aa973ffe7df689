"""Blue Rose's state, and its fold."""

from ..fold import COMMON, Fold
from . import arcana, effects, encounters, health, relationships

FOLD = Fold(COMMON, health.FOLD, relationships.FOLD, effects.FOLD, encounters.FOLD, arcana.FOLD)
