"""The fold for an entry that stands, and does nothing."""

from ...events.common.causes import Lapsed, NobodyConcerned, Overtaken
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(Lapsed, NobodyConcerned, Overtaken)
def _nothing(state: AnyState, event: Lapsed | NobodyConcerned | Overtaken) -> None:
    """It stands in for the entry's events, and changes nothing."""
