"""The statistics and charts of Blue Rose."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...events.blue_rose import events as e
from ...events.entry import Check
from ..review.inputs import EntryRecord
from ..review.luck import at_least
from ..review.stats_profile import StatsProfile, damage_dealt
from ..state import AnyState, Sheet


class BlueRoseProfile(StatsProfile):
    dice = (3, 6)
    high_is_good = True
    charts = {
        "health": "Health",
        "fatigue": "Fatigue",
        "corruption": "Corruption",
        "conviction": "Conviction",
        "Intensity": "Intensity",
    }
    counters = {
        "stunt_points_earned": "SP won",
        "stunt_points_spent": "SP spent",
        "conviction_gained": "Conviction won",
        "conviction_spent": "Conviction spent",
        "damage_dealt": "Damage dealt",
        "damage_taken": "Damage taken",
    }
    counted = frozenset((e.Tested, e.StuntBought, e.ConvictionGained, e.ConvictionSpent, e.Damaged))
    favourites = "Favourite stunts"

    def rules_of(self, state: Any) -> object:
        return state.rules, state.definitions

    def sheet_inputs(self, state: Any, cast: Sequence[Any]) -> list[object]:
        world, name = state.world, state.name_of
        unloaded = world.encounter and world.encounter.unloaded
        effects: dict[str, list[object]] = {}
        for effect in world.effects:
            named = effect.target and name(effect.target), effect.clock and name(effect.clock)
            effects.setdefault(effect.who, []).append((effect, named))
        return [
            (
                window.points if (window := world.stunt_window(each.id)) else 0,
                effects.get(each.id),
                each.relationships and list(map(world.intensity_spent.get, each.relationships)),
                world.encounter.unloaded_by(each.id) if unloaded else (),
                each.state == "dying" and state.ticking(each),
                each.mount and state.characters.get(each.mount),
                each.rhy_bond and name(each.rhy_bond),
            )
            for each in cast
        ]

    def trials(self, entry: EntryRecord, check: Check, state: AnyState) -> Iterator[tuple[float, bool]]:
        """A reroll is a try of its own: it follows a bad roll, so counting only the better would skew the result."""
        if check.tn is None or check.total is None or _opposed(entry, check) or check.hopeless:
            return
        needed = check.tn - (check.total - sum(check.faces))
        for throw in self.throws(check):
            yield at_least(needed, *self.dice), sum(throw) >= needed

    def count(self, entry: EntryRecord) -> list[tuple[str, str, int]]:
        counts = damage_dealt(entry)
        for event in entry.events:
            if type(event) is e.Tested:
                if event.points:
                    counts.append((event.who, "stunt_points_earned", event.points))
            elif type(event) is e.StuntBought:
                counts.append((event.who, "stunt_points_spent", event.rolled))
                counts.append((event.who, "stunt_points_earned", event.refund))
            elif type(event) is e.Damaged:
                counts.append((event.who, "damage_taken", event.amount))
            elif type(event) is e.ConvictionGained:
                counts.append((event.who, "conviction_gained", 1))
            elif type(event) is e.ConvictionSpent:
                counts.append((event.who, "conviction_spent", 1))
        return counts

    def favoured(self, entry: EntryRecord) -> list[tuple[str, str]]:
        return [(event.who, event.stunt) for event in entry.events if type(event) is e.StuntBought]

    def bond(self, sheet: Sheet, other: str) -> str:
        return str(sheet["relationships"][other]["bond"])


def _opposed(entry: EntryRecord, check: Check) -> bool:
    """Such a test has no TN of its own: it is held against another roll."""
    for each in entry.checks:
        answers = check.target and (each.kind, each.who, each.target) == ("test", check.target, check.who)
        if answers or each.kind == "opposition":
            return True
    return bool(check.target and getattr(entry.command, "vs", None))


PROFILE = BlueRoseProfile()
