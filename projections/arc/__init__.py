"""ARC's state, and its fold."""

from ..fold import COMMON, Fold
from . import scenes, vitals

FOLD = Fold(COMMON, vitals.FOLD, scenes.FOLD)
