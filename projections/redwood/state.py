"""The state of a Redwood campaign."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ...events.base import Event, Value
from ...events.redwood import events as e
from ..state import Sheet, State, Tracks, clamp
from .conditions import CONDITIONS, parts
from .hero import ATTRIBUTES, Hero, skill_parts

MARKS = "marks with "
RANK = "rank in "
USAGE_DICE = (0, 4, 6, 8, 10, 12, 20)


class Usage(Struct, omit_defaults=True, gc=False):
    name: str
    sides: int  # 0 when spent
    removed: bool = False


class World(Struct, omit_defaults=True, gc=False):
    last_tests: dict[str, e.Tested] = {}  # in this scene
    usage: dict[str, Usage] = {}

    def in_use(self) -> dict[str, Usage]:
        return {id: die for id, die in self.usage.items() if not die.removed}


class RedwoodState(State[Hero, World]):
    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> Hero:
        hero = Hero(id, name)
        self.assign(hero, keys)
        return hero

    def assign(self, character: Hero, keys: Mapping[str, Value]) -> None:
        hero, values = character, dict[str, Any](keys)
        had = hero.hp.now
        hero.hp.set(values.pop("hp", None if had or not hero.hp.most else 0), values.pop("max_hp", None))
        if (hero.hp.most and not hero.hp.now) or (hero.state == "dead" and "state" not in values):
            self.fall(hero)
        elif hero.hp.now > had and hero.state == "dying":
            hero.state = "standing"
        hero.stress.most = max(0, values.pop("stress_limit", hero.stress.most))
        hero.stress.now = clamp(values.pop("stress", hero.stress.now), 0, hero.stress.most)
        if "skills" in values:
            self._set_skills(hero, values.pop("skills"))
        for key, value in values.items():
            setattr(hero, key, bool(value) if key == "broken" else value)
        if "state" in values:
            hero.hp.now = min(max(1, hero.hp.now), hero.hp.most) if hero.state == "standing" else 0

    def _set_skills(self, hero: Hero, listed: tuple[str, ...]) -> None:
        """A skill keeps its first spelling, which marks and earlier entries go by."""
        spelt = {name.casefold(): name for name in hero.skills}
        hero.skills = {spelt.setdefault(name.casefold(), name): rank for name, rank in map(skill_parts, listed)}
        hero.marks = {skill: count for skill, count in hero.marks.items() if skill in hero.skills}

    def value(self, character: Hero, key: str) -> Any:
        hp, stress = character.hp, character.stress
        figures = {"hp": hp.now, "max_hp": hp.most, "stress": stress.now, "stress_limit": stress.most}
        if key == "skills":
            return tuple(f"{name} {rank}" for name, rank in character.skills.items())
        return figures[key] if key in figures else getattr(character, key) or (() if key == "conditions" else 0)

    def capped(self, character: Hero, key: str, value: int) -> int:
        if key == "stress":
            return clamp(value, 0, character.stress.most)
        return min(value, character.hp.most) if key == "hp" else value

    def identity(self, item: str) -> str:
        return skill_parts(item)[0].casefold()

    def adjust(self, character: Hero, track: str, amount: int) -> None:
        for prefix, counts in ((MARKS, character.marks), (RANK, character.skills)):
            if track.startswith(prefix):
                if (skill := track.removeprefix(prefix)) in character.skills:
                    counts[skill] = max(0, counts.get(skill, 0) + amount)
                return
        super().adjust(character, track, amount)

    # Thresholds, which latch as they are crossed

    def fall(self, hero: Hero) -> None:
        hero.hp.now = 0
        if hero.state == "standing":
            hero.state = "dead" if self.dies_at_once(hero) else "dying"

    def hurt(self, hero: Hero, amount: int) -> None:
        if amount > 0:
            hero.hp.move(-amount)
            if not hero.hp.now:
                self.fall(hero)

    # The engine's questions

    def holds(self, id: str) -> bool:
        return id in self.characters or id in self.world.usage

    def name_of(self, id: str) -> str | None:
        return self.world.usage[id].name if id in self.world.usage else super().name_of(id)

    def tracks(self, character: Hero) -> Tracks:
        hero = character
        tracks: Tracks = {"stress": hero.stress.now, "broken": hero.broken, "hp": hero.hp.now, "max_hp": hero.hp.most}
        for skill, rank in hero.skills.items():
            tracks[RANK + skill], tracks[MARKS + skill] = rank, hero.marks.get(skill, 0)
        tracks["conditions"], tracks["state"] = ", ".join(hero.conditions), hero.state
        return tracks

    def aim(self, event: Event) -> tuple[str, int]:
        match event:
            case e.Damaged():
                return "hp", -event.amount
            case e.Exerted():
                return "stress", 0  # what passes the limit is not lost: it comes off HP
            case e.Marked() | e.Improved():
                return MARKS + event.skill, 0
        return super().aim(event)

    def vigour(self, character: Hero) -> float:
        return character.hp.share()

    def sheet(self, character: Hero) -> Sheet:
        hero = character
        slowed = any(CONDITIONS[parts(each)[0]].slows for each in hero.conditions)
        return {
            "name": hero.name,
            "kind": hero.kind,
            "player": hero.player,
            "hp": hero.hp.now,
            "max_hp": hero.hp.most,
            "stress": hero.stress.now,
            "stress_limit": hero.stress.most,
            "broken": hero.broken,
            "state": hero.state,
            "attributes": {attribute: getattr(hero, attribute) for attribute in ATTRIBUTES},
            "difficulty": hero.difficulty,
            "armor": hero.armor,
            "weapon": hero.weapon,
            "speed": self.number("speed") // (1 + slowed),
            "skills": dict(hero.skills),
            "marks": {skill: count for skill, count in hero.marks.items() if count},
            "conditions": hero.listed_conditions(),
        }

    def table(self) -> dict[str, Any]:
        return super().table() | {"usage": {die.name: die.sides for die in self.world.in_use().values()}}
