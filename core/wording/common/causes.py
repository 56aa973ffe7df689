"""The wording for an entry whose cause has gone otherwise."""

from ....events.base import Data
from ....events.common.causes import Lapsed
from ...rules.game import Wording

WORDS: dict[type[Data], Wording] = {Lapsed: "this does not happen, since the test went otherwise"}
