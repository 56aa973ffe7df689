"""An effect or a posture in words, as both a sheet and an entry give it."""

from collections.abc import Callable

from ...events.blue_rose.events import EffectBegan
from ...events.blue_rose.kinds import Posture, Tag, Until

# What a bonus applies to. A tag that is not here is a mark with no amount, such as `firm`.
BONUSES: dict[Tag, str] = {
    "test": "on tests",
    "action": "on an action",
    "attack": "on attacks",
    "arcana": "on arcana",
    "opposed": "on opposed tests",
    "initiative": "on initiative",
    "damage": "damage",
    "defense": "Defense",
    "flying": "Flying Speed",
    "major": "action",
    "minor": "minor action",
}
_UNTIL: dict[Until, str] = {
    "turn": "until {clock} next turn",
    "next-turn": "until {clock} next turn ends",
    "this-turn": "this turn",
    "round": "this round",
    "scene": "for the scene",
    "encounter": "for the encounter",
    "session": "for the session",
}
_ONCE: dict[Tag, str] = {
    "test": "on one test",
    "action": "on the next action",
    "attack": "on an attack, if that comes next",
}
POSTURES: dict[Posture, str] = {"foot": "on foot", "passenger": "a passenger", "high": "flying high"}

Namer = Callable[[str], str | None]


def effect_text(effect: EffectBegan, name: Namer) -> str:
    """An effect as a sheet lists it: `Defensive Stance: +2 Defense until their next turn`."""
    promise = f" “{effect.text}”" if effect.offered and effect.text else ""
    return f"{effect.source}: {effect_terms(effect, name)}{promise}"


def effect_terms(effect: EffectBegan, name: Namer) -> str:
    """What an effect does, and for how long."""
    amounts = []
    for tag, amount in effect.bonuses.items():
        if tag in BONUSES:
            amounts.append(f"{amount:+} {_ONCE[tag] if effect.once and tag in _ONCE else BONUSES[tag]}")
    against = f"against {name(effect.target) or 'someone'}" if effect.target else ""
    offer = "(on offer)" if effect.offered else ""
    return " ".join(filter(None, (", ".join(amounts) or effect.text, against, _duration(effect, name), offer)))


def _duration(effect: EffectBegan, name: Namer) -> str:
    if effect.turns > 1:
        return f"for {effect.turns} rounds"
    if effect.once == "action" or (effect.once and effect.until == "session"):
        return ""
    clock = "their" if effect.clock in (None, effect.who) else f"{name(effect.clock or '') or 'someone'}'s"
    return f"on {clock} next turn" if effect.waits else _UNTIL[effect.until].replace("{clock}", clock)
