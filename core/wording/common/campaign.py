"""The wording for the campaign's beginning and its house rules."""

from ....events import common as c
from ....events.base import Data
from ...rules.game import Wording

WORDS: dict[type[Data], Wording] = {
    c.Begin: "The campaign begins: {name}",
    c.SetRule: "House rule {name} is now {value}",
    c.CampaignBegan: "the campaign begins",
    c.RuleChanged: "{name} becomes {value}",
}
