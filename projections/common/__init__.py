"""The fold for the events of every game, one module for each subject."""

from ..fold import Fold
from . import calls, campaign, causes, characters, days, items, notes, preparation, sessions, subjects

COMMON = Fold(
    calls.FOLD, campaign.FOLD, causes.FOLD, characters.FOLD, days.FOLD, items.FOLD, notes.FOLD, preparation.FOLD,
    sessions.FOLD, subjects.FOLD,
)  # fmt: skip
