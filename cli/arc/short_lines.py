"""Who acts in ARC's short lines."""

from collections.abc import Sequence

from ...core import Refusal
from ...core.rules import names
from ...events.arc import commands as c
from ..framework.reading import Grammar, Reading, latest_roller


class ArcGrammar(Grammar):
    def actor(self, reading: Reading, words: Sequence[str]) -> str | None:
        if reading.struct in (c.Choose, c.Upgrade):
            return _latest_checker(reading) if _lacks_only_who(reading, words) else None
        return _next_to_act(reading) if reading.struct in (c.SkillCheck, c.Attack, c.UsePower, c.Advantage) else None

    def subcommand(self, group: str, words: list[str]) -> list[str] | None:
        if group == "xp" and words[-1].startswith("+"):
            return ["gain", *words]
        if group == "conflict" and len(words) > 1:
            return ["start", *words]
        return None


def _next_to_act(reading: Reading) -> str | None:
    """Whose turn it is; of a group, the first member who has not done that. A spell and its check go together."""
    state, conflict = reading.state, reading.state.world.conflict
    members = [state.characters[id] for id in state.sharing_the_turn()]
    if not (members and members[0].group):
        return members[0].name if members else None
    acted = conflict.checked + conflict.cast if reading.struct is c.UsePower else conflict.checked
    if ready := [each for each in members if each.state == "standing" and each.id not in acted]:
        return str(ready[0].name)
    raise Refusal(f"No {members[0].group} can still do that this turn.", "Type `rosebook next`, or say who acts.")


def _lacks_only_who(reading: Reading, words: Sequence[str]) -> bool:
    """Whether the words start with what comes after NAME, and not with a mistyped name."""
    choices = reading.slots[1].holds.choices
    return not callable(choices) and any(
        names.by_start(word, choices) for word in (reading.syntax.loose(words) or ())[:1]
    )


def _latest_checker(reading: Reading) -> str:
    """Only those who tied have a choice to make."""
    world = reading.state.world
    tied = {tie.who: tie.entry for tie in world.ties() if reading.struct is c.Choose}
    return latest_roller(reading, tied or world.last_checks, "check")


GRAMMAR = ArcGrammar()
