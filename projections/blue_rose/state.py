"""The state of a Blue Rose campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from ...events.base import Event, Value
from ...events.blue_rose import events as e
from ..state import Sheet, State, Tracks, clamp
from . import character as h
from .character import BlueRoseCharacter, Relationship
from .world import World

_FIELDS = {"class": "profession"}
_TRACKED = ("health", "fatigue", "corruption", "conviction", "state")
_INTENSITY = "Intensity with "


class BlueRoseState(State[BlueRoseCharacter, World]):
    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> BlueRoseCharacter:
        most = int(str(keys.get("max_health", keys.get("health") or h.UNSTATED_HEALTH)))
        character = BlueRoseCharacter(id, name, health=most, max_health=most)
        character.conviction = self.max_conviction(character)
        self.assign(character, keys)
        character.first_level = character.level if self.rules["starting-gains"] == "none" else 0
        return character

    def assign(self, character: BlueRoseCharacter, keys: Mapping[str, Value]) -> None:
        actor, values = character, dict[str, Any](keys)
        most, pool = actor.max_health, self.max_conviction(actor)
        for key, value in values.items():
            if key not in _TRACKED:
                setattr(actor, _FIELDS.get(key, key), None if value == "" and key in ("defense", "speed") else value)
        actor.level, actor.max_health = max(1, actor.level), max(1, actor.max_health)
        actor.first_level = min(actor.first_level, actor.level)
        new_pool = self.max_conviction(actor)
        actor.conviction = clamp(values.get("conviction", actor.conviction + max(0, new_pool - pool)), 0, new_pool)
        actor.corruption = max(0, values.get("corruption", actor.corruption))
        if "state" in values:
            self._declare(actor, values["state"])
        if "health" in values or actor.health:
            self._set_health(actor, values.get("health", actor.health + max(0, actor.max_health - most)))
        if "fatigue" in values:
            self.tire(actor, values["fatigue"] - actor.fatigue)
        if not values.keys().isdisjoint(("corruption", "constitution", "willpower", "embraced")):
            self.wither(actor)

    def _declare(self, character: BlueRoseCharacter, state: str) -> None:
        if state in ("standing", "unconscious"):
            character.rise()
            character.health = max(1, character.health)
        elif state != "consumed":
            character.health, character.fell = 0, self.round
        character.state = state

    def _set_health(self, character: BlueRoseCharacter, health: int) -> None:
        if character.state == "dead":
            return
        was, character.health = character.health, clamp(health, 0, character.max_health)
        if not character.health:
            self.fall(character)
        elif not was and not character.gone:
            character.rise()

    def value(self, character: BlueRoseCharacter, key: str) -> Any:
        if key in ("defense", "speed"):
            return self.own_defense(character) if key == "defense" else self.own_speed(character)
        return character.training() if key == "trained" else getattr(character, key)

    def track(self, character: BlueRoseCharacter, name: str) -> str:
        """A track's name today, from any that it had before the other side of a relationship was renamed."""
        theirs = character.relationships.values()
        today = {_INTENSITY + former: _INTENSITY + each.other for each in theirs for former in each.former}
        return name if name in self.tracks(character) else today.get(name, name)

    def adjust(self, character: BlueRoseCharacter, track: str, amount: int) -> None:
        track = self.track(character, track)
        named = [each for each in character.relationships.values() if _INTENSITY + each.other == track]
        if named:
            named[-1].intensity = clamp(named[-1].intensity + amount, 0, h.MOST_INTENSITY)
        elif not track.startswith(_INTENSITY):
            self.assign(character, {track: max(0, getattr(character, track) + amount)})

    # Thresholds, which latch as they are crossed

    def fall(self, character: BlueRoseCharacter) -> None:
        """A fresh wound starts a stopped clock anew, and leaves a running one as it is."""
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
        was, character.fatigue = character.fatigue, clamp(character.fatigue + levels, 0, h.SPENT)
        weak = 2 * character.health < character.max_health
        if was < character.fatigue == h.SPENT:
            self.fall(character)
        elif character.state == "standing" and weak and was < self.number("fatigue-faints") <= character.fatigue:
            character.state = "unconscious"

    def wither(self, character: BlueRoseCharacter) -> None:
        if character.corruption and not character.embraced and character.state != "dead":
            if character.score("constitution") < h.LOWEST_SCORE:
                character.state = "dead"
            elif character.score("willpower") < h.LOWEST_SCORE:
                character.state = "consumed"

    # Derived figures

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

    def speed(self, character: BlueRoseCharacter) -> int:
        mover = self.characters.get(character.mount or "", character)
        return self.slowed(mover, self.own_speed(mover))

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
        """A dying character dies when their turn comes in this round."""
        return character.fell + self.number("dying-rounds") + character.score("constitution")

    def relationship(self, id: str) -> Relationship | None:
        character = self.characters.get(id.partition("~")[0])
        return character.relationships.get(id) if character else None

    def intensity_left(self, id: str, relationship: Relationship) -> int:
        return max(0, relationship.intensity - self.world.intensity_spent.get(id, 0))

    def seat_name(self, seat: e.Turn) -> str:
        members = [self.characters[id] for id in seat.members if id in self.characters]
        if not members:
            return "Someone"
        return members[0].group if len(seat.members) > 1 and members[0].group else members[0].name

    # The engine's questions

    def holds(self, id: str) -> bool:
        if id[0] == "!":
            return self.world.encounter is not None and self.world.encounter.id == id
        return id in self.characters or self.relationship(id) is not None

    def name_of(self, id: str) -> str | None:
        if "~" in id:
            relationship = self.relationship(id)
            return relationship.other if relationship else None
        return super().name_of(id)

    def tracks(self, character: BlueRoseCharacter) -> Tracks:
        actor = character
        tracks: Tracks = {"health": actor.health, "max_health": actor.max_health, "fatigue": actor.fatigue}
        tracks |= {"corruption": actor.corruption, "redemption": actor.redemption, "conviction": actor.conviction}
        for relationship in actor.relationships.values():
            tracks[_INTENSITY + relationship.other] = relationship.intensity
        tracks["saved_intensity"], tracks["state"] = actor.saved_intensity, actor.state
        return tracks

    def aim(self, event: Event) -> tuple[str, int]:
        match event:
            case e.Damaged():
                return "health", -event.amount
            case e.ConvictionGained():
                return "conviction", 1
            case e.IntensityChanged() | e.RelationshipFormed() | e.RelationshipEnded():
                return f"{_INTENSITY}{self.name_of(event.id)}", getattr(event, "amount", 0)
        return super().aim(event)

    def effect_of(self, event: Event) -> Event | None:
        """Healing counts only up to the maximum, and damage only down to 0."""
        if not isinstance(event, e.Rested | e.Healed | e.Damaged) or not (character := self.characters.get(event.who)):
            return super().effect_of(event)
        if isinstance(event, e.Damaged):
            return replace(event, amount=min(event.amount, max(1, character.health)))
        # Any healing at all gets the fallen up.
        room = max(character.max_health - character.health, int(character.state != "standing"))
        if isinstance(event, e.Rested):
            event = replace(event, clears=character.fatigue if character.fatigue <= event.clears else 0)
        return replace(event, amount=min(event.amount, room)).consequences()

    def bystanders(self, event: Event) -> Iterable[str]:
        if type(event) is e.TurnBegan and self.world.encounter:
            members = (id for seat in self.world.encounter.order for id in seat.members if id in self.characters)
            return [id for id in members if self.characters[id].state == "dying"]
        if getattr(event, "name", "").startswith("conviction-"):
            return self.characters
        return ()

    def health_fraction(self, character: BlueRoseCharacter) -> float:
        return character.health / character.max_health

    def ties(self, character: BlueRoseCharacter) -> dict[str, int]:
        return {each.other: each.intensity for each in character.living_relationships().values()}

    def unspent(self) -> dict[int, tuple[str, str]]:
        return {
            opening.test.entry: (who, "1 stunt point" if opening.points == 1 else f"{opening.points} stunt points")
            for who, opening in (*self.world.openings.items(), *self.world.secret_openings.items())
            if opening.points
        }

    def sheet(self, character: BlueRoseCharacter) -> Sheet:
        from .sheets import sheet

        return sheet(self, character)

    def table(self) -> dict[str, Any]:
        from .sheets import table

        return table(self)
