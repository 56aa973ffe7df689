"""The figures that a character plays by, on paper or at a seat. Each comes from the rules that decide their rolls."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....projections.blue_rose import gear
from ....projections.blue_rose.character import ABILITIES, BlueRoseCharacter
from ....projections.blue_rose.in_play import AttackRow, in_play
from ....projections.blue_rose.state import BlueRoseState
from ...rules import names
from ..house_rules import DIFFICULTIES
from ..rolling import bonuses, talents
from ..tables import focuses
from . import weapons


class AttackFigures(Struct, frozen=True):
    """An attack with the talents that count by themselves. `row` has the weapon's own figures."""

    weapon: gear.Weapon
    row: AttackRow
    bonus: int
    more_dice: list[str]  # on the attack roll
    more_damage: list[str]


def arms(character: BlueRoseCharacter) -> list[gear.Weapon]:
    """What a character can attack with: their weapons, and their bare hands."""
    carried = weapons.carried(character)
    return [*carried.values(), *([] if "unarmed" in carried else [gear.WEAPONS["unarmed"]])]


def attacks(state: BlueRoseState, character: BlueRoseCharacter) -> Iterator[AttackFigures]:
    armed, plain = replace(character, weapons=("unarmed", *character.weapons)), c.Rolling()
    rows = {row["name"]: row for row in in_play(state, armed)["attacks"]}
    for weapon in arms(character):
        bonus = bonuses.standing(state, character, bonuses.attack_test(weapon), "attack") + (weapon.attack or 0)
        yield AttackFigures(
            weapon,
            rows[weapon.name],
            bonus if character.is_trained_in(weapon) else bonus + gear.UNTRAINED,
            [str(each.attack) for each in talents.attack_dice(state, character, weapon.group, plain)],
            [str(each.damage) for each in talents.damaging(state, character, weapon.group, plain)],
        )


def ability_bonuses(state: BlueRoseState, character: BlueRoseCharacter) -> dict[str, dict[str, int]]:
    """For each ability, the bonus of a plain test under "", and of each focus that the sheet or a talent adds to."""
    own = (each if "(" in each else focuses.read(each) for each in (*character.focuses, *character.improved_focuses))
    helped = (on for talent in state.talents(character) if talent.test and not talent.offered for on in talent.on or ())
    found: dict[str, dict[str, int]] = {ability: {} for ability in ABILITIES}
    for tested in map(focuses.parse, (*map(focuses.spelled, ABILITIES), *own, *helped)):
        found[tested.ability][tested.focus] = bonuses.standing(state, character, tested)
    return found


def target_number(state: BlueRoseState, tn: int | str) -> int:
    return tn if isinstance(tn, int) else state.number("tn-" + names.match(tn, DIFFICULTIES, "difficulty"))


def fatigue_tn(state: BlueRoseState, character: BlueRoseCharacter, base: int | str) -> int:
    """The TN of the next fatigue test, which each tiring cast has raised."""
    return target_number(state, base) + character.tiring_casts * state.number("fatigue-step")
