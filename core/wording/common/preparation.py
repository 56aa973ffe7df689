"""The wording for the bestiary and for prepared scenes."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording

_USED = {
    "scene": "{} is played",
    "foes": "The foes of {} come on",
    "loot": "The loot of {} is taken",
    "drop": "{} is dropped",
}

WORDS: dict[type[Data], Wording] = {
    c.UsePrepared: lambda x, name: _USED[x.part].format(x.title),
    c.PreparedUsed: lambda x, name: _USED[x.part].format(x.title),
    c.NpcDefined: "{name} is in the bestiary",
    c.ScenePrepared: "{name} is prepared",
}
