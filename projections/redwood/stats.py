"""The statistics and charts of Redwood."""

from collections.abc import Iterator

from ...events.base import is_plural
from ...events.entry import Check
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ..review.inputs import EntryRecord
from ..review.luck import at_most
from ..review.stats_profile import StatsProfile, damage_dealt
from ..state import AnyState

SIDES = 20
_CRITICALS = {"critical-success": "critical_successes", "critical-failure": "critical_failures"}


class RedwoodProfile(StatsProfile):
    dice = (1, SIDES)
    high_is_good = False
    charts = {"hp": "HP", "stress": "Stress"}
    counters = {
        "critical_successes": "Critical successes",
        "critical_failures": "Critical failures",
        "marks": "Skill marks",
        "stress_taken": "Stress taken",
        "damage_dealt": "Damage dealt",
        "damage_taken": "Damage taken",
    }
    counted = frozenset((e.Tested, e.Marked, e.Exerted, e.Damaged))
    favourites = "Favourite skills"

    def trials(self, entry: EntryRecord, check: Check, state: AnyState) -> Iterator[tuple[float, bool]]:
        """What the dice alone gave, with any advantage. A reroll is a try of its own, and a cost buys no pass."""
        if check.tn is None or not check.faces:
            return
        drained = "drained" in state.characters[check.who or ""].conditions
        best = min(check.tn, (state.number("drained-from") if drained else SIDES) - 1)
        one, count, faces = at_most(best, *self.dice), _dice_thrown(entry, check), check.dropped + check.faces
        for at in range(0, len(faces), count):
            passes = [face <= best for face in faces[at : at + count]]
            yield (one**count, all(passes)) if check.edge < 0 else (1 - (1 - one) ** count, any(passes))

    def count(self, entry: EntryRecord) -> Iterator[tuple[str, str, int]]:
        yield from damage_dealt(entry)
        for event in entry.events:
            match event:
                case e.Tested() if event.grade in _CRITICALS:
                    yield event.who, _CRITICALS[event.grade], 1
                case e.Marked():
                    yield event.who, "marks", 1
                case e.Exerted():
                    yield event.who, "stress_taken", event.amount
                case e.Damaged():
                    yield event.who, "damage_taken", event.amount

    def favoured(self, entry: EntryRecord) -> list[tuple[str, str]]:
        command = entry.command
        skilled = isinstance(command, c.Testing) and command.skill and entry.checks
        checks = entry.checks if is_plural(getattr(command, "who", None) or "") else entry.checks[:1]
        rollers = dict.fromkeys(each.who or "" for each in checks)
        return [(who, getattr(command, "skill", "")) for who in rollers] if skilled else []


def _dice_thrown(entry: EntryRecord, check: Check) -> int:
    """How many d20s one throw took. The faces of a test that was rerolled are those of several throws."""
    faces = check.dropped + check.faces
    if not check.edge:
        return 1
    last = (each.faces for each in entry.dice if sorted(each.faces) == sorted(faces[-len(each.faces) :]))
    return max(map(len, last), default=len(faces))


PROFILE = RedwoodProfile()
