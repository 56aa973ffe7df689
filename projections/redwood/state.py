"""The state of a Redwood campaign."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ...events.base import Event, Value
from ...events.redwood import events as e
from ..state import Sheet, State, Tracks, clamp
from .character import ATTRIBUTES, RedwoodCharacter, skill_parts
from .conditions import CONDITIONS, parts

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


class RedwoodState(State[RedwoodCharacter, World]):
    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> RedwoodCharacter:
        character = RedwoodCharacter(id, name)
        self.assign(character, keys)
        return character

    def assign(self, character: RedwoodCharacter, keys: Mapping[str, Value]) -> None:
        actor, values = character, dict[str, Any](keys)
        had = actor.hp.now
        actor.hp.set(values.pop("hp", None if had or not actor.hp.most else 0), values.pop("max_hp", None))
        if (actor.hp.most and not actor.hp.now) or (actor.state == "dead" and "state" not in values):
            self.fall(actor)
        elif actor.hp.now > had and actor.state == "dying":
            actor.state = "standing"
        actor.stress.most = max(0, values.pop("stress_limit", actor.stress.most))
        actor.stress.now = clamp(values.pop("stress", actor.stress.now), 0, actor.stress.most)
        if "skills" in values:
            self._set_skills(actor, values.pop("skills"))
        for key, value in values.items():
            setattr(actor, key, bool(value) if key == "broken" else value)
        if "state" in values:
            actor.hp.now = min(max(1, actor.hp.now), actor.hp.most) if actor.state == "standing" else 0

    def _set_skills(self, character: RedwoodCharacter, listed: tuple[str, ...]) -> None:
        """A skill keeps its first spelling, which marks and earlier entries go by."""
        spelt = {name.casefold(): name for name in character.skills}
        character.skills = {spelt.setdefault(name.casefold(), name): rank for name, rank in map(skill_parts, listed)}
        character.marks = {skill: count for skill, count in character.marks.items() if skill in character.skills}

    def value(self, character: RedwoodCharacter, key: str) -> Any:
        hp, stress = character.hp, character.stress
        figures = {"hp": hp.now, "max_hp": hp.most, "stress": stress.now, "stress_limit": stress.most}
        if key == "skills":
            return tuple(f"{name} {rank}" for name, rank in character.skills.items())
        return figures[key] if key in figures else getattr(character, key) or (() if key == "conditions" else 0)

    def capped(self, character: RedwoodCharacter, key: str, value: int) -> int:
        if key == "stress":
            return clamp(value, 0, character.stress.most)
        return min(value, character.hp.most) if key == "hp" else value

    def identity(self, item: str) -> str:
        return skill_parts(item)[0].casefold()

    def adjust(self, character: RedwoodCharacter, track: str, amount: int) -> None:
        for prefix, counts in ((MARKS, character.marks), (RANK, character.skills)):
            if track.startswith(prefix):
                if (skill := track.removeprefix(prefix)) in character.skills:
                    counts[skill] = max(0, counts.get(skill, 0) + amount)
                return
        super().adjust(character, track, amount)

    # Thresholds, which latch as they are crossed

    def fall(self, character: RedwoodCharacter) -> None:
        character.hp.now = 0
        if character.state == "standing":
            character.state = "dead" if self.dies_at_once(character) else "dying"

    def hurt(self, character: RedwoodCharacter, amount: int) -> None:
        if amount > 0:
            character.hp.move(-amount)
            if not character.hp.now:
                self.fall(character)

    # The engine's questions

    def holds(self, id: str) -> bool:
        return id in self.characters or id in self.world.usage

    def name_of(self, id: str) -> str | None:
        return self.world.usage[id].name if id in self.world.usage else super().name_of(id)

    def tracks(self, character: RedwoodCharacter) -> Tracks:
        actor = character
        tracks: Tracks = {
            "stress": actor.stress.now,
            "broken": actor.broken,
            "hp": actor.hp.now,
            "max_hp": actor.hp.most,
        }
        for skill, rank in actor.skills.items():
            tracks[RANK + skill], tracks[MARKS + skill] = rank, actor.marks.get(skill, 0)
        tracks["conditions"], tracks["state"] = ", ".join(actor.conditions), actor.state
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

    def health_fraction(self, character: RedwoodCharacter) -> float:
        return character.hp.share()

    def sheet(self, character: RedwoodCharacter) -> Sheet:
        actor = character
        slowed = any(CONDITIONS[parts(each)[0]].slows for each in actor.conditions)
        return {
            "name": actor.name,
            "kind": actor.kind,
            "player": actor.player,
            "hp": actor.hp.now,
            "max_hp": actor.hp.most,
            "stress": actor.stress.now,
            "stress_limit": actor.stress.most,
            "broken": actor.broken,
            "state": actor.state,
            "attributes": {attribute: getattr(actor, attribute) for attribute in ATTRIBUTES},
            "difficulty": actor.difficulty,
            "armor": actor.armor,
            "weapon": actor.weapon,
            "speed": self.number("speed") // (1 + slowed),
            "skills": dict(actor.skills),
            "marks": {skill: count for skill, count in actor.marks.items() if count},
            "conditions": actor.listed_conditions(),
        }

    def table(self) -> dict[str, Any]:
        return super().table() | {"usage": {die.name: die.sides for die in self.world.in_use().values()}}
