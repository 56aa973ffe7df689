"""The fold for the campaign's beginning and its house rules."""

from ...events import common as c
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.CampaignBegan)
def _campaign_began(state: AnyState, event: c.CampaignBegan) -> None:
    state.name = event.name
    state.rules.update(event.rules)


@FOLD.on(c.RuleChanged)
def _rule_changed(state: AnyState, event: c.RuleChanged) -> None:
    state.rules[event.name] = event.value
