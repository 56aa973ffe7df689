"""The wording for free rolls."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording

WORDS: dict[type[Data], Wording] = {c.Roll: ""}
