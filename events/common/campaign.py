"""The commands and events for the campaign's beginning and its house rules."""

from ..base import Event, Name, Number, Spoken


class Begin(Spoken, frozen=True, tag="new"):
    system: Name
    name: Name


class SetRule(Spoken, frozen=True, tag="rule"):
    name: Name
    value: Number | Name


class CampaignBegan(Event, frozen=True, tag="campaign-began"):
    name: str
    rules: dict[str, int | str]


class RuleChanged(Event, frozen=True, tag="rule-changed"):
    name: str
    value: int | str
