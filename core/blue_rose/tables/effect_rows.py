"""A lasting effect as a row of data: the one mechanism behind actions and stunts."""

from msgspec import Struct

from ....events.blue_rose.events import EffectBegan
from ..sheet_keys import BlueRoseRuling


class EffectRow(Struct, frozen=True):
    """`on`, `clock` and `against` each say whose: the actor's or the target's. See `EffectBegan`."""

    bonuses: dict[str, int]
    until: str
    on: str = "actor"
    clock: str = "actor"
    against: str = ""
    waits: bool = False
    once: str = ""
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
    """With no target, a boon for the target goes to the actor."""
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
