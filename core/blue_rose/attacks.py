"""Melee and ranged attacks, from the roll to Health."""

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import quoted
from ..game import Rules
from . import actions, blows, bonuses, focuses, rolls, turns, weapons, wounds
from .action_table import ACTIONS, STYLES, Action
from .attempts import Attempt
from .blows import COUP_DE_GRACE, Blow
from .boons import Boon, grant
from .sheet import Rose

RULES = Rules()
_DAUNTED = Boon({"daunted": 1}, "this-turn", against="target", text="no melee attack")


@RULES.resolves(c.Attack)
def _resolve(state: BlueRoseState, command: c.Attack) -> c.Attack:
    return replace(
        bonuses.spell_out(state, command),
        weapon=weapons.identify(state.characters[command.who], command.weapon) if command.weapon else "",
        style=names.match(command.style, STYLES, "attack") if command.style else "",
    )


@RULES.decides(c.Attack)
def attack(ruling: Rose, command: c.Attack, granted: bool = False) -> None:
    """With `granted`, a stunt makes the attack in its own entry."""
    blow = Blow.of(ruling, rolls.with_late_rolls(ruling, command))
    action = STYLES.get(command.style) or ACTIONS["Ranged Attack" if blow.ranged else "Melee Attack"]
    blows.check_target(ruling, blow, granted)
    if command.reload:
        weapons.reload(ruling, blow.hero, blow.weapon)
    if command.aim:
        turns.take(ruling, blow.hero, "Aim", "minor")
    if _is_imposed_on(ruling, blow) and not _dares(ruling, blow, action, granted):
        _keep_unused(ruling, blow)
        return
    granted = granted or actions.perform(ruling, blow.hero, action, "major", blow.target.id)
    if ruling.state.world.effects:
        blows.check_effects(ruling, blow, granted)
    if blow.ranged and blow.weapon.reload != "free":
        blows.check_loaded(ruling, blow)
        ruling.emit(e.WeaponFired(blow.hero.id, blow.weapon.name))
    if command.style == COUP_DE_GRACE:
        _finish(ruling, blow, granted)
    else:
        ruling.result["damage"] = wounds.land(ruling, blow, _roll(ruling, blow, granted))
    rolls.check_rerolls(ruling)


def _roll(ruling: Rose, blow: Blow, granted: bool) -> Attempt:
    ask, modifiers = focuses.ask(weapons.tested(blow.weapon)), blows.modifiers(ruling, blow)
    made = rolls.attempt(ruling, blow.hero, ask, blow.command, "attack", target=blow.target.id, modifiers=modifiers)
    made.judge(blows.defense(ruling, blow))
    traits = ("ranged",) if blow.ranged else ()
    rolls.report(
        ruling, rolls.record(ruling, made, ("Hit", "Miss"), extra=granted, what=blow.weapon.name, traits=traits)
    )
    return made


def _finish(ruling: Rose, blow: Blow, granted: bool) -> None:
    """A coup de grace takes a roll only at range."""
    ruling.result.update(success=True, damage=0, stunt_points=0)
    if not blow.ranged or _roll(ruling, blow, granted).success:
        ruling.emit(e.Slain(blow.target.id))
    _keep_unused(ruling, blow)


def _keep_unused(ruling: Rose, blow: Blow) -> None:
    """Dice typed for rolls that were not called for are checked all the same, and kept for a correction."""
    if blow.command.dice and "test" not in ruling.dice:
        ruling.roll("test", 3, 6, blow.command.dice, blow.hero)
    wounds.keep_unused(ruling, blow)


def _is_imposed_on(ruling: Rose, blow: Blow) -> bool:
    imposing = ruling.state.world.effect(blow.target.id, "imposing")
    return imposing is not None and not blow.ranged and blow.target.state == "standing"


def _dares(ruling: Rose, blow: Blow, action: Action, granted: bool) -> bool:
    """Imposing Arcana asks a test of whoever would close with its caster. A failure costs no action."""
    hero, target, world = blow.hero, blow.target, ruling.state.world
    if any("daunted" in effect.bonuses for effect in world.in_force(hero.id, target.id)):
        hint = f"Type `rosebook act {quoted(hero.name)} move`, or `defend`."
        ruling.object("daunted", f"{hero.name} dares not attack {target.name} this turn.", hint)
    given, ask = rolls.opponents(blow.command, 1)[0], focuses.ask("Willpower (Courage)")
    made = rolls.attempt(ruling, hero, ask, given, "resist", role="courage", prefix="vs-", target=target.id)
    made.judge(10 + target.score("willpower"))
    rolls.record(ruling, made, ("Courage holds", "Courage fails, so they must Move or Defend"), extra=True)
    if made.success:
        return True
    if not granted:
        turns.check(ruling, hero, action.name, "major", "attack")
    if world.encounter:
        grant(ruling, "Hesitation", _DAUNTED, hero.id, target.id)
    for entry, _ in rolls.rerolls(ruling, hero, "test"):
        ruling.object("roll", f"{hero.name} made no attack roll.", "Add --roll courage to reroll that test.", entry)
    rolls.report(ruling, made)
    ruling.result["damage"] = 0
    return False
