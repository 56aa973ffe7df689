"""Every action, as a row."""

from typing import Literal, get_args

from msgspec import Struct

from ....events.blue_rose.kinds import Cost, Posture
from .effect_rows import EffectRow

ADJACENT = 2  # yards
GROUND: tuple[Posture, ...] = ("foot", "prone", "mounted", "driving", "passenger")
UPRIGHT: tuple[Posture, ...] = ("foot", "mounted", "driving")
CARRIED: tuple[Posture, ...] = ("mounted", "driving", "passenger")
HELD, ANY_ACTION = "{} held ready", "an action"  # the text of a prepared action's effect
AIR: tuple[Posture, ...] = ("flying", "circling", "high")

# How far an action's --range may be. `half`, `speed` and `double` are shares of Speed.
Reach = Literal["adjacent", "voice", "half", "speed", "double", "flight"]
Style = Literal["", "charge", "all-out", "dive", "coup-de-grace"]


class Action(Struct, frozen=True):
    """One row of the action table."""

    name: str
    cost: Literal[Cost, ""]  # empty if it varies
    effects: tuple[EffectRow, ...] = ()
    targeted: Literal["", "needed", "allowed"] = ""
    first: bool = False  # it cannot follow a major action
    reach: Literal[Reach, ""] = ""
    postures: tuple[Posture, ...] = ()  # those that it can be taken from; any, if none
    posture: Literal[Posture, ""] = ""  # the one that it leaves the actor in
    flight: bool = False  # a flier takes exactly one of these each turn
    style: Style | None = None  # it is an attack, of this style
    # What more it takes than a row can say.
    does: Literal["", "first aid", "guard", "prepare", "press", "ready", "wake", "reload"] = ""


ACTIONS = {
    action.name: action
    for action in (
        Action(
            "Aid Ally",
            "major",
            (EffectRow({"test": 2}, "turn", on="target", once="test"), EffectRow({"minor": 1}, "turn", on="target")),
            targeted="needed",
            reach="voice",
        ),
        Action("All-Out Attack", "major", (EffectRow({"defense": -1}, "turn"),), targeted="needed", style="all-out"),
        Action("Charge", "major", targeted="needed", postures=UPRIGHT, style="charge"),
        Action(
            "Defend", "major", (EffectRow({"defense": 2}, "turn", on="target"),), targeted="allowed", reach="adjacent"
        ),
        Action("Heal", "major", targeted="needed", reach="adjacent", does="first aid"),
        Action("Melee Attack", "major", targeted="needed", style=""),
        Action("Ranged Attack", "major", targeted="needed", style=""),
        Action("Run", "major", reach="double", postures=UPRIGHT),
        Action(
            "Dive",
            "major",
            targeted="needed",
            postures=("circling", "high"),
            posture="flying",
            flight=True,
            style="dive",
        ),
        Action("Fly High", "major", reach="flight", postures=("circling",), posture="high", flight=True),
        Action("Coup de Grace", "major", targeted="needed", style="coup-de-grace"),
        Action("Activate", "minor"),
        Action("Aim", "minor", (EffectRow({"attack": 1}, "encounter", once="action"),)),
        Action("Guard Up", "minor", (EffectRow({"defense": 1, "test": -1}, "round"),), first=True, does="guard"),
        Action("Maintain", "minor"),
        Action("Move", "minor", reach="speed", postures=GROUND),
        Action("Stand Up", "minor", reach="half", postures=("prone",), posture="foot"),
        Action("Go Prone", "minor", reach="half", postures=("foot",), posture="prone"),
        Action("Mount", "minor", targeted="allowed", reach="half", postures=("foot",), posture="mounted"),
        Action("Drive", "minor", targeted="allowed", reach="half", postures=("foot", "passenger"), posture="driving"),
        Action("Board", "minor", targeted="allowed", reach="half", postures=("foot", "driving"), posture="passenger"),
        Action("Dismount", "minor", reach="half", postures=CARRIED, posture="foot"),
        Action("Prepare", "minor", (EffectRow({"prepared": 1}, "turn", once="prepared"),), first=True, does="prepare"),
        Action(
            "Press the Attack",
            "minor",
            (EffectRow({"pursuit": 1}, "turn", against="target", text="a free Move in pursuit"),),
            targeted="needed",
            does="press",
        ),
        Action("Ready", "minor", does="ready"),
        Action("Stand Firm", "minor", (EffectRow({"firm": 1}, "turn", text="resists being moved"),)),
        Action("Wake", "minor", targeted="needed", reach="adjacent", does="wake"),
        Action("Circle", "minor", reach="flight", postures=AIR, posture="circling", flight=True),
        Action("Fly", "minor", reach="flight", postures=("foot", *AIR), posture="flying", flight=True),
        Action("Land", "free", postures=("flying",), posture="foot"),
        Action("Concentrate", ""),
        Action("Reload", "", does="reload"),
        Action("Major", "major"),
        Action("Minor", "minor"),
        Action("Free", "free"),
    )
}
ALIASES = {"attack": "Melee Attack", "stand": "Stand Up", "prone": "Go Prone", "first aid": "Heal", "talk": "Free"}
STYLES: dict[str, Action] = {action.style: action for action in ACTIONS.values() if action.style}
FLIGHTS = {action.name for action in ACTIONS.values() if action.flight}
COSTS: dict[str, Cost] = {cost: cost for cost in get_args(Cost)}
