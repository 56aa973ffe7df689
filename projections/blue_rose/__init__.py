"""Blue Rose's state, and its fold."""

from ..fold import COMMON, Fold
from . import action_time, arcana, effects, relationships, vitals

FOLD = Fold(COMMON, vitals.FOLD, relationships.FOLD, effects.FOLD, action_time.FOLD, arcana.FOLD)
