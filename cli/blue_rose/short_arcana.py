"""Reading the name of an arcanum, and its further rolls, in a short line."""

import re
from collections.abc import Sequence

from ...core.blue_rose.arcana import lore
from ...core.rules import names
from ...events.blue_rose import commands as c
from ..framework.reading import Reading, Unclear, longest


def span(reading: Reading, words: Sequence[str]) -> int:
    if "--test" in reading.dashed or reading.actor is None:
        return len(words)
    if "--test" in map(reading.syntax.dashless, reading.line_words):
        count = reading.plain_words(words)
        *name, last = words[:count]
        if name and names.is_name(reading.state, last):
            message = f"That could be {' '.join(name)} aimed at {last}, or an arcanum called {' '.join(words[:count])}."
            raise Unclear(message, f"Type target={last}, or put quotes round the arcanum's name.")
        return count
    known = lore.known_names(reading.state, reading.actor)
    if count := longest(words, known):
        return count
    hint = "The first time, say how it is tested: test=WHAT tn=N fatigue-tn=N."
    count = next(
        (n for n in range(reading.plain_words(words), 0, -1) if names.candidates(" ".join(words[:n]), known)), 0
    )
    if not count:
        names.match(words[0], known, f"arcanum of {reading.actor.name}'s", hint)
    return count


def later_rolls(reading: Reading) -> list[str]:
    """The options for what the caster rolls after the test, in order."""
    state, caster, known = reading.state, reading.actor, c.Lore()
    for arcana in (lore.castable(state, caster), lore.known_names(state, caster)) if caster else ():
        if found := names.candidates(reading.values.get("arcanum", ""), arcana):
            known = lore.of(state, caster, found[0])
            break
    effect, typed = known.effect or c.Effect(), set(map(reading.syntax.dashless, reading.line_words)) | reading.dashed
    damage, heal = reading.values.get("damage", effect.damage), reading.values.get("heal", effect.heal)
    has = {
        "--damage-dice": _has_dice(damage) or ("--damage" in typed and "damage" not in reading.values),
        "--heal-dice": _has_dice(heal) or ("--heal" in typed and "heal" not in reading.values),
        "--fatigue-dice": known.fatigue_tn is not None or "--fatigue-tn" in typed,
        "--corruption-dice": (known.sorcery or "--sorcery" in typed) and "--no-sorcery" not in typed,
    }
    return [flag for flag, rolled in has.items() if rolled]


def _has_dice(amount: str) -> bool:
    return bool(re.search(r"(?i)d\d", amount))
