"""The fold for the events of every game, one module for each subject."""

from ..fold import Fold
from . import campaign, characters, sessions

COMMON = Fold(campaign.FOLD, characters.FOLD, sessions.FOLD)
