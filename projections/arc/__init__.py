"""ARC's state, and its fold."""

from ..fold import COMMON, Fold
from . import health, scenes

FOLD = Fold(COMMON, health.FOLD, scenes.FOLD)
