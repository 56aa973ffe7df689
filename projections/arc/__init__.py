"""ARC's state, and its fold."""

from ..fold import COMMON, Fold
from . import fold

FOLD = Fold(COMMON, fold.FOLD)
