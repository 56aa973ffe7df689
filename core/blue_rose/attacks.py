"""Melee and ranged attacks, from the roll to Health."""

from msgspec import Struct
from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Called, Modifier
from ...projections.blue_rose import gear
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import Refusal, quoted
from ..game import Rules
from ..ruling import Throw
from . import actions, encounters, focuses, health, rolls
from .action_table import ACTIONS, ADJACENT, AIR, STYLES
from .sheet import Rose
from .stunt_table import StuntRow, bought

RULES = Rules()
UNTRAINED, LONG_RANGE = -2, -2
CIRCLING_HEIGHT = 20  # yards
HELPLESS_DEFENSE = 10


class Blow(Struct, gc=False):
    """What every part of one attack needs to know."""

    hero: Hero
    weapon: gear.Weapon
    command: c.Attack
    ranged: bool
    trained: bool


@RULES.resolves(c.Attack)
def _resolve(state: BlueRoseState, command: c.Attack) -> c.Attack:
    hero = state.characters[command.who]
    weapon = actions.weapon_name(hero, command.weapon) if command.weapon else ""
    return replace(command, weapon=weapon, style=names.match(command.style, STYLES, "attack") if command.style else "")


@RULES.decides(c.Attack)
def attack(ruling: Rose, command: c.Attack, granted: bool = False) -> None:
    """With `granted`, a stunt makes the attack in its own entry."""
    hero, target = ruling.who(command.who), ruling.who(command.target)
    weapon = actions.weapon(hero, command.weapon)
    trained = weapon.group == "Brawling" or weapon.group in hero.training()
    blow = Blow(hero, weapon, command, _is_ranged(weapon, command), trained)
    _check_target(ruling, blow, target)
    if command.reload:
        actions.reload(ruling, hero, weapon.name)
    if command.aim:
        encounters.take(ruling, hero, "Aim", "minor")
    if not blow.ranged and not _dares(ruling, blow, target):
        return
    action = STYLES.get(command.style) or ACTIONS["Ranged Attack" if blow.ranged else "Melee Attack"]
    granted = granted or actions.perform(ruling, hero, action, "major", target.id, kind="attack")
    _check_weapon(ruling, blow, target, granted)
    if command.style == "coup-de-grace" and not blow.ranged:
        ruling.emit(e.Slain(target.id))
        ruling.result.update(success=True, damage=0, stunt_points=0)
        return
    ask = focuses.ask(focuses.spelled(gear.GROUPS[weapon.group], weapon.group))
    made = rolls.attempt(
        ruling, hero, ask, command, "attack", target=target.id, modifiers=_modifiers(ruling, blow, target)
    )
    made.judge(_defense(ruling, blow, target))
    rolls.report(ruling, rolls.record(ruling, made, ("Hit", "Miss"), extra=granted, what=weapon.name))
    ruling.result["damage"] = _land(ruling, blow, target, made)


def _is_ranged(weapon: gear.Weapon, command: c.Attack) -> bool:
    if weapon.group == "Bows" or not weapon.long or command.style in ("charge", "all-out", "dive"):
        return weapon.group == "Bows"
    if command.range is None:
        return weapon.reload != "free" and command.style != "coup-de-grace"
    return command.range > ADJACENT


def _check_target(ruling: Rose, blow: Blow, target: Hero) -> None:
    hero, style = blow.hero, blow.command.style
    if hero is target:
        raise Refusal(f"{hero.name} would be attacking themself.", "Name the attacker, then the target.")
    if blow.ranged and style in ("charge", "all-out", "dive"):
        raise Refusal(f"{STYLES[style].name} is a melee attack.", "Choose a melee weapon with --with.")
    if target.state == "dead":
        ruling.object("corpse", f"{target.name} is dead already.", "Choose another target.")
    elif style == "coup-de-grace" and target.state not in ("dying", "unconscious"):
        ruling.object("helpless", f"{target.name} is neither dying nor unconscious.", "Make an ordinary attack.")
    if target.posture == "high" or (hero.posture == "high" and style != "dive"):
        ruling.object(
            "height", "Whoever flies high can neither attack nor be attacked.", "They can Dive, or come down to Circle."
        )
    elif not blow.ranged and (hero.posture == "circling") != (target.posture == "circling") and style != "dive":
        ruling.object(
            "height", "Melee does not reach between the ground and a circling flier.", "Use a ranged weapon, or Dive."
        )
    if (yards := _distance(blow, target)) is not None and yards > (most := _reach(ruling, blow)):
        hint = "Move closer first." if blow.ranged else "Move or --charge first, or choose a ranged weapon with --with."
        ruling.object("range", f"{target.name} is {yards} yards away, and that attack reaches {most}.", hint)


def _distance(blow: Blow, target: Hero) -> int | None:
    if blow.ranged and target.posture == "circling" and blow.hero.posture not in AIR:
        return (blow.command.range or 0) + CIRCLING_HEIGHT
    return blow.command.range


def _reach(ruling: Rose, blow: Blow) -> int:
    hero, state = blow.hero, ruling.state
    if blow.ranged:
        return blow.weapon.long
    if blow.command.style == "dive":
        return ADJACENT + state.flying_speed(hero) * (2 if hero.posture == "high" else 1)
    return ADJACENT + (actions.speed(ruling, hero) // 2 if blow.command.style == "charge" else 0)


def _check_weapon(ruling: Rose, blow: Blow, target: Hero, granted: bool) -> None:
    hero, name, world = blow.hero, blow.weapon.name, ruling.state.world
    if world.effects:
        if (disarmed := world.effect(hero.id, "disarmed")) and disarmed.text == f"no {name}":
            hint = f"`rosebook act {quoted(hero.name)} ready` picks it up; or attack --with another weapon."
            ruling.object("disarmed", f"{hero.name} has been disarmed of the {name}.", hint)
        threat = world.effect(hero.id, "threatened")
        rival = (
            ruling.who(threat.target) if threat and threat.target and threat.target in ruling.state.characters else None
        )
        if rival and rival is not target and rival.state == "standing" and not granted:
            ruling.object(
                "threatened", f"{hero.name} was threatened, and must attack {rival.name}.", "Change the target."
            )
    if blow.ranged and blow.weapon.reload != "free":
        if name in actions.unloaded(ruling, hero) and not blow.command.reload:
            hint = f"Reloading is a {blow.weapon.reload} action: `rosebook act {quoted(hero.name)} reload`"
            hint += ", or add --reload to the attack." if blow.weapon.reload == "minor" else "."
            ruling.object("unloaded", f"{hero.name}'s {name} is not loaded.", hint)
        ruling.emit(e.WeaponFired(hero.id, name))


def _dares(ruling: Rose, blow: Blow, target: Hero) -> bool:
    """Imposing Arcana asks a test of whoever would close with its caster."""
    if not (ruling.state.world.effects and ruling.state.world.effect(target.id, "imposing")):
        return True
    given, ask = rolls.opponents(blow.command, 1)[0], focuses.ask("Willpower (Courage)")
    made = rolls.attempt(ruling, blow.hero, ask, given, "resist", role="courage", prefix="vs-", target=target.id)
    made.judge(10 + target.score("willpower"))
    rolls.record(ruling, made, ("Dares to attack", "Daunted, and must Move or Defend instead"), extra=True)
    if not made.success:
        rolls.able(ruling, blow.hero)
        rolls.report(ruling, made)
        ruling.result["damage"] = 0
    return bool(made.success)


def _modifiers(ruling: Rose, blow: Blow, target: Hero) -> list[Modifier]:
    hero, weapon, command = blow.hero, blow.weapon, blow.command
    melee, mounted = not blow.ranged, hero.posture in ("mounted", "driving")
    # An Aim from before is lost to any action that comes between, such as one taken with this attack.
    aimed = (
        [x for x in ruling.state.world.in_force(hero.id) if x.once == "action"] if command.aim or command.reload else []
    )
    return [
        Modifier(0 if blow.trained else UNTRAINED, "untrained"),
        Modifier(LONG_RANGE if blow.ranged and (_distance(blow, target) or 0) > weapon.short else 0, "long range"),
        Modifier(int(command.aim) - len(aimed), "Aim" if command.aim else "Aim lost"),
        Modifier(int(command.style in ("charge", "dive")), command.style),
        Modifier(int(melee and target.posture == "prone"), "prone target"),
        Modifier(int(melee and mounted and target.posture in ("foot", "prone")), "mounted"),
        Modifier(int(melee and hero.posture == "flying" and target.posture not in AIR), "height"),
        Modifier(weapon.mounted if mounted else weapon.on_foot, f"{weapon.name} {'mounted' if mounted else 'on foot'}"),
    ]


def _defense(ruling: Rose, blow: Blow, target: Hero) -> int:
    if blow.command.style == "coup-de-grace":
        return HELPLESS_DEFENSE
    effects = sum([x.bonuses.get("defense", 0) for x in ruling.state.world.in_force(target.id, blow.hero.id)])
    return ruling.state.own_defense(target) + effects - min(blow.weapon.past_shield, target.shield_bonus())


def _land(ruling: Rose, blow: Blow, target: Hero, made: rolls.Attempt) -> int:
    """Deal the damage, with the stunts bought for it. Dice typed for a miss are checked and kept."""
    command, hero = blow.command, blow.hero
    if command.style == "coup-de-grace":
        ruling.emit(*[e.Slain(target.id)] * bool(made.success))
        return 0
    if not made.success:
        if command.damage_dice or command.called_damage is not None:
            _damage(ruling, blow, target, command, "damage")
        return 0
    stunts = bought(ruling, hero)
    throw = _damage(ruling, blow, target, command, "damage")
    for entry, stunt, row in stunts:
        if row.needs == "attack" and row.damage:
            add_damage(ruling, hero, throw, entry, stunt, row)
    dealt = _deal(ruling, blow, target, throw, any(row.pierces for _, _, row in stunts))
    for entry, stunt, row in stunts:
        if row.needs == "attack" and row.second_target and stunt.target:
            second = ruling.who(stunt.target)
            again = replace(made, target=second.id, points=0).judge(_defense(ruling, blow, second))
            ruling.checks.append(rolls.carried(again, row.name))
            if again.success:
                given = replace(stunt, damage_dice=stunt.damage_dice or stunt.dice)
                _deal(ruling, blow, second, _damage(ruling, blow, second, given, f"damage #{entry}"), False)
    return dealt


def _damage(ruling: Rose, blow: Blow, target: Hero, given: c.Attack | c.Stunt, role: str) -> Throw:
    hero, style = blow.hero, blow.command.style
    said = None if given.called_damage is None else Called(given.called_damage)
    if called := ruling.called(role, given.damage_dice, said):
        throw = Throw(modifiers=[Modifier(called.total, "called out")], origin="called")
    else:
        throw = ruling.throw(role, blow.weapon.damage, given.damage_dice, hero, "--damage-dice")
        ability = "perception" if blow.weapon.group == "Bows" else "strength"
        throw.modify(hero.score(ability), ability.capitalize())
        throw.modify(int(style in ("all-out", "dive")), style)
        for effect in ruling.state.world.in_force(hero.id, target.id):
            throw.modify(effect.bonuses.get("damage", 0), effect.source, effect.entry)
    throw.modify(given.damage_mod, "modifier")
    return throw


def add_damage(ruling: Rose, hero: Hero, throw: Throw, entry: int, stunt: c.Stunt, row: StuntRow) -> None:
    """The further dice of Mighty Blow and its like."""
    role, typed = f"damage #{entry}", stunt.dice or stunt.damage_dice
    said = None if stunt.called_damage is None else Called(stunt.called_damage)
    if called := ruling.called(role, typed, said):
        throw.modify(called.total, row.name, entry)
    else:
        rolled = ruling.roll(role, 1 if stunt.all else row.damage, 6, typed, hero)
        throw.modify(sum(rolled.faces), row.name + " (rolled)" * (not rolled.typed), entry)
    throw.modify(stunt.damage_mod, "modifier", entry)


def _deal(ruling: Rose, blow: Blow, target: Hero, throw: Throw, pierced: bool) -> int:
    if not blow.trained:
        # A called-out figure has been halved already.
        whole = throw.total - (throw.modifiers[0].amount if throw.origin == "called" else 0)
        throw.modify(max(0, whole) // 2 - max(0, whole), "untrained")
    penetrating = blow.command.penetrating or blow.weapon.penetrating
    return health.harm(
        ruling, target, throw, blow.hero.id, penetrating=penetrating, pierced=pierced, subdue=blow.command.subdue
    )
