"""Who acts in ARC's short lines."""

from collections.abc import Sequence

from ...core.rules import names
from ...events.arc import commands as c
from ..framework.reading import Grammar, Reading, latest_roller


class ArcGrammar(Grammar):
    def actor(self, reading: Reading, words: Sequence[str]) -> str | None:
        world = reading.state.world
        if reading.struct in (c.Choose, c.Upgrade):
            return _latest_checker(reading) if _lacks_only_who(reading, words) else None
        in_turn = reading.struct in (c.SkillCheck, c.Attack, c.UsePower, c.Advantage)
        who = world.conflict.turn if in_turn and world.conflict else None
        return reading.state.name_of(who) if who else None

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        if group == "xp" and words[-1].startswith("+"):
            return ["gain", *words]
        if group == "conflict" and len(words) > 1:
            return ["start", *words]
        return None


def _lacks_only_who(reading: Reading, words: Sequence[str]) -> bool:
    """Whether the words start with what comes after NAME, and not with a mistyped name."""
    choices = reading.slots[1].holds.choices
    return not callable(choices) and any(
        names.by_start(word, choices) for word in (reading.syntax.loose(words) or ())[:1]
    )


def _latest_checker(reading: Reading) -> str:
    """Of several who made the latest check, only those who tied have a choice to make."""
    world = reading.state.world
    latest = max(world.last_checks.values(), default=0)
    tied = {id: latest for id in world.open_ties if reading.struct is c.Choose and world.last_checks[id] == latest}
    return latest_roller(reading, tied or world.last_checks, "check")


GRAMMAR = ArcGrammar()
