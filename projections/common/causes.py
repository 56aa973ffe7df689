"""The fold for an entry that rests on a test, and does nothing."""

from ...events.common.causes import Lapsed, NobodyConcerned
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(Lapsed, NobodyConcerned)
def _nothing(state: AnyState, event: Lapsed | NobodyConcerned) -> None:
    """It stands in for the entry's events, and changes nothing."""
