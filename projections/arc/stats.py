"""The statistics and charts of ARC."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.base import is_plural
from ...events.entry import Check
from ..review.inputs import EntryRecord
from ..review.luck import at_most
from ..review.stats_profile import StatsProfile, damage_dealt
from ..state import AnyState, Sheet
from .state import BOND


class ArcProfile(StatsProfile):
    dice = (1, 6)
    high_is_good = False
    charts = {"blood": "Blood", "guts": "Guts", "xp": "XP", BOND.removesuffix(" with "): "Bonds, in minor levels"}
    counters = {
        "flawless": "Flawless results",
        "ties": "Tied results",
        "upgrades": "Upgrades bought",
        "xp_gained": "XP earned",
        "damage_dealt": "Damage dealt",
        "damage_taken": "Damage taken",
    }
    counted = frozenset((e.Checked, e.Sacrificed, e.XpGained, e.Damaged))
    favourites = "Favourite skills"

    def sheet_inputs(self, state: Any, cast: Sequence[Any]) -> list[object]:
        ties, favoured = state.world.open_ties, [each.target for each in state.world.advantages]
        return [(each.id in ties, favoured.count(each.id), list(map(state.other, each.bonds))) for each in cast]

    def trials(self, entry: EntryRecord, check: Check, state: AnyState) -> Iterator[tuple[float, bool]]:
        """What the die alone gave, before any upgrade. A tie is no pass, and each reroll is a try of its own."""
        if check.tn is None:
            return
        ranked = any(each.kind == "skill" for each in check.modifiers)
        first_tn = check.tn - sum(each.amount for each in check.modifiers if each.kind == "reroll")
        for run, tn in ((check.dropped, first_tn), (check.faces, check.tn)):
            faces = iter(run)
            for face in faces:
                flawless = ranked and face == 1 and next(faces, 0) == 1
                yield at_most(tn - 1, 1, 6) or ranked / 36, face < tn or flawless

    def count(self, entry: EntryRecord) -> Iterator[tuple[str, str, int]]:
        yield from damage_dealt(entry)
        for event in entry.events:
            match event:
                case e.Checked(grade="flawless" | "tie"):
                    yield event.who, "ties" if event.grade == "tie" else "flawless", 1
                case e.Sacrificed() if isinstance(entry.command, c.Upgrade):
                    yield event.who, "upgrades", 1
                case e.XpGained():
                    yield event.who, "xp_gained", event.amount
                case e.Damaged():
                    yield event.who, "damage_taken", event.amount

    def favoured(self, entry: EntryRecord) -> list[tuple[str, str]]:
        command = entry.command
        if not isinstance(command, c.SkillCheck | c.Attack):
            return []
        rollers = [each.who or "" for each in entry.checks if each.kind == "test"]
        skill = command.skill.capitalize()
        return [(who, skill) for who in dict.fromkeys(rollers if is_plural(command.who) else [command.who])]

    def bond(self, sheet: Sheet, other: str) -> str:
        return "{major} major, {minor} minor".format_map(sheet["bonds"][other])


PROFILE = ArcProfile()
