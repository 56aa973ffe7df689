"""Melee and ranged attacks, from the roll to Health."""

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Trait
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint
from ...prose import quoted
from ...rules import names
from ...rules.game import Rules
from ..action_time import turns
from ..rolling import bonuses, rolls
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.action_table import ACTIONS, STYLES, Action
from ..tables.effect_rows import EffectRow, grant
from . import actions, attack_damage, attack_setup, talent_dice, weapons
from .attack_setup import COUP_DE_GRACE, AttackSetup

RULES = Rules()
_DAUNTED = EffectRow({"daunted": 1}, "this-turn", against="target", text="no melee attack")


@RULES.resolves(c.Attack)
def _resolve(state: BlueRoseState, command: c.Attack) -> c.Attack:
    return replace(
        bonuses.spell_out(state, command),
        weapon=weapons.identify(state.characters[command.who], command.weapon) if command.weapon else "",
        style=names.match(command.style, STYLES, "attack") if command.style else "",
    )


@RULES.decides(c.Attack)
def attack(ruling: BlueRoseRuling, command: c.Attack, granted: bool = False) -> None:
    """Decide an attack. With `granted`, a stunt makes it in its own entry."""
    setup = AttackSetup.of(ruling, rolls.with_late_rolls(ruling, command))
    action = STYLES.get(command.style) or ACTIONS["Ranged Attack" if setup.ranged else "Melee Attack"]
    attack_setup.check_target(ruling, setup, granted)
    if command.reload:
        weapons.reload(ruling, setup.attacker, setup.weapon)
    if command.aim:
        turns.take(ruling, setup.attacker, "Aim", "minor")
    if _is_imposed_on(ruling, setup) and not _dares(ruling, setup, action, granted):
        _keep_unused(ruling, setup)
        return
    granted = granted or actions.perform(ruling, setup.attacker, action, "major", setup.target.id)
    if ruling.state.world.effects:
        attack_setup.check_effects(ruling, setup, granted)
    if command.use:
        attack_setup.check_talents(ruling, setup)
    if setup.ranged and setup.weapon.reload != "free":
        attack_setup.check_loaded(ruling, setup)
        ruling.emit(e.WeaponFired(setup.attacker.id, setup.weapon.name))
    if command.style == COUP_DE_GRACE:
        _finish(ruling, setup, granted)
    else:
        ruling.result["damage"] = attack_damage.land(ruling, setup, _roll(ruling, setup, granted))
    rolls.check_rerolls(ruling)


def _roll(ruling: BlueRoseRuling, setup: AttackSetup, granted: bool) -> Attempt:
    tested, modifiers = bonuses.attack_test(setup.weapon), attack_setup.modifiers(ruling, setup)
    command = setup.command
    if setup.attacker.talents or len(command.dice) > talent_dice.TEST_DICE:
        command, rolled = talent_dice.roll(ruling, setup)
        modifiers += rolled
    attempt = rolls.roll_test(
        ruling, setup.attacker, tested, command, "attack", target=setup.target.id, modifiers=modifiers
    )
    attempt.judge(attack_setup.defense(ruling, setup))
    traits: tuple[Trait, ...] = ("ranged",) if setup.ranged else ()
    rolls.report(
        ruling, rolls.record(ruling, attempt, ("hit", "miss"), extra=granted, what=setup.weapon.name, traits=traits)
    )
    return attempt


def _finish(ruling: BlueRoseRuling, setup: AttackSetup, granted: bool) -> None:
    """Decide a coup de grace, which takes a roll only at range."""
    ruling.result |= {"success": True, "damage": 0, "stunt_points": 0}
    if not setup.ranged or _roll(ruling, setup, granted).success:
        ruling.emit(e.Slain(setup.target.id))
    _keep_unused(ruling, setup)


def _keep_unused(ruling: BlueRoseRuling, setup: AttackSetup) -> None:
    """Check the dice typed for rolls that were not called for, and keep them for a correction."""
    if setup.command.dice and "test" not in ruling.dice:
        ruling.roll("test", 3, 6, talent_dice.roll(ruling, setup)[0].dice, setup.attacker)
    attack_damage.keep_unused(ruling, setup)


def _is_imposed_on(ruling: BlueRoseRuling, setup: AttackSetup) -> bool:
    imposing = ruling.state.world.effect(setup.target.id, "imposing")
    return imposing is not None and not setup.ranged and setup.target.state == "standing"


def _dares(ruling: BlueRoseRuling, setup: AttackSetup, action: Action, granted: bool) -> bool:
    """Whether the attacker passes the Courage test that Imposing Arcana asks. A failure costs no action."""
    character, target, world = setup.attacker, setup.target, ruling.state.world
    if any("daunted" in effect.bonuses for effect in world.in_force(character.id, target.id)):
        hint = Hint("Type {}, or `defend`.", f"act {quoted(character.name)} move")
        ruling.object("daunted", f"{character.name} dares not attack {target.name} this turn.", hint)
    typed_roll, tested = rolls.opponents(setup.command, 1)[0], focuses.parse("Willpower (Courage)")
    attempt = rolls.roll_test(
        ruling, character, tested, typed_roll, "resist", role="courage", prefix="vs-", target=target.id
    )
    attempt.judge(10 + target.score("willpower"))
    rolls.record(ruling, attempt, ("courage-holds", "courage-fails"), extra=True)
    if attempt.success:
        return True
    if not granted:
        turns.check(ruling, character, action.name, "major", "attack")
    if world.encounter:
        grant(ruling, "Hesitation", _DAUNTED, character.id, target.id)
    for entry, _ in rolls.rerolls(ruling, character, "test"):
        ruling.object(
            "roll",
            f"{character.name} made no attack roll.",
            Hint("Add --roll courage to reroll that test.", field="roll"),
            entry,
        )
    rolls.report(ruling, attempt)
    ruling.result["damage"] = 0
    return False
