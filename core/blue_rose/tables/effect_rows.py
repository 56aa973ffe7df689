"""A lasting effect as a row of data: the one mechanism behind actions and stunts."""

from typing import Literal

from msgspec import Struct

from ....events.blue_rose.events import EffectBegan
from ....events.blue_rose.kinds import Once, Tag, Until
from ..ruling import BlueRoseRuling

Whose = Literal["actor", "target"]


class EffectRow(Struct, frozen=True):
    """An `EffectBegan` with the characters left open: `on`, `clock` and `against` each say whose it is."""

    bonuses: dict[Tag, int]
    until: Until
    on: Whose = "actor"
    clock: Whose = "actor"
    against: Literal[Whose, ""] = ""
    waits: bool = False
    once: Once = ""
    offered: bool = False
    alone: bool = False
    text: str = ""


def grant(
    ruling: BlueRoseRuling,
    source: str,
    effect: EffectRow,
    actor: str,
    target: str | None,
    scale: int = 1,
    text: str = "",
) -> None:
    """Begin the effect that a row describes. With no target, one for the target goes to the actor."""
    whose = {"actor": actor, "target": target or actor, "": None}
    ruling.emit(
        EffectBegan(
            whose[effect.on] or actor,
            source,
            ruling.entry,
            effect.until,
            {tag: amount * scale for tag, amount in effect.bonuses.items()},
            whose[effect.clock] if "turn" in effect.until else None,
            waits=effect.waits,
            once=effect.once,
            offered=effect.offered,
            alone=effect.alone,
            target=target if effect.against == "target" else whose[effect.against],
            text=text or effect.text,
        )
    )
