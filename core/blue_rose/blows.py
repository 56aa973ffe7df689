"""One attack as it is set up: whether it can be made, and what helps or hinders it."""

from msgspec import Struct

from ...events.blue_rose import commands as c
from ...events.entry import Modifier
from ...projections.blue_rose.gear import Weapon
from ...projections.blue_rose.hero import Hero
from ..errors import Refusal, quoted
from . import actions, weapons
from .action_table import ADJACENT, AIR, STYLES
from .sheet import Rose

UNTRAINED, LONG_RANGE = -2, -2
CIRCLING_HEIGHT = 20  # yards
HELPLESS_DEFENSE = 10
COUP_DE_GRACE = "coup-de-grace"
MELEE_STYLES = ("charge", "all-out", "dive")


class Blow(Struct, gc=False):
    hero: Hero
    target: Hero
    weapon: Weapon
    command: c.Attack
    ranged: bool
    trained: bool

    @classmethod
    def of(cls, ruling: Rose, command: c.Attack) -> "Blow":
        hero, target = ruling.who(command.who), ruling.who(command.target)
        weapon = weapons.wielded(hero, command.weapon)
        trained = weapon.group == "Brawling" or weapon.group in hero.training()
        return cls(hero, target, weapon, command, _is_ranged(weapon, command), trained)

    @property
    def yards(self) -> int:
        """An attack with no --range is taken to be from close by."""
        overhead = self.ranged and self.target.posture == "circling" and self.hero.posture not in AIR
        return (self.command.range or 0) + (CIRCLING_HEIGHT if overhead else 0)


def _is_ranged(weapon: Weapon, command: c.Attack) -> bool:
    """A weapon that can be thrown is, if the target is not adjacent or if throwing is what it is for."""
    if weapon.group == "Bows":
        return command.style != COUP_DE_GRACE or (command.range or 0) > ADJACENT or bool(command.dice or command.total)
    if not weapon.long or command.style in MELEE_STYLES:
        return False
    if command.range is None:
        return weapon.reload != "free" and command.style != COUP_DE_GRACE
    return command.range > ADJACENT


def check_target(ruling: Rose, blow: Blow, granted: bool) -> None:
    hero, target, style = blow.hero, blow.target, blow.command.style
    if hero is target:
        raise Refusal(f"{hero.name} would be attacking themself.", "Name the attacker, then the target.")
    if blow.ranged and style in MELEE_STYLES:
        raise Refusal(f"{STYLES[style].name} is a melee attack.", "Choose a melee weapon with --with.")
    # A stunt's own attack stands, though a later stunt makes the first one kill.
    if target.state == "dead" and not granted:
        ruling.object("corpse", f"{target.name} is dead already.", "Choose another target.")
    elif style == COUP_DE_GRACE and target.state not in ("dying", "unconscious"):
        ruling.object("helpless", f"{target.name} is neither dying nor unconscious.", "Make an ordinary attack.")
    _check_height(ruling, blow)
    if blow.yards > ADJACENT and blow.yards > (most := _reach(ruling, blow)):
        hint = "Move closer first." if blow.ranged else "Move or --charge first, or choose a ranged weapon with --with."
        ruling.object("range", f"{target.name} is {blow.yards} yards away, and that attack reaches {most}.", hint)


def _check_height(ruling: Rose, blow: Blow) -> None:
    own, theirs, diving = blow.hero.posture, blow.target.posture, blow.command.style == "dive"
    if theirs == "high" or (own == "high" and not diving):
        message = "Whoever flies high can neither attack nor be attacked."
        ruling.object("height", message, "They can Dive, or come down to Circle.")
    elif diving and own == theirs == "circling":
        ruling.object("height", "A Dive on a circling flier starts from on high.", "Make an ordinary attack.")
    elif not (blow.ranged or diving) and (own == "circling") != (theirs == "circling"):
        message = "Melee does not reach between the ground and a circling flier."
        ruling.object("height", message, "Use a ranged weapon, or Dive.")


def _reach(ruling: Rose, blow: Blow) -> int:
    if blow.ranged:
        return blow.weapon.long
    match blow.command.style:
        case "dive":
            return ADJACENT + ruling.state.flying_speed(blow.hero) * (2 if blow.hero.posture == "high" else 1)
        case "charge":
            return ADJACENT + actions.speed(ruling, blow.hero) // 2
    return ADJACENT


def check_effects(ruling: Rose, blow: Blow, granted: bool) -> None:
    """Object if the attacker has been disarmed, or threatened by someone else."""
    hero, name, state = blow.hero, blow.weapon.name, ruling.state
    disarmed, threat = state.world.effect(hero.id, "disarmed"), state.world.effect(hero.id, "threatened")
    if disarmed and disarmed.text == weapons.WITHOUT.format(name):
        hint = f"`rosebook act {quoted(hero.name)} ready` picks it up; or attack --with another weapon."
        ruling.object("disarmed", f"{hero.name} has been disarmed of the {name}.", hint)
    if threat and threat.target and state.holds(threat.target) and not granted:
        rival = ruling.who(threat.target)
        if rival is not blow.target and rival.state == "standing":
            message = f"{hero.name} was threatened, and must attack {rival.name}."
            ruling.object("threatened", message, "Change the target.")


def check_loaded(ruling: Rose, blow: Blow) -> None:
    hero, weapon = blow.hero, blow.weapon
    if weapon.name in weapons.unloaded(ruling, hero) and not blow.command.reload:
        hint = f"Reloading it is a major action: `rosebook act {quoted(hero.name)} reload`."
        if weapon.reload == "minor":
            hint = f"Add --reload to the attack, or first type `rosebook act {quoted(hero.name)} reload`."
        ruling.object("unloaded", f"{hero.name}'s {weapon.name} is not loaded.", hint)


def modifiers(ruling: Rose, blow: Blow) -> list[Modifier]:
    own, theirs, weapon, style = blow.hero.posture, blow.target.posture, blow.weapon, blow.command.style
    melee, mounted = not blow.ranged, own in ("mounted", "driving")
    circumstances = (
        (not blow.trained, UNTRAINED, "untrained"),
        (blow.ranged and blow.yards > weapon.short, LONG_RANGE, "long range"),
        (blow.command.aim, 1, "Aim"),
        (style in ("charge", "dive"), 1, style),
        (melee and theirs == "prone", 1, "prone target"),
        (melee and mounted and theirs in ("foot", "prone"), 1, "mounted"),
        (melee and own == "flying" and theirs not in AIR, 1, "height"),
    )
    found = [Modifier(amount, source) for holds, amount, source in circumstances if holds]
    if rule := weapon.mounted if mounted else weapon.on_foot:
        found.append(Modifier(-ruling.state.number(rule), f"{weapon.name} {'mounted' if mounted else 'on foot'}"))
    return found


def defense(ruling: Rose, blow: Blow) -> int:
    state, target = ruling.state, blow.target
    if blow.command.style == COUP_DE_GRACE:
        return HELPLESS_DEFENSE
    effects = sum([effect.bonuses.get("defense", 0) for effect in state.world.in_force(target.id, blow.hero.id)])
    bypassed = min(state.number(blow.weapon.past_shield), target.shield_bonus()) if blow.weapon.past_shield else 0
    return state.own_defense(target) + effects - bypassed
