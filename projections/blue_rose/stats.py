"""The statistics, charts and turning points of Blue Rose."""

from collections.abc import Iterator
from typing import Any

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Check
from ..review.inputs import EntryRecord, Wording
from ..review.luck import at_least
from ..review.stats_profile import StatsProfile, damage_dealt
from ..state import AnyState, Sheet

BIG_STUNT = 4  # points
_TURNING_POINTS = (
    c.SpendConviction, c.GainConviction, c.Embrace, c.Renounce, c.FormRelationship, c.DeepenRelationship,
    c.WeakenRelationship, c.RewriteBond, c.EndRelationship,
)  # fmt: skip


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

    def sheet_inputs(self, state: Any, character: Any) -> object:
        world, id, name = state.world, character.id, state.name_of
        window, encounter = world.stunt_window(id), world.encounter
        effects = world.effects and [each for each in world.effects if each.who == id]
        return (
            window.points if window else 0,
            effects and [(each, name(each.target or ""), name(each.clock or "")) for each in effects],
            character.relationships and list(map(world.intensity_spent.get, character.relationships)),
            encounter.unloaded_by(id) if encounter and encounter.unloaded else (),
            character.state == "dying" and state.ticking(character),
            character.mount and state.characters.get(character.mount),
            character.rhy_bond and name(character.rhy_bond),
        )

    def trials(self, entry: EntryRecord, check: Check, state: AnyState) -> Iterator[tuple[float, bool]]:
        """A reroll is a try of its own: it follows a bad roll, so counting only the better would skew the result."""
        if check.tn is None or check.total is None or _opposed(entry, check) or check.hopeless:
            return
        needed = check.tn - (check.total - sum(check.faces))
        for throw in self.throws(check):
            yield at_least(needed, *self.dice), sum(throw) >= needed

    def count(self, entry: EntryRecord) -> Iterator[tuple[str, str, int]]:
        yield from damage_dealt(entry)
        for event in entry.events:
            if type(event) not in self.counted:
                continue
            match event:
                case e.Tested(points=points) if points:
                    yield event.who, "stunt_points_earned", points
                case e.StuntBought():
                    yield event.who, "stunt_points_spent", event.rolled
                    yield event.who, "stunt_points_earned", event.refund
                case e.ConvictionGained():
                    yield event.who, "conviction_gained", 1
                case e.ConvictionSpent():
                    yield event.who, "conviction_spent", 1
                case e.Damaged():
                    yield event.who, "damage_taken", event.amount

    def favoured(self, entry: EntryRecord) -> list[tuple[str, str]]:
        return [(event.who, event.stunt) for event in entry.events if type(event) is e.StuntBought]

    def turning_points(self, entry: EntryRecord, wording: Wording) -> Iterator[str]:
        big = any(type(event) is e.StuntBought and event.points >= BIG_STUNT for event in entry.events)
        if big or isinstance(entry.command, _TURNING_POINTS):
            yield wording.command(entry)
        yield from (f"{each.what}: done" for each in entry.checks if each.done)
        for event in entry.events:
            if type(event) is e.CorruptionGained:
                yield wording.event(entry, event)

    def level(self, character: Any) -> int:
        return int(character.level)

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
