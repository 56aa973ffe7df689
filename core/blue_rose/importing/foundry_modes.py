"""Which game mode an actor from Foundry was played in. It has figures for each, and only its world knew which count."""

from typing import NamedTuple

from .foundry_documents import Document

_BLUE_ROSE = "none"
_UNTOUCHED_HEALTH = {_BLUE_ROSE: 10, "pulp": 20, "gritty": 15, "cinematic": 25}  # the likeliest mode first


class Mode(NamedTuple):
    """A mode's maximum Health, and what it adds to Defense. The actor's own stored figures have no name."""

    name: str
    health: int
    defense: int


def played_mode(system: Document, more_health: int) -> tuple[Mode, bool]:
    """The likeliest mode, and whether another with other figures fits too. `more_health` is what modifiers add."""
    now, selected = (system.number("health.value") or 0) - more_health, system.text("gameMode.selected")
    specs = {name: Document(system.at(f"gameMode.specs.{name}")) for name in _UNTOUCHED_HEALTH}
    modes = [
        Mode(name, _UNTOUCHED_HEALTH[name] if health is None else health, spec.number("defense") or 0)
        for name, spec in specs.items()
        if (health := spec.number("health")) is not None or spec.number("defense")
    ]
    likely = [mode for mode in modes if mode.defense or mode.health != _UNTOUCHED_HEALTH[mode.name]]
    if len(likely) > 1:  # all were filled in, and one may have got its usual figures by chance
        likely += [mode for mode in modes if (mode.name, mode.health) == (selected, now)]
    elif not likely:
        stored = system.number("health.set")
        own = Mode("", max(stored or 0, now), system.number("defense.gameModeBonus") or 0)
        likely = [own] if stored == own.health == 0 else [*modes, own]
    fitting = [mode for mode in likely if mode.health >= now] or likely
    best = max(fitting, key=lambda mode: (mode.health == now > 0, mode.name == _BLUE_ROSE, mode.name in ("", selected)))
    return best, bool(best.name) and any(mode[1:] != best[1:] for mode in fitting)
