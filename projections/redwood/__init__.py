"""Redwood's state, and its fold."""

from ..fold import COMMON, Fold
from . import play

FOLD = Fold(COMMON, play.FOLD)
