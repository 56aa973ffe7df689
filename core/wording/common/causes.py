"""The wording for an entry that stands, and does nothing."""

from ....events.base import Data
from ....events.common.causes import Lapsed, NobodyConcerned, Overtaken
from ...rules.game import Wording

WORDS: dict[type[Data], Wording] = {
    Lapsed: "this does not happen, since the test went otherwise",
    NobodyConcerned: "there are none, so nothing happens",
    Overtaken: "this does nothing, since the other copy had moved on",
}
