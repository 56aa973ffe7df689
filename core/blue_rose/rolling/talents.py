"""What talents add. Each bears on a roll as an effect that is always in force, or always on offer."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ....events.blue_rose import commands as c
from ....events.blue_rose.definitions import TalentDefined
from ....events.blue_rose.events import EffectBegan
from ....events.blue_rose.kinds import TestKind
from ....events.entry import Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ..tables import focuses
from ..tables.focuses import AbilityFocus


def effects(
    state: BlueRoseState, character: BlueRoseCharacter, tested: AbilityFocus, kind: TestKind
) -> Iterator[EffectBegan]:
    """A character's talents, as effects on one test."""
    for talent in state.talents(character):
        amount = (talent.test or 0) if not talent.on or _is_on(talent, tested) else 0
        if kind == "attack" and isinstance(talent.attack, int) and _is_with(talent, tested.focus):
            amount += talent.attack
        if amount:
            offered = bool(talent.offered)
            yield EffectBegan(character.id, talent.name, talent.entry, "session", {"test": amount}, offered=offered)


def _is_on(talent: TalentDefined, tested: AbilityFocus) -> bool:
    listed = map(focuses.parse, talent.on or ())
    return any(each.ability == tested.ability and each.focus in ("", tested.focus) for each in listed)


def _is_with(talent: TalentDefined, group: str) -> bool:
    return not talent.groups or group in talent.groups


def _applying(state: BlueRoseState, character: BlueRoseCharacter, typed_roll: c.Rolling) -> list[TalentDefined]:
    """The talents that count by themselves and are not held, and those on offer that are used."""
    return [
        talent
        for talent in state.talents(character)
        if (talent.name in typed_roll.use if talent.offered else talent.name not in typed_roll.hold)
    ]


def stunt_points(
    state: BlueRoseState, character: BlueRoseCharacter, tested: AbilityFocus, kind: TestKind, typed_roll: c.Rolling
) -> list[Modifier]:
    """What talents add to a test's stunt points, if it wins any. One with neither `on` nor `with` adds to all."""
    return [
        Modifier(talent.stunt_points, talent.name, talent.entry)
        for talent in _applying(state, character, typed_roll)
        if talent.stunt_points
        and (
            not (talent.on or talent.groups)
            or _is_on(talent, tested)
            or (kind == "attack" and tested.focus in (talent.groups or ()))
        )
    ]


def damaging(
    state: BlueRoseState, character: BlueRoseCharacter, group: str, typed_roll: c.Rolling
) -> list[TalentDefined]:
    """The talents that add to the damage of a weapon of this group, in the sheet's order."""
    return [talent for talent in _applying(state, character, typed_roll) if talent.damage and _is_with(talent, group)]


def attack_dice(
    state: BlueRoseState, character: BlueRoseCharacter, group: str, typed_roll: c.Rolling
) -> list[TalentDefined]:
    """The talents that add dice to an attack with a weapon of this group, in the sheet's order."""
    applying = _applying(state, character, typed_roll)
    return [talent for talent in applying if isinstance(talent.attack, str) and _is_with(talent, group)]


def figures(
    state: BlueRoseState,
    character: BlueRoseCharacter,
    figure: Literal["defense", "armor", "speed"],
    use: Sequence[str] = (),
) -> list[Modifier]:
    """What talents add to a figure of the sheet, with those on offer that are used."""
    return [
        Modifier(amount, talent.name, talent.entry, character.id)
        for talent in state.talents(character)
        if (amount := getattr(talent, figure))
        and (talent.name in use if talent.offered else not character.includes(figure, talent.name))
    ]


def left_to_target(state: BlueRoseState, actor: BlueRoseCharacter, use: Sequence[str]) -> list[str]:
    """The bonuses of --use that can be the target's: a talent that both sides have is the actor's."""
    own = [talent.name for talent in state.talents(actor)] if use else []
    return [name for name in use if name not in own]


def soak(state: BlueRoseState, victim: BlueRoseCharacter, pierced: bool, use: Sequence[str] = ()) -> list[Modifier]:
    """What armour and talents take off a blow. Piercing halves their sum."""
    parts = [Modifier(victim.armor_rating(), "armour"), *figures(state, victim, "armor", use)]
    rating = sum([part.amount for part in parts])
    if pierced or rating < 0:
        parts = [Modifier(max(0, rating) // 2, "pierced armour")]
    return [Modifier(-part.amount, part.source, part.entry, victim.id) for part in parts if part.amount]
