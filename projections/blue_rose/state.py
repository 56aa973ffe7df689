"""The state of a Blue Rose campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from ...events.base import Event, Value
from ...events.blue_rose import events as e
from ..state import Sheet, State, Tracks, clamp
from . import hero as h
from .hero import Hero, Relationship
from .world import World

_FIELDS = {"class": "profession"}
_TRACKED = ("health", "fatigue", "corruption", "conviction", "state")
_INTENSITY = "Intensity with "


class BlueRoseState(State[Hero, World]):
    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> Hero:
        most = int(str(keys.get("max_health", keys.get("health") or h.UNSTATED_HEALTH)))
        hero = Hero(id, name, health=most, max_health=most)
        hero.conviction = self.max_conviction(hero)
        self.assign(hero, keys)
        hero.first_level = hero.level if self.rules["starting-gains"] == "none" else 0
        return hero

    def assign(self, character: Hero, keys: Mapping[str, Value]) -> None:
        hero, values = character, dict[str, Any](keys)
        most, pool = hero.max_health, self.max_conviction(hero)
        for key, value in values.items():
            if key not in _TRACKED:
                setattr(hero, _FIELDS.get(key, key), None if value == "" and key in ("defense", "speed") else value)
        hero.level, hero.max_health = max(1, hero.level), max(1, hero.max_health)
        hero.first_level = min(hero.first_level, hero.level)
        new_pool = self.max_conviction(hero)
        hero.conviction = clamp(values.get("conviction", hero.conviction + max(0, new_pool - pool)), 0, new_pool)
        hero.corruption = max(0, values.get("corruption", hero.corruption))
        if "state" in values:
            self._declare(hero, values["state"])
        if "health" in values or hero.health:
            self._set_health(hero, values.get("health", hero.health + max(0, hero.max_health - most)))
        if "fatigue" in values:
            self.tire(hero, values["fatigue"] - hero.fatigue)
        if not values.keys().isdisjoint(("corruption", "constitution", "willpower", "embraced")):
            self.wither(hero)

    def _declare(self, hero: Hero, state: str) -> None:
        if state in ("standing", "unconscious"):
            hero.rise()
            hero.health = max(1, hero.health)
        elif state != "consumed":
            hero.health, hero.fell = 0, self.round
        hero.state = state

    def _set_health(self, hero: Hero, health: int) -> None:
        if hero.state == "dead":
            return
        was, hero.health = hero.health, clamp(health, 0, hero.max_health)
        if not hero.health:
            self.fall(hero)
        elif not was and not hero.gone:
            hero.rise()

    def value(self, character: Hero, key: str) -> Any:
        if key in ("defense", "speed"):
            return self.own_defense(character) if key == "defense" else self.own_speed(character)
        return character.training() if key == "trained" else getattr(character, key)

    def track(self, character: Hero, name: str) -> str:
        """A track's name today, from any that it had before the other side of a relationship was renamed."""
        theirs = character.relationships.values()
        today = {_INTENSITY + former: _INTENSITY + each.other for each in theirs for former in each.former}
        return name if name in self.tracks(character) else today.get(name, name)

    def adjust(self, character: Hero, track: str, amount: int) -> None:
        track = self.track(character, track)
        named = [each for each in character.relationships.values() if _INTENSITY + each.other == track]
        if named:
            named[-1].intensity = clamp(named[-1].intensity + amount, 0, h.MOST_INTENSITY)
        elif not track.startswith(_INTENSITY):
            self.assign(character, {track: max(0, getattr(character, track) + amount)})

    # Thresholds, which latch as they are crossed

    def fall(self, hero: Hero) -> None:
        """A fresh wound starts a stopped clock anew, and leaves a running one as it is."""
        ticking = hero.state == "dying" and not hero.stable
        hero.health, hero.stable = 0, False
        if ticking or hero.state == "dead":
            return
        hero.state = "dead" if hero.kind == "npc" or hero.gone else "dying"
        encounter = self.world.encounter
        hero.fell = self.round if hero.state == "dying" and encounter and encounter.includes(hero.id) else 0

    def tire(self, hero: Hero, levels: int) -> None:
        was, hero.fatigue = hero.fatigue, clamp(hero.fatigue + levels, 0, h.SPENT)
        weak = 2 * hero.health < hero.max_health
        if was < hero.fatigue == h.SPENT:
            self.fall(hero)
        elif hero.state == "standing" and weak and was < self.number("fatigue-faints") <= hero.fatigue:
            hero.state = "unconscious"

    def wither(self, hero: Hero) -> None:
        if hero.corruption and not hero.embraced and hero.state != "dead":
            if hero.score("constitution") < h.LOWEST_SCORE:
                hero.state = "dead"
            elif hero.score("willpower") < h.LOWEST_SCORE:
                hero.state = "consumed"

    # Derived figures

    def max_conviction(self, hero: Hero) -> int:
        if hero.kind != "pc":
            return 0
        return self.number("conviction-base") + (hero.level - 1) // self.number("conviction-levels")

    def own_defense(self, hero: Hero) -> int:
        return 10 + hero.dexterity + hero.shield_bonus() if hero.defense is None else hero.defense

    def own_speed(self, hero: Hero) -> int:
        return max(0, 10 + hero.dexterity - hero.armor_penalty()) if hero.speed is None else hero.speed

    def slowed(self, hero: Hero, speed: int) -> int:
        return speed // 2 if hero.fatigue >= self.number("fatigue-slows") else speed

    def speed(self, hero: Hero) -> int:
        mover = self.characters.get(hero.mount or "", hero)
        return self.slowed(mover, self.own_speed(mover))

    def flying_speed(self, hero: Hero) -> int:
        return self.slowed(hero, max(0, hero.flying + self.world.bonus(hero.id, "flying")))

    def ticking(self, hero: Hero) -> bool:
        """Whether a character's dying clock is running."""
        encounter = self.world.encounter
        return hero.state == "dying" and not hero.stable and encounter is not None and encounter.includes(hero.id)

    def last_round(self, hero: Hero) -> int:
        """A dying character dies when their turn comes in this round."""
        return hero.fell + self.number("dying-rounds") + hero.score("constitution")

    def relationship(self, id: str) -> Relationship | None:
        hero = self.characters.get(id.partition("~")[0])
        return hero.relationships.get(id) if hero else None

    def intensity_left(self, id: str, relationship: Relationship) -> int:
        return max(0, relationship.intensity - self.world.intensity_spent.get(id, 0))

    def seat_name(self, seat: e.Seat) -> str:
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

    def tracks(self, character: Hero) -> Tracks:
        hero = character
        tracks: Tracks = {"health": hero.health, "max_health": hero.max_health, "fatigue": hero.fatigue}
        tracks |= {"corruption": hero.corruption, "redemption": hero.redemption, "conviction": hero.conviction}
        for relationship in hero.relationships.values():
            tracks[_INTENSITY + relationship.other] = relationship.intensity
        tracks["saved_intensity"], tracks["state"] = hero.saved_intensity, hero.state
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

    def consequence(self, event: Event) -> Event | None:
        """Healing counts only up to the maximum, and damage only down to 0."""
        if not isinstance(event, e.Rested | e.Healed | e.Damaged) or not (hero := self.characters.get(event.who)):
            return super().consequence(event)
        if isinstance(event, e.Damaged):
            return replace(event, amount=min(event.amount, max(1, hero.health)))
        # Any healing at all gets the fallen up.
        room = max(hero.max_health - hero.health, int(hero.state != "standing"))
        if isinstance(event, e.Rested):
            event = replace(event, clears=hero.fatigue if hero.fatigue <= event.clears else 0)
        return replace(event, amount=min(event.amount, room)).gist()

    def bystanders(self, event: Event) -> Iterable[str]:
        if type(event) is e.TurnBegan and self.world.encounter:
            members = (id for seat in self.world.encounter.order for id in seat.members if id in self.characters)
            return [id for id in members if self.characters[id].state == "dying"]
        if getattr(event, "name", "").startswith("conviction-"):
            return self.characters
        return ()

    def vigour(self, character: Hero) -> float:
        return character.health / character.max_health

    def ties(self, character: Hero) -> dict[str, int]:
        return {each.other: each.intensity for each in character.living_relationships().values()}

    def unspent(self) -> dict[int, tuple[str, str]]:
        return {
            opening.test.entry: (who, "1 stunt point" if opening.points == 1 else f"{opening.points} stunt points")
            for who, opening in (*self.world.openings.items(), *self.world.secret_openings.items())
            if opening.points
        }

    def sheet(self, character: Hero) -> Sheet:
        from .sheets import sheet

        return sheet(self, character)

    def table(self) -> dict[str, Any]:
        from .sheets import table

        return table(self)
