"""The fold for the events of every game, one module for each subject."""

from ..fold import Fold
from . import campaign, characters, days, items, notes, sessions

COMMON = Fold(campaign.FOLD, characters.FOLD, days.FOLD, items.FOLD, notes.FOLD, sessions.FOLD)
