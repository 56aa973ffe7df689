"""The thresholds and derived figures that need the house rules or the encounter as well as a sheet."""

from typing import Literal

from msgspec import field

from ...events.blue_rose import events as e
from ...events.blue_rose.definitions import TalentDefined
from ..state import State, clamp
from .character import LOWEST_SCORE, SPENT, BlueRoseCharacter, Relationship
from .definitions import Definitions, find
from .world import World


class Mechanics(State[BlueRoseCharacter, World], kw_only=True):
    """The part of Blue Rose's state that the fold, the rules and the sheets all compute with."""

    definitions: Definitions = field(default_factory=Definitions)

    # Thresholds, which latch as they are crossed

    def fall(self, character: BlueRoseCharacter) -> None:
        """Bring a character to 0 Health. That starts a stopped dying clock anew, and leaves a running one as it is."""
        ticking = character.state == "dying" and not character.stable
        character.health, character.stable = 0, False
        if ticking or character.state == "dead":
            return
        character.state = "dead" if character.kind == "npc" or character.gone else "dying"
        encounter = self.world.encounter
        character.fell = (
            self.round if character.state == "dying" and encounter and encounter.includes(character.id) else 0
        )

    def tire(self, character: BlueRoseCharacter, levels: int) -> None:
        was, character.fatigue = character.fatigue, clamp(character.fatigue + levels, 0, SPENT)
        weak = 2 * character.health < character.max_health
        if was < character.fatigue == SPENT:
            self.fall(character)
        elif character.state == "standing" and weak and was < self.number("fatigue-faints") <= character.fatigue:
            character.state = "unconscious"

    def wither(self, character: BlueRoseCharacter) -> None:
        if character.corruption and not character.embraced and character.state != "dead":
            if character.score("constitution") < LOWEST_SCORE:
                character.state = "dead"
            elif character.score("willpower") < LOWEST_SCORE:
                character.state = "consumed"

    # Derived figures

    def talents(self, character: BlueRoseCharacter) -> list[TalentDefined]:
        """The definitions of a character's talents, each once."""
        found = {}
        for listed in character.talents:
            if talent := find(self.definitions.talents, listed):
                found[talent.name] = talent
        return list(found.values())

    def talent_bonus(self, character: BlueRoseCharacter, figure: Literal["defense", "armor", "speed"]) -> int:
        """What the talents that count by themselves add to a figure of the sheet."""
        if not character.talents:
            return 0
        adding = (talent for talent in self.talents(character) if getattr(talent, figure) and not talent.offered)
        return sum([getattr(talent, figure) for talent in adding if not character.includes(figure, talent.name)])

    def max_conviction(self, character: BlueRoseCharacter) -> int:
        if character.kind != "pc":
            return 0
        return self.number("conviction-base") + (character.level - 1) // self.number("conviction-levels")

    def own_defense(self, character: BlueRoseCharacter) -> int:
        return 10 + character.dexterity + character.shield_bonus() if character.defense is None else character.defense

    def own_speed(self, character: BlueRoseCharacter) -> int:
        return (
            max(0, 10 + character.dexterity - character.armor_penalty()) if character.speed is None else character.speed
        )

    def slowed(self, character: BlueRoseCharacter, speed: int) -> int:
        return speed // 2 if character.fatigue >= self.number("fatigue-slows") else speed

    def speed(self, character: BlueRoseCharacter, extra: int = 0) -> int:
        mover = (self.characters.get(character.mount) if character.mount else None) or character
        return self.slowed(mover, max(0, self.own_speed(mover) + self.talent_bonus(mover, "speed") + extra))

    def flying_speed(self, character: BlueRoseCharacter) -> int:
        return self.slowed(character, max(0, character.flying + self.world.bonus(character.id, "flying")))

    def ticking(self, character: BlueRoseCharacter) -> bool:
        """Whether a character's dying clock is running."""
        encounter = self.world.encounter
        return (
            character.state == "dying"
            and not character.stable
            and encounter is not None
            and encounter.includes(character.id)
        )

    def last_round(self, character: BlueRoseCharacter) -> int:
        """The round in which a dying character dies, when their turn comes."""
        return character.fell + self.number("dying-rounds") + character.score("constitution")

    def relationship(self, id: str) -> Relationship | None:
        character = self.characters.get(id.partition("~")[0])
        return character.relationships.get(id) if character else None

    def intensity_left(self, id: str, relationship: Relationship) -> int:
        return max(0, relationship.intensity - self.world.intensity_spent.get(id, 0))

    def turn_name(self, turn: e.Turn) -> str:
        for id in turn.members:
            if first := self.characters.get(id):
                return first.group if len(turn.members) > 1 and first.group else first.name
        return "Someone"

    def name_of(self, id: str) -> str | None:
        if "~" in id:
            relationship = self.relationship(id)
            return relationship.other if relationship else None
        return super().name_of(id)
