"""The fold for an entry whose cause has gone otherwise."""

from ...events.common.causes import Lapsed
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(Lapsed)
def _lapsed(state: AnyState, event: Lapsed) -> None:
    """It stands in for the entry's events, and changes nothing."""
