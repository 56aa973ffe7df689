"""The state of a Blue Rose campaign."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypedDict, cast

from msgspec.structs import replace

from ...events.base import Event, Value
from ...events.blue_rose import events as e
from ...events.blue_rose.kinds import Condition
from ...events.common import Noted, SceneStarted
from ..state import Kind, Presence, Tracks, clamp
from .character import MOST_INTENSITY, UNSTATED_HEALTH, BlueRoseCharacter
from .definitions import folded, without_degree
from .mechanics import Mechanics

if TYPE_CHECKING:
    from .sheets import BlueRoseSheet, BlueRoseTable

_INTENSITY = "Intensity with "

# The keys of `add` and `set` once they have been read, and the tracks that `reconcile` moves.
SheetKeys = TypedDict("SheetKeys", {
    "name": str, "kind": Kind, "player": str, "level": int, "class": str, "accuracy": int, "communication": int,
    "constitution": int, "dexterity": int, "fighting": int, "intelligence": int, "perception": int, "strength": int,
    "willpower": int, "max_health": int, "focuses": tuple[str, ...], "improved_focuses": tuple[str, ...],
    "weapons": tuple[str, ...], "stunts": tuple[str, ...], "trained": tuple[str, ...], "armor": int | str,
    "shield": int | str, "flying": int, "redemption": int, "saved_intensity": int, "embraced": bool, "calling": str,
    "destiny": str, "fate": str, "defense": int | Literal[""], "speed": int | Literal[""], "health": int,
    "fatigue": int, "corruption": int, "conviction": int, "state": Condition, "arcana": tuple[str, ...],
    "talents": tuple[str, ...], "rhy_bond": str, "armor_penalty": int | Literal[""], "presence": Presence,
}, total=False)  # fmt: skip
_WORKED_IN = ("defense", "speed", "health", "fatigue", "corruption", "conviction", "state", "armor_penalty")
# By key, the field that takes it as it is.
_PLAIN = {key: key for key in SheetKeys.__annotations__ if key not in _WORKED_IN} | {
    "class": "profession",
    "arcana": "listed_arcana",
}


def _copy_plain_keys(character: BlueRoseCharacter, keys: SheetKeys) -> None:
    """Set the keys that cross no threshold. An empty Defense or Speed goes back to being worked out."""
    for key, value in keys.items():
        if key in _PLAIN:
            setattr(character, _PLAIN[key], value)
    if "armor" in keys or "armor_penalty" in keys:  # other armour has another penalty
        penalty = keys.get("armor_penalty")
        character.stated_penalty = penalty if isinstance(penalty, int) else None
    if (defense := keys.get("defense")) is not None:
        character.defense = defense if isinstance(defense, int) else None
        character.in_defense = character.talents if isinstance(defense, int) else ()
    if (speed := keys.get("speed")) is not None:
        character.speed = speed if isinstance(speed, int) else None
        character.in_speed = character.talents if isinstance(speed, int) else ()


class BlueRoseState(Mechanics):
    """A Blue Rose campaign at one point of its story, as the engine asks about it."""

    character_type = BlueRoseCharacter
    bare_tables: ClassVar[tuple[str, ...]] = ("abilities",)
    derived_keys: ClassVar[tuple[str, ...]] = ("acting",)
    untracked = frozenset(
        (e.Tested, e.StuntBought, e.EffectBegan, e.WeaponFired, e.WeaponReloaded, e.Acted, Noted, SceneStarted)
    )

    # Sheets as typed

    def create(self, id: str, name: str, keys: Mapping[str, Value]) -> BlueRoseCharacter:
        most = int(str(keys.get("max_health", keys.get("health") or UNSTATED_HEALTH)))
        character = BlueRoseCharacter(id, name, health=most, max_health=most)
        character.conviction = self.max_conviction(character)
        self.assign(character, keys)
        character.first_level = character.level if self.rules["starting-gains"] == "none" else 0
        return character

    def assign(self, character: BlueRoseCharacter, keys: Mapping[str, Value]) -> None:
        values = cast(SheetKeys, keys)
        most, pool = character.max_health, self.max_conviction(character)
        _copy_plain_keys(character, values)
        if "rhy_bond" in values and character.rhy_bond[:1] not in ("", "@"):
            self.world.awaited_bonds.setdefault(folded(character.rhy_bond), []).append(character.id)
        character.level, character.max_health = max(1, character.level), max(1, character.max_health)
        character.first_level = min(character.first_level, character.level)
        new_pool = self.max_conviction(character)
        character.conviction = clamp(
            values.get("conviction", character.conviction + max(0, new_pool - pool)), 0, new_pool
        )
        character.corruption = max(0, values.get("corruption", character.corruption))
        if "state" in values:
            self._declare(character, values["state"])
        if "health" in values or character.health:
            self._set_health(character, values.get("health", character.health + max(0, character.max_health - most)))
        if "fatigue" in values:
            self.tire(character, values["fatigue"] - character.fatigue)
        if not values.keys().isdisjoint(("corruption", "constitution", "willpower", "embraced")):
            self.wither(character)

    def _declare(self, character: BlueRoseCharacter, state: Condition) -> None:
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
        if key == "defense":
            return self.own_defense(character) + self.talent_bonus(character, "defense")
        if key == "speed":
            return max(0, self.own_speed(character) + self.talent_bonus(character, "speed"))
        worked_out = {
            "trained": character.training,
            "arcana": character.all_arcana,
            "armor_penalty": character.armor_penalty,
        }
        return worked_out[key]() if key in worked_out else getattr(character, key)

    def identity(self, item: str) -> str:
        """A talent is the same one at any degree."""
        return without_degree(item).casefold()

    def track(self, character: BlueRoseCharacter, name: str) -> str:
        """A track's name today, from any that it had before the other side of a relationship was renamed."""
        theirs = character.relationships.values()
        today = {_INTENSITY + former: _INTENSITY + each.other for each in theirs for former in each.former}
        return name if name in self.tracks(character) else today.get(name, name)

    def adjust(self, character: BlueRoseCharacter, track: str, amount: int) -> None:
        track = self.track(character, track)
        named = [each for each in character.relationships.values() if _INTENSITY + each.other == track]
        if named:
            named[-1].intensity = clamp(named[-1].intensity + amount, 0, MOST_INTENSITY)
        elif not track.startswith(_INTENSITY):
            self.assign(character, {track: max(0, getattr(character, track) + amount)})

    # The engine's questions

    def defines_alike(self, other: Self) -> bool:
        return self.definitions == other.definitions

    def holds(self, id: str) -> bool:
        if id[0] == "!":
            return self.world.encounter is not None and self.world.encounter.id == id
        return id in self.characters or self.relationship(id) is not None

    def tracks(self, character: BlueRoseCharacter) -> Tracks:
        tracks: Tracks = {
            "health": character.health,
            "max_health": character.max_health,
            "fatigue": character.fatigue,
            "corruption": character.corruption,
            "redemption": character.redemption,
            "conviction": character.conviction,
        }
        for relationship in character.relationships.values():
            tracks[_INTENSITY + relationship.other] = relationship.intensity
        tracks["saved_intensity"], tracks["state"] = character.saved_intensity, character.state
        return tracks

    def aim(self, event: Event) -> tuple[str, int]:
        if type(event) is e.Damaged:
            return "health", -event.amount
        if type(event) is e.ConvictionGained:
            return "conviction", 1
        if isinstance(event, (e.IntensityChanged, e.RelationshipFormed, e.RelationshipEnded)):
            return f"{_INTENSITY}{self.name_of(event.id)}", getattr(event, "amount", 0)
        return super().aim(event)

    def effect_of(self, event: Event) -> Event | None:
        """What an event comes to: healing counts only up to the maximum, and damage only down to 0."""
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
        """The dying, when a turn may begin, and the heroes, when a rule of Conviction changes."""
        order: Iterable[e.Turn]
        if type(event) in (e.TurnBegan, e.TurnMoved) and self.world.encounter:
            order = self.world.encounter.order
        elif type(event) is e.EncounterStarted:
            order = event.order
        else:
            return self.characters.hero_ids if getattr(event, "name", "").startswith("conviction-") else ()
        find = self.characters.get
        return [id for turn in order for id in turn.members if (each := find(id)) and each.state == "dying"]

    def health_fraction(self, character: BlueRoseCharacter) -> float:
        return character.health / character.max_health

    def with_ties(self) -> list[BlueRoseCharacter]:
        return self.characters.mentioning("relationships")

    def ties(self, character: BlueRoseCharacter) -> dict[str, int]:
        return {each.other: each.intensity for each in character.living_relationships().values()}

    def unspent(self) -> dict[int, tuple[str, str]]:
        unspent = {}
        for windows in self.world.stunt_windows, self.world.secret_windows:
            for who, window in windows.items():
                if points := window.points:
                    unspent[window.test.entry] = who, "1 stunt point" if points == 1 else f"{points} stunt points"
        return unspent

    def sheet(self, character: BlueRoseCharacter) -> "BlueRoseSheet":
        from . import sheets

        return sheets.sheet(self, character)

    def table(self) -> "BlueRoseTable":
        from . import sheets

        return sheets.table(self)
