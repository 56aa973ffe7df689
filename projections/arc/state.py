"""The state of an ARC campaign."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...events.arc import events as e
from ...events.base import Event, Value
from ..state import Gauge, Sheet, State, Tracks, clamp
from .character import APPROACHES, HEALTH, HIGHEST_SCORE, MODIFIERS, SKILLS, ArcCharacter, Power
from .world import World

BOND = "Bond levels with "
USES = "uses of "


class ArcState(State[ArcCharacter, World]):
    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> ArcCharacter:
        character = ArcCharacter(id, name, gauges={track: Gauge() for track in (*HEALTH, *APPROACHES)})
        self.assign(character, keys)
        return character

    def assign(self, character: ArcCharacter, keys: Mapping[str, Value]) -> None:
        actor, values = character, dict[str, Any](keys)
        for track in HEALTH:
            actor.gauges[track].set(values.pop(track, None), values.pop(f"max_{track}", None))
        for key, value in values.items():
            if key in APPROACHES:
                score = clamp(value, 0, HIGHEST_SCORE)
                actor.gauges[key] = Gauge(score, score)
            elif key in SKILLS:
                actor.skills[key] = clamp(value, 0, HIGHEST_SCORE)
            else:
                setattr(actor, key, value)
        actor.xp = max(0, actor.xp)

    def value(self, character: ArcCharacter, key: str) -> Any:
        if key.removeprefix("max_") in HEALTH:
            return character.gauges[key].now if key in HEALTH else character.gauges[key.removeprefix("max_")].most
        return character.score(key) if key in APPROACHES or key in SKILLS else getattr(character, key)

    def capped(self, character: ArcCharacter, key: str, value: int) -> int:
        return min(value, character.gauges[key].most) if key in HEALTH else value

    def adjust(self, character: ArcCharacter, track: str, amount: int) -> None:
        gauges = character.gauges | {USES + power.name: power.uses for power in character.powers.values()}
        if track in gauges:
            gauges[track].move(amount)
        elif track.startswith(BOND):
            most = self.number("bond-most") * self.number("bond-minors")
            for id in (id for id in character.bonds if BOND + self.other(id) == track):
                character.bonds[id] = clamp(character.bonds[id] + amount, 0, most)
        elif not track.startswith(USES):
            super().adjust(character, track, amount)

    # Derived figures

    def other(self, id: str) -> str:
        return self.name_of(id) or "Someone"

    def bond(self, character: ArcCharacter, other: str) -> tuple[int, int]:
        """The major levels, and the minor ones left over."""
        major, minor = divmod(character.bonds.get(other, 0), self.number("bond-minors"))
        return min(major, self.number("bond-most")), minor

    def power(self, id: str) -> Power | None:
        character = self.characters.get(id.partition("~")[0])
        return character.powers.get(id) if character else None

    def waiting(self) -> Iterator[str]:
        """Those who can still act in this round of the conflict, in order, from whose turn it is."""
        if conflict := self.world.conflict:
            yield from [conflict.turn] if conflict.turn else ()
            passed = {conflict.turn, *conflict.done}
            yield from (id for id in conflict.order() if id not in passed and self.characters[id].state == "standing")

    # The engine's questions

    def holds(self, id: str) -> bool:
        if id[0] == "!":
            return id in self.world.omens or (self.world.conflict is not None and self.world.conflict.id == id)
        return id in self.characters or self.power(id) is not None

    def name_of(self, id: str) -> str | None:
        if omen := self.world.omens.get(id):
            return omen.text
        power = self.power(id) if "~" in id else None
        return power.name if power else super().name_of(id)

    def tracks(self, character: ArcCharacter) -> Tracks:
        actor = character
        tracks: Tracks = {track: gauge.now for track, gauge in actor.gauges.items()}
        tracks |= {f"max_{track}": actor.gauges[track].most for track in HEALTH}
        tracks |= {"xp": actor.xp, **actor.skills, **{key: actor.score(key) for key in MODIFIERS}}
        tracks |= {BOND + self.other(id): levels for id, levels in actor.bonds.items()}
        tracks |= {USES + power.name: power.uses.now for power in actor.powers.values()}
        tracks["state"] = actor.state
        return tracks

    def aim(self, event: Event) -> tuple[str, int]:
        match event:
            case e.Healed():
                return event.to, event.amount
            case e.Damaged() | e.Sacrificed() | e.Renewed():
                return event.to, 0
            case e.BondGrew() | e.BondSpent():
                return BOND + self.other(event.target), event.amount * isinstance(event, e.BondGrew)
            case e.PowerUsed() | e.PowerRestored():
                return f"{USES}{self.name_of(event.id)}", getattr(event, "uses", None) or 0
        return super().aim(event)

    def health_fraction(self, character: ArcCharacter) -> float:
        return min(gauge.share() for gauge in character.gauges.values())

    def ties(self, character: ArcCharacter) -> dict[str, int]:
        return {self.other(id): levels for id, levels in character.bonds.items() if levels}

    def sheet(self, character: ArcCharacter) -> Sheet:
        from .sheets import sheet

        return sheet(self, character)

    def table(self) -> dict[str, Any]:
        from .sheets import table

        return table(self)
