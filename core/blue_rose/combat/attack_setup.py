"""One attack as it is set up: whether it can be made, and what helps or hinders it."""

from msgspec import Struct

from ....events.blue_rose import commands as c
from ....events.entry import Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.effects import WITHOUT
from ....projections.blue_rose.gear import UNTRAINED, Weapon
from ...errors import Hint, Refusal
from ...prose import listed, quoted
from ..rolling import talents
from ..ruling import BlueRoseRuling
from ..tables.action_table import ADJACENT, AIR, STYLES
from . import actions, weapons

LONG_RANGE = -2
CIRCLING_HEIGHT = 20  # yards
HELPLESS_DEFENSE = 10
COUP_DE_GRACE = "coup-de-grace"
MELEE_STYLES = ("charge", "all-out", "dive")


class AttackSetup(Struct, gc=False):
    """Who attacks whom, with what, before any die is rolled."""

    attacker: BlueRoseCharacter
    target: BlueRoseCharacter
    weapon: Weapon
    command: c.Attack
    ranged: bool
    trained: bool

    @classmethod
    def of(cls, ruling: BlueRoseRuling, command: c.Attack) -> "AttackSetup":
        character, target = ruling.who(command.who), ruling.who(command.target)
        weapon = weapons.wielded(character, command.weapon)
        return cls(character, target, weapon, command, _is_ranged(weapon, command), character.is_trained_in(weapon))

    @property
    def yards(self) -> int:
        """The distance to the target. An attack with no --range is taken to be from close by."""
        overhead = self.ranged and self.target.posture == "circling" and self.attacker.posture not in AIR
        return (self.command.range or 0) + (CIRCLING_HEIGHT if overhead else 0)


def _is_ranged(weapon: Weapon, command: c.Attack) -> bool:
    """Whether the weapon is shot or thrown: if it can be, and the target is not adjacent or it is made for that."""
    if weapon.group == "Bows":
        return command.style != COUP_DE_GRACE or (command.range or 0) > ADJACENT or bool(command.dice or command.total)
    if not weapon.long or command.style in MELEE_STYLES:
        return False
    if command.range is None:
        return weapon.reload != "free" and command.style != COUP_DE_GRACE
    return command.range > ADJACENT


def check_target(ruling: BlueRoseRuling, setup: AttackSetup, granted: bool) -> None:
    character, target, style = setup.attacker, setup.target, setup.command.style
    if character is target:
        raise Refusal(f"{character.name} would be attacking themself.", "Name the attacker, then the target.")
    if setup.ranged and style in MELEE_STYLES:
        raise Refusal(
            f"{STYLES[style].name} is a melee attack.", Hint("Choose a melee weapon with --with.", field="weapon")
        )
    # A stunt's own attack stands, though a later stunt makes the first one kill.
    if target.state == "dead" and not granted:
        ruling.object("corpse", f"{target.name} is dead already.", "Choose another target.")
    elif style == COUP_DE_GRACE and target.state not in ("dying", "unconscious"):
        ruling.object("helpless", f"{target.name} is neither dying nor unconscious.", "Make an ordinary attack.")
    if character.posture in AIR or target.posture in AIR:
        _check_height(ruling, setup)
    if setup.yards > ADJACENT and setup.yards > (most := _reach(ruling, setup)):
        hint = (
            "Move closer first." if setup.ranged else "Move or --charge first, or choose a ranged weapon with --with."
        )
        ruling.object("range", f"{target.name} is {setup.yards} yards away, and that attack reaches {most}.", hint)


def _check_height(ruling: BlueRoseRuling, setup: AttackSetup) -> None:
    own, theirs, diving = setup.attacker.posture, setup.target.posture, setup.command.style == "dive"
    if theirs == "high" or (own == "high" and not diving):
        message = "Whoever flies high can neither attack nor be attacked."
        ruling.object("height", message, "They can Dive, or come down to Circle.")
    elif diving and own == theirs == "circling":
        ruling.object("height", "A Dive on a circling flier starts from on high.", "Make an ordinary attack.")
    elif not (setup.ranged or diving) and (own == "circling") != (theirs == "circling"):
        message = "Melee does not reach between the ground and a circling flier."
        ruling.object("height", message, "Use a ranged weapon, or Dive.")


def _reach(ruling: BlueRoseRuling, setup: AttackSetup) -> int:
    if setup.ranged:
        return setup.weapon.long
    match setup.command.style:
        case "dive":
            return ADJACENT + ruling.state.flying_speed(setup.attacker) * (2 if setup.attacker.posture == "high" else 1)
        case "charge":
            return ADJACENT + actions.speed(ruling, setup.attacker, setup.command.use) // 2
    return ADJACENT


def check_effects(ruling: BlueRoseRuling, setup: AttackSetup, granted: bool) -> None:
    """Object if the attacker has been disarmed, or threatened by someone else."""
    character, name, state = setup.attacker, setup.weapon.name, ruling.state
    disarmed, threat = state.world.effect(character.id, "disarmed"), state.world.effect(character.id, "threatened")
    if disarmed and disarmed.text == WITHOUT + name:
        hint = Hint("{} picks it up; or attack --with another weapon.", f"act {quoted(character.name)} ready")
        ruling.object("disarmed", f"{character.name} has been disarmed of the {name}.", hint)
    if threat and threat.target and state.holds(threat.target) and not granted:
        rival = ruling.who(threat.target)
        if rival is not setup.target and rival.state == "standing":
            message = f"{character.name} was threatened, and must attack {rival.name}."
            ruling.object("threatened", message, "Change the target.")


def check_talents(ruling: BlueRoseRuling, setup: AttackSetup) -> None:
    """Refuse the use of a talent that is only for other weapons."""
    for talent in ruling.state.talents(setup.attacker):
        elsewhere = talent.groups and setup.weapon.group not in talent.groups and not (talent.test or talent.on)
        if elsewhere and talent.name in setup.command.use:
            message = f"{talent.name} is for {listed(talent.groups or ())}, not the {setup.weapon.name}."
            raise Refusal(message, Hint("Choose the weapon with --with, or leave --use out.", field="weapon"))


def check_loaded(ruling: BlueRoseRuling, setup: AttackSetup) -> None:
    character, weapon = setup.attacker, setup.weapon
    if weapon.name in weapons.unloaded(ruling, character) and not setup.command.reload:
        hint = Hint("Reloading it is a major action: {}.", f"act {quoted(character.name)} reload")
        if weapon.reload == "minor":
            hint = Hint("Add --reload to the attack, or first type {}.", f"act {quoted(character.name)} reload")
        ruling.object("unloaded", f"{character.name}'s {weapon.name} is not loaded.", hint)


def modifiers(ruling: BlueRoseRuling, setup: AttackSetup) -> list[Modifier]:
    own, theirs, weapon, style = setup.attacker.posture, setup.target.posture, setup.weapon, setup.command.style
    melee, mounted = not setup.ranged, own in ("mounted", "driving")
    found = []
    if weapon.attack:
        found.append(Modifier(weapon.attack, weapon.name))
    if not setup.trained:
        found.append(Modifier(UNTRAINED, "untrained"))
    if setup.ranged and setup.yards > weapon.short:
        found.append(Modifier(LONG_RANGE, "long range"))
    if setup.command.aim:
        found.append(Modifier(1, "Aim"))
    if style in ("charge", "dive"):
        found.append(Modifier(1, style))
    if melee and theirs == "prone":
        found.append(Modifier(1, "prone target"))
    if melee and mounted and theirs in ("foot", "prone"):
        found.append(Modifier(1, "mounted"))
    if melee and own == "flying" and theirs not in AIR:
        found.append(Modifier(1, "height"))
    if rule := weapon.mounted if mounted else weapon.on_foot:
        found.append(Modifier(-ruling.state.number(rule), f"{weapon.name} {'mounted' if mounted else 'on foot'}"))
    return found


def defense(ruling: BlueRoseRuling, setup: AttackSetup) -> int:
    state, target = ruling.state, setup.target
    if setup.command.style == COUP_DE_GRACE:
        return HELPLESS_DEFENSE
    total = state.own_defense(target)
    for effect in state.world.in_force(target.id, setup.attacker.id):
        total += effect.bonuses.get("defense", 0)
    if target.talents:
        use = talents.left_to_target(state, setup.attacker, setup.command.use)
        total += sum([each.amount for each in talents.figures(state, target, "defense", use)])
    if setup.weapon.past_shield:
        total -= min(state.number(setup.weapon.past_shield), target.shield_bonus())
    return total
