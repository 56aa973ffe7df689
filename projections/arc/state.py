"""The state of an ARC campaign."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, ClassVar

from ...events.arc import events as e
from ...events.base import Event
from ..common.texts import texts_of
from ..state import Gauge, State, Tracks, clamp
from . import sheets
from .character import APPROACHES, HEALTH, HIGHEST_SCORE, MODIFIERS, SKILLS, TRACKS, ArcCharacter, Power
from .world import World

BOND = "Bond levels with "
USES = "uses of "


class ArcState(State[ArcCharacter, World]):
    """An ARC campaign at one point of its story."""

    character_type = ArcCharacter
    bare_tables: ClassVar[tuple[str, ...]] = ("approaches",)

    # Sheets as typed

    def assign(self, character: ArcCharacter, keys: Mapping[str, Any]) -> None:
        super().assign(character, keys)
        character.xp = max(0, character.xp)
        for key, value in keys.items():
            if key in APPROACHES:
                character.gauges[key] = Gauge(score := clamp(value, 0, HIGHEST_SCORE), score)
            elif key in SKILLS:
                character.skills[key] = clamp(value, 0, HIGHEST_SCORE)

    def value(self, character: ArcCharacter, key: str) -> Any:
        return character.score(key) if key in APPROACHES or key in SKILLS else super().value(character, key)

    def adjust(self, character: ArcCharacter, track: str, amount: int) -> None:
        uses = {USES + power.name: power.uses for power in character.powers.values()}
        if track in TRACKS:
            character.gauges[track].move(amount)
        elif track in uses:
            uses[track].move(amount)
        elif track.startswith(BOND):
            most = self.number("bond-most") * self.number("bond-minors")
            for id in (id for id in character.bonds if BOND + self.other(id) == track):
                character.bonds[id] = clamp(character.bonds[id] + amount, 0, most)
        elif not track.startswith(USES):
            super().adjust(character, track, amount)

    # Derived figures

    def other(self, id: str) -> str:
        """The name of a character who may be secret or undone."""
        return self.name_of(id) or "Someone"

    def bond(self, character: ArcCharacter, other: str) -> tuple[int, int]:
        """The major levels of a Bond, and the minor ones left over."""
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

    def sharing_the_turn(self) -> list[str]:
        """Whose turn it is, and those of their group who come straight after them with the same plan."""
        conflict, waiting = self.world.conflict, self.waiting()
        if not (conflict and (first := next(waiting, None))):
            return []
        group, plan = self.characters[first].group, conflict.plans[first]
        return [
            first,
            *takewhile(lambda id: group and (self.characters[id].group, conflict.plans[id]) == (group, plan), waiting),
        ]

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
        tracks: Tracks = {track: gauge.now for track, gauge in character.gauges.items()}
        tracks |= {f"max_{track}": character.gauges[track].most for track in HEALTH}
        tracks |= {"xp": character.xp, **character.skills, **{key: character.score(key) for key in MODIFIERS}}
        tracks |= {BOND + self.other(id): levels for id, levels in character.bonds.items()}
        tracks |= {USES + power.name: power.uses.now for power in character.powers.values()}
        tracks["state"] = character.state
        return tracks

    def aim(self, event: Event) -> tuple[str, int]:
        match event:
            case e.Healed():
                return event.to, event.amount
            case e.Damaged() | e.Sacrificed() | e.Renewed():
                return event.to, 0
            case e.BondGrew():
                return BOND + self.other(event.target), event.amount
            case e.BondSpent() | e.BondSet():
                return BOND + self.other(event.target), 0
            case e.PowerUsed():
                return f"{USES}{self.name_of(event.id)}", 0
            case e.PowerRestored():
                return f"{USES}{self.name_of(event.id)}", event.uses or 0
        return super().aim(event)

    def health_fraction(self, character: ArcCharacter) -> float:
        return min(gauge.share() for gauge in character.gauges.values())

    def with_ties(self) -> list[ArcCharacter]:
        return self.characters.mentioning("bonds")

    def ties(self, character: ArcCharacter) -> dict[str, int]:
        return {self.other(id): levels for id, levels in character.bonds.items() if levels}

    def sheet(self, character: ArcCharacter) -> sheets.ArcSheet:
        levels = {self.other(id): self.bond(character, id) for id in character.bonds}
        bonds = {name: sheets.BondLevels(major=major, minor=minor) for name, (major, minor) in levels.items()}
        return sheets.sheet(self.world, character, bonds, texts_of(self, character.id))

    def table(self) -> sheets.ArcTable:
        return sheets.table(self.world, next(self.waiting(), None), self.other)
