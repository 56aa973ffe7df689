"""What talents add. Each bears on a roll as an effect that is always in force, or always on offer."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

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
    talents: Sequence[TalentDefined], character: BlueRoseCharacter, tested: AbilityFocus, kind: TestKind
) -> Iterator[EffectBegan]:
    """A character's talents, as effects on one test."""
    for talent in talents:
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


def _applies(talent: TalentDefined, typed_roll: c.Rolling) -> bool:
    """Whether a talent counts by itself and is not held, or is on offer and is used."""
    return talent.name in typed_roll.use if talent.offered else talent.name not in typed_roll.hold


def stunt_points(
    talents: Sequence[TalentDefined], tested: AbilityFocus, kind: TestKind, typed_roll: c.Rolling
) -> list[Modifier]:
    """What talents add to a test's stunt points, if it wins any. One with neither `on` nor `with` adds to all."""
    return [
        Modifier(talent.stunt_points, talent.name, talent.entry)
        for talent in talents
        if talent.stunt_points
        and _applies(talent, typed_roll)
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
    own = state.talents(character)
    return [each for each in own if each.damage and _applies(each, typed_roll) and _is_with(each, group)]


def attack_dice(
    state: BlueRoseState, character: BlueRoseCharacter, group: str, typed_roll: c.Rolling
) -> list[TalentDefined]:
    """The talents that add dice to an attack with a weapon of this group, in the sheet's order."""
    own = state.talents(character)
    return [
        each for each in own if isinstance(each.attack, str) and _applies(each, typed_roll) and _is_with(each, group)
    ]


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
    if not use:
        return []
    own = [talent.name for talent in state.talents(actor)]
    return [name for name in use if name not in own]


def soak(state: BlueRoseState, victim: BlueRoseCharacter, pierced: bool, use: Sequence[str] = ()) -> list[Modifier]:
    """What armour and talents take off a blow. Piercing halves their sum."""
    rating = victim.armor_rating()
    taken = [Modifier(-rating, "armour", 0, victim.id)] if rating else []
    for part in figures(state, victim, "armor", use) if victim.talents else ():
        taken.append(replace(part, amount=-part.amount))
        rating += part.amount
    if pierced or rating < 0:
        return [Modifier(-(rating // 2), "pierced armour", 0, victim.id, kind="pierced")] if rating > 1 else []
    return taken
