"""A lasting effect as a row of data: the one mechanism behind actions and stunts."""

from msgspec import Struct

from ...events.blue_rose.events import EffectBegan
from .sheet import Rose


class Boon(Struct, frozen=True):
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
    ruling: Rose, source: str, boon: Boon, actor: str, target: str | None, scale: int = 1, text: str = ""
) -> None:
    """With no target, a boon for the target goes to the actor."""
    whose = {"actor": actor, "target": target or actor, "": None}
    ruling.emit(
        EffectBegan(
            whose[boon.on] or actor,
            source,
            ruling.entry,
            boon.until,
            {tag: amount * scale for tag, amount in boon.bonuses.items()},
            whose[boon.clock] if "turn" in boon.until else None,
            waits=boon.waits,
            once=boon.once,
            offered=boon.offered,
            alone=boon.alone,
            target=target if boon.against == "target" else whose[boon.against],
            text=text or boon.text,
        )
    )
