"""ARC's state, and its fold."""

from ..common import COMMON
from ..fold import Fold
from . import fold

FOLD = Fold(COMMON, fold.FOLD)
