"""The fold for the events of every game, one module for each subject."""

from ..fold import Fold
from . import campaign, causes, characters, days, items, notes, sessions

COMMON = Fold(campaign.FOLD, causes.FOLD, characters.FOLD, days.FOLD, items.FOLD, notes.FOLD, sessions.FOLD)
