"""The wording for an entry that rests on a test, and does nothing."""

from ....events.base import Data
from ....events.common.causes import Lapsed, NobodyConcerned
from ...rules.game import Wording

WORDS: dict[type[Data], Wording] = {
    Lapsed: "this does not happen, since the test went otherwise",
    NobodyConcerned: "there are none, so nothing happens",
}
