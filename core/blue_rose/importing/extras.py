"""The arcana and relationships that an imported character brings, as events of the entry that adds them."""

import msgspec

from ....events.base import Value
from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.common.characters import Extra
from ....projections.blue_rose.character import MOST_INTENSITY
from ...errors import Refusal
from ...rules import dice_notation, names, sheet_keys
from ...rules.ruling import AnyRuling

_EFFECT = ("vs", "damage", "heal", "penetrating")


def furnish(ruling: AnyRuling, who: str, extras: tuple[Extra, ...]) -> None:
    distinct = {(extra.kind, names.plain(extra.name)): extra for extra in extras}
    for index, extra in enumerate(distinct.values(), 1):
        name, keys = names.new_name(extra.name), extra.keys
        if names.match(extra.kind, ("arcanum", "relationship"), "kind of extra") == "arcanum":
            ruling.emit(e.ArcanumLearned(who, name, _lore(name, keys)))
        else:
            intensity = sheet_keys.whole(str(keys.get("intensity", 1)), 1, MOST_INTENSITY)
            id = f"{who}~{ruling.entry}.{index}"
            ruling.emit(e.RelationshipFormed(who, id, name, intensity, str(keys.get("bond", ""))))


def _lore(name: str, keys: dict[str, Value]) -> c.Lore:
    effect = {key: value for key, value in keys.items() if key in _EFFECT}
    for amount in effect.keys() & {"damage", "heal"}:
        dice_notation.parse(str(effect[amount]))
    try:
        return msgspec.convert({key: keys[key] for key in keys if key not in effect} | {"effect": effect}, c.Lore)
    except msgspec.ValidationError as error:
        raise Refusal(f"The arcanum {name} cannot be kept: {error}.", "Mend its figures.") from None
