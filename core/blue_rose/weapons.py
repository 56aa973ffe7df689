"""Finding a character's weapon, and loading it."""

from ...events.blue_rose import events as e
from ...projections.blue_rose import gear
from ...projections.blue_rose.hero import Hero
from .. import names
from ..errors import Refusal
from . import focuses, turns
from .sheet import Rose

DISARMED, WITHOUT = "Disarmed", "no {}"  # the effect of losing a weapon, and its text


def carried(hero: Hero) -> dict[str, gear.Weapon]:
    return {weapon.name: weapon for weapon in map(gear.weapon, hero.weapons)}


def identify(hero: Hero, typed: str) -> str:
    """The character's own weapons are matched before the table's, by their last word too."""
    own = carried(hero)
    if typed in own or typed in gear.WEAPONS:
        return typed
    ending = [name for name in own if names.plain(name).endswith(" " + names.plain(typed))]
    if names.candidates(typed, own):
        return names.match(typed, own, "weapon")
    return ending[0] if len(ending) == 1 else names.match(typed, own | gear.WEAPONS, "weapon")


def wielded(hero: Hero, name: str = "") -> gear.Weapon:
    """That named, else the sheet's first."""
    if not name:
        return gear.weapon(hero.weapons[0] if hero.weapons else "unarmed")
    if found := carried(hero).get(name) or gear.WEAPONS.get(name):
        return found
    raise Refusal(f"{hero.name} has no {name}.", "Add it to the sheet's weapons.")


def tested(weapon: gear.Weapon) -> str:
    """What an attack with it tests."""
    return focuses.spelled(gear.GROUPS[weapon.group], weapon.group)


def unloaded(ruling: Rose, hero: Hero) -> list[str]:
    encounter = ruling.state.world.encounter
    return encounter.unloaded_by(hero.id) if encounter else []


def missile(ruling: Rose, hero: Hero) -> gear.Weapon | None:
    """The weapon to reload: the last one shot, else the sheet's first that needs loading."""
    if shot := unloaded(ruling, hero):
        return wielded(hero, shot[-1])
    return next((each for each in carried(hero).values() if each.reload != "free"), None)


def reload(ruling: Rose, hero: Hero, weapon: gear.Weapon | None, cost: str = "") -> None:
    if weapon and not weapon.long:
        raise Refusal(f"{hero.name}'s {weapon.name} is not a missile weapon.", "There is nothing to reload.")
    turns.take(ruling, hero, "Reload", cost or (weapon.reload if weapon else "minor"))
    if weapon:
        ruling.emit(e.WeaponReloaded(hero.id, weapon.name))
