"""Who acts in ARC's short lines."""

from collections.abc import Sequence

from ...events.arc import commands as c
from ..framework.reading import Grammar, Reading


class ArcGrammar(Grammar):
    def actor(self, reading: Reading, words: Sequence[str]) -> str | None:
        world, who = reading.state.world, None
        if reading.struct in (c.SkillCheck, c.Attack, c.UsePower, c.Advantage):
            who = world.conflict.turn if world.conflict else None
        elif reading.struct in (c.Choose, c.Upgrade):
            latest = max(world.last_checks.values(), default=0)
            checkers = [id for id, entry in world.last_checks.items() if entry == latest]
            who = checkers[0] if len(checkers) == 1 else None
        return reading.state.name_of(who) if who else None

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        if group == "xp" and words[-1].startswith("+"):
            return ["gain", *words]
        if group == "conflict" and len(words) > 1:
            return ["start", *words]
        return None


GRAMMAR = ArcGrammar()
