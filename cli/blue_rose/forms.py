"""What the live table calls Blue Rose's commands, and which it keeps at hand."""

from typing import Any

from ...core.prose import counted
from ...projections.blue_rose.character import ABILITIES
from ...projections.blue_rose.sheets import BlueRoseSheet
from ..serve.forms.catalog import Fight, GameForms
from . import paper


def _toolbar(status: dict[str, Any]) -> list[str]:
    if status["round"]:
        return ["damage", "heal", "call", "test", "encounter join", "encounter end"]
    return ["call", "test", "encounter start", "damage", "heal", "rest"]


def _lists(sheet: BlueRoseSheet) -> dict[str, list[tuple[str, str, str]]]:
    bonds = [
        (other, f"Intensity {each['intensity']}, {counted(each['points'], 'point')} left", each["bond"])
        for other, each in sheet["relationships"].items()
    ]
    return {"Bonds": bonds, **paper.lists(sheet)}


FORMS = GameForms(
    labels={
        "paste": "Paste a stat block", "next": "Pass the turn to",
        "abandon": "Abandon an advanced test", "act": "Take an action",
        "cast": "Any arcanum", "attack": "Any attack", "encounter start": "Start encounter",
        "encounter end": "End encounter", "encounter join": "Join encounter", "encounter leave": "Leave encounter",
        "encounter move": "Change the order", "conviction spend": "Spend Conviction",
        "conviction gain": "Gain Conviction", "fatigue add": "Add fatigue", "corruption add": "Add corruption",
        "corruption resist": "Resist Fate", "corruption embrace": "Embrace corruption",
        "corruption renounce": "Renounce corruption", "relationship form": "Form a relationship",
        "relationship deepen": "Deepen a relationship", "relationship weaken": "Weaken a relationship",
        "relationship end": "End a relationship", "relationship rewrite": "Rewrite a Bond",
    },
    toolbar=_toolbar,
    on_a_card=("damage", "heal"),
    fight=Fight("encounter start", "encounter join", "next"),
    prominent=("tn", "before", "bond", "reason", "weapon", "targets", "intensity", "penetrating", "test"),
    seldom_keys=(
        "fatigue", "corruption", "redemption", "embraced", "conviction", "flying", "armor_penalty", "stunts",
        "improved_focuses", "rhy_bond", "calling", "destiny", "fate",
    ),
    short_keys=("class",),
    gains=("health", *ABILITIES, "focuses", "talents", "arcana", "stunts"),
    lists=_lists,
)  # fmt: skip
