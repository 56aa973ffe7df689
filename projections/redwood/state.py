"""The state of a Redwood campaign."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ...events.base import Event, Value
from ...events.redwood import events as e
from ..common.texts import texts_of
from ..state import State, Tracks, clamp
from . import sheets
from .character import RedwoodCharacter, skill_parts

MARKS = "marks with "
RANK = "rank in "
USAGE_DICE = (0, 4, 6, 8, 10, 12, 20)


class Usage(Struct, omit_defaults=True, gc=False):
    """A usage die, which shrinks as its resource runs out."""

    name: str
    sides: int  # 0 when spent
    removed: bool = False


class World(Struct, omit_defaults=True, gc=False):
    """Redwood's world, apart from its sheets."""

    last_tests: dict[str, e.Tested] = {}  # in this scene
    usage: dict[str, Usage] = {}

    def in_use(self) -> dict[str, Usage]:
        return {id: die for id, die in self.usage.items() if not die.removed}


class RedwoodState(State[RedwoodCharacter, World]):
    """A Redwood campaign at one point of its story."""

    character_type = RedwoodCharacter

    def with_marks(self) -> list[RedwoodCharacter]:
        """Those who have a marked skill."""
        return [each for each in self.characters.mentioning("marks") if each.marked()]

    # Sheets as typed

    def assign(self, character: RedwoodCharacter, keys: Mapping[str, Value]) -> None:
        numbers = {key: value for key, value in keys.items() if isinstance(value, int)}
        hp, stress, had = character.hp, character.stress, character.hp.now
        hp.set(numbers.get("hp", None if had or not hp.most else 0), numbers.get("max_hp"))
        if (hp.most and not hp.now) or (character.state == "dead" and "state" not in keys):
            self.fall(character)
        elif hp.now > had and character.state == "dying":
            character.state = "standing"
        stress.most = max(0, numbers.get("stress_limit", stress.most))
        stress.now = clamp(numbers.get("stress", stress.now), 0, stress.most)
        character.assign_plainly(keys)
        character.broken = bool(character.broken)  # `reconcile` moves it as a number
        if isinstance(skills := keys.get("skills"), tuple):
            _assign_skills(character, skills)
        if "state" in keys:
            hp.now = min(max(1, hp.now), hp.most) if character.state == "standing" else 0

    def value(self, character: RedwoodCharacter, key: str) -> Any:
        if key == "skills":
            return tuple(f"{name} {rank}" for name, rank in character.skills.items())
        value = super().value(character, "max_stress" if key == "stress_limit" else key)
        return 0 if value is None else value

    def capped(self, character: RedwoodCharacter, key: str, value: int) -> int:
        return super().capped(character, key, max(0, value) if key == "stress" else value)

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
        tracks: Tracks = {
            "stress": character.stress.now,
            "broken": character.broken,
            "hp": character.hp.now,
            "max_hp": character.hp.most,
        }
        for skill, rank in character.skills.items():
            tracks[RANK + skill], tracks[MARKS + skill] = rank, character.marks.get(skill, 0)
        tracks["conditions"], tracks["state"] = ", ".join(character.conditions), character.state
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

    def sheet(self, character: RedwoodCharacter) -> sheets.RedwoodSheet:
        return sheets.sheet(character, self.number("speed"), texts_of(self, character.id))

    def table(self) -> sheets.RedwoodTable:
        return {"turn": None, "order": [], "usage": {die.name: die.sides for die in self.world.in_use().values()}}


def _assign_skills(character: RedwoodCharacter, listed: tuple[str, ...]) -> None:
    """Replace the skills. Each keeps its first spelling, which marks and earlier entries go by."""
    spelt = {name.casefold(): name for name in character.skills}
    character.skills = {spelt.setdefault(name.casefold(), name): rank for name, rank in map(skill_parts, listed)}
    character.marks = {skill: count for skill, count in character.marks.items() if skill in character.skills}
