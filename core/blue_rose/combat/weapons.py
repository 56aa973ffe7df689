"""Finding a character's weapon, and loading it."""

from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Cost
from ....projections.blue_rose import gear
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.weapon_names import kind_of
from ...errors import Refusal
from ...rules import names
from ..action_time import turns
from ..ruling import BlueRoseRuling

DISARMED = "Disarmed"  # the effect of losing a weapon


def carried(character: BlueRoseCharacter) -> dict[str, gear.Weapon]:
    return {weapon.name: weapon for weapon in map(gear.weapon, character.weapons)}


def identify(character: BlueRoseCharacter, typed: str) -> str:
    """The name of the weapon meant. The character's own are matched before the table's, by their last word too."""
    own = carried(character)
    if typed in own or typed in gear.WEAPONS:
        return typed
    ending = [name for name in own if names.plain(name).endswith(" " + names.plain(typed))]
    if names.by_start(typed, own):
        return names.match(typed, own, "weapon")
    if len(ending) == 1:
        return ending[0]
    if kind := kind_of(typed):
        alike = [name for name in own if kind_of(name) == kind]
        return alike[0] if len(alike) == 1 else kind
    return names.match(typed, own | gear.WEAPONS, "weapon")


def wielded(character: BlueRoseCharacter, name: str = "") -> gear.Weapon:
    """The weapon named, else the sheet's first."""
    if not name:
        return gear.weapon(character.weapons[0] if character.weapons else "unarmed")
    if found := carried(character).get(name) or gear.WEAPONS.get(name):
        return found
    raise Refusal(f"{character.name} has no {name}.", "Add it to the sheet's weapons.")


def unloaded(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> list[str]:
    encounter = ruling.state.world.encounter
    return encounter.unloaded_by(character.id) if encounter else []


def missile(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> gear.Weapon | None:
    """The weapon to reload: the last one shot, else the sheet's first that needs loading."""
    if shot := unloaded(ruling, character):
        return wielded(character, shot[-1])
    return next((each for each in carried(character).values() if each.reload != "free"), None)


def reload(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, weapon: gear.Weapon | None, cost: Cost | None = None
) -> None:
    if weapon and not weapon.long:
        raise Refusal(f"{character.name}'s {weapon.name} is not a missile weapon.", "There is nothing to reload.")
    turns.take(ruling, character, "Reload", cost or (weapon.reload if weapon else "minor"))
    if weapon:
        ruling.emit(e.WeaponReloaded(character.id, weapon.name))
