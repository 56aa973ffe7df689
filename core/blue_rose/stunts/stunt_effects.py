"""What a stunt does in its own entry. What it does to the action before it is decided with that action."""

from msgspec import Struct

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.entry import Aside, Check, Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.effects import WITHOUT
from ....projections.blue_rose.gear import Weapon
from ....projections.blue_rose.world import StuntWindow
from ...errors import Hint, Refusal
from ...rules.ruling import Throw
from ..character import health
from ..combat import actions, attack_damage, attacks, weapons
from ..rolling import bonuses, rolls
from ..rolling.attempts import compete
from ..ruling import BlueRoseRuling
from ..tables import focuses
from ..tables.action_table import AIR
from ..tables.effect_rows import EffectRow, grant
from ..tables.focuses import AbilityFocus
from ..tables.stunt_table import Purchase, StuntRow

MIGHT, ACROBATICS = "Strength (Might)", "Dexterity (Acrobatics)"
_STAYING_ON = {"mounted": "Dexterity (Riding)", "driving": "Strength (Driving)", "passenger": ACROBATICS}
_CLIPPED = EffectRow({"flying": -3}, "next-turn", on="target", clock="target")
_DISARMED = EffectRow({"disarmed": 1}, "encounter", on="target")


class StuntUse(Struct, gc=False):
    """A stunt being performed. `action` is the roll that it follows."""

    performer: BlueRoseCharacter
    target: BlueRoseCharacter | None
    action: e.Tested | None
    row: StuntRow
    command: c.Stunt


def second_attack(ruling: BlueRoseRuling, window: StuntWindow | None, command: c.Stunt) -> None:
    weapon = _weapon_of(window.test if window else None)
    attacks.attack(ruling, actions.as_attack(command, weapon=weapon), granted=True)


def _weapon_of(action: e.Tested | None) -> str:
    return action.what if action and action.kind == "attack" else ""


def take_effect(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    window: StuntWindow | None,
    row: StuntRow,
    command: c.Stunt,
    measures: int,
) -> None:
    target = ruling.who(command.target) if command.target else None
    stunt = StuntUse(character, target, window.test if window else None, row, command)
    if row.reach and (command.range or 0) > row.reach:
        ruling.object("range", f"{row.name} reaches {row.reach} yards, not {command.range}.", "Choose a nearer target.")
    if target is character and row.targeted and not row.second_target:
        ruling.object("self", f"{row.name} takes someone other than {character.name}.", "Change the target.")
    if _wins(ruling, stunt):
        _apply(ruling, stunt, measures)
    _check_dice(ruling, row, command)


def _check_dice(ruling: BlueRoseRuling, row: StuntRow, command: c.Stunt) -> None:
    if ruling.checks or row.damage or row.second_target or row.lasting or row.does == "topple":
        return
    if rolls.is_typed(command) or command.vs_dice or command.vs_total or command.damage_dice:
        hint = f"Give the dice to the {row.grants} that follows it." if row.grants else "Leave the dice out."
        raise Refusal(f"There is nothing to roll for {row.name} here.", hint)


def _wins(ruling: BlueRoseRuling, stunt: StuntUse) -> bool:
    """Roll whatever stands between buying the stunt and its effect."""
    character, target, row, command = stunt.performer, stunt.target, stunt.row, stunt.command
    match row.does:
        case "shove" | "topple" if target and target is not character and ruling.state.world.effect(target.id, "firm"):
            best = max((MIGHT, ACROBATICS), key=lambda what: _aptitude(ruling, target, what))
            return _contest(ruling, stunt, MIGHT, command.focus or best)
        case "disarm" if target:
            own, theirs = weapons.wielded(character, _weapon_of(stunt.action)), weapons.wielded(target)
            return _contest(ruling, stunt, own, theirs)
        case "amuse":
            return target is None or _amuses(ruling, stunt, target)
        case "befriend" if not (command.hostile or rolls.is_typed(command) or command.vs_dice or command.vs_total):
            return True
        case "disrupt":
            return _disrupts(ruling, stunt)
    if row.contest:
        return _contest(ruling, stunt, *row.contest)
    if row.test and command.focus and focuses.parse(command.focus).ability != row.test.lower():
        raise Refusal(f"{row.name} is a {row.test} test.", Hint(f"Give --focus a focus of {row.test}.", field="focus"))
    return not row.test or _passes(ruling, stunt, command.focus or row.test, row.tn, ("success", "failure"))


def _aptitude(ruling: BlueRoseRuling, character: BlueRoseCharacter, what: str) -> int:
    tested = focuses.parse(what)
    return sum(
        modifier.amount for modifier in bonuses.from_sheet(character, tested, bonuses.focus(ruling, character, tested))
    )


def _contested(test: str | Weapon) -> tuple[AbilityFocus, list[Modifier]]:
    """What one side of a contest tests, and the figure of a stat block's weapon."""
    if isinstance(test, str):
        return focuses.parse(test), []
    return bonuses.attack_test(test), [Modifier(test.attack, test.name)] if test.attack else []


def _contest(ruling: BlueRoseRuling, stunt: StuntUse, own_test: str | Weapon, their_test: str | Weapon) -> bool:
    character, target, command = stunt.performer, stunt.target, stunt.command
    if target is None:
        raise Refusal(f"{stunt.row.name} needs a target to test against.", Hint("Add --target NAME.", field="target"))
    tested, figure = _contested(own_test)
    own = rolls.roll_test(ruling, character, tested, command, target=target.id, opposed=True, modifiers=figure)
    typed_roll, (tested, figure) = rolls.opponents(command, 1)[0], _contested(their_test)
    theirs = rolls.roll_test(
        ruling, target, tested, typed_roll, "resist",
        role="vs", prefix="vs-", target=character.id, opposed=True, modifiers=figure,
    )  # fmt: skip
    winner = compete([own, theirs])
    for side in (own, theirs):
        rolls.record_contest(ruling, side, winner is not None, extra=side is own)
    ruling.result |= {"total": own.total, "success": own.success, "outcome": own.outcome, "degree": own.degree}
    ruling.result["winner"] = winner.roller.name if winner else None
    return winner is own


def _passes(ruling: BlueRoseRuling, stunt: StuntUse, what: str, tn: int, outcomes: tuple[str, str]) -> bool:
    attempt = rolls.roll_test(ruling, stunt.performer, focuses.parse(what), stunt.command).judge(tn)
    rolls.report(ruling, rolls.record(ruling, attempt, outcomes, extra=True))
    return bool(attempt.success)


def _amuses(ruling: BlueRoseRuling, stunt: StuntUse, target: BlueRoseCharacter) -> bool:
    tested, typed_roll = focuses.parse(stunt.row.test), rolls.lone_opponent(stunt.command)
    attempt = rolls.roll_test(ruling, target, tested, typed_roll, "resist", role="vs", prefix="vs-").judge(stunt.row.tn)
    rolls.record(ruling, attempt, ("keeps-a-straight-face", "laughs"))
    ruling.result["success"] = not attempt.success
    return not attempt.success


def _disrupts(ruling: BlueRoseRuling, stunt: StuntUse) -> bool:
    """Of several arcana on the target, --text picks one by its name."""
    command = stunt.command
    who = command.target or (stunt.action and stunt.action.target)
    lasting = (effect for effect in ruling.state.world.effects if effect.who == who and "arcanum" in effect.bonuses)
    earlier = [effect for effect in lasting if effect.entry != command.follows]
    named = [effect for effect in earlier if effect.source.casefold() in command.text.casefold()]
    arcanum = next(iter(named or earlier), None)
    tn = rolls.target_number(ruling, command.tn) or (arcanum.total if arcanum else None)
    if tn is None:
        raise Refusal(
            "Rosebook knows of no lasting arcanum on that target.",
            Hint("Give the total of its test with --tn N.", field="tn"),
        )
    won = _passes(ruling, stunt, stunt.row.test, tn, ("disrupted", "it-holds"))
    if won and arcanum:
        ruling.emit(e.EffectEnded(arcanum.who, arcanum.source))
    return won


def _apply(ruling: BlueRoseRuling, stunt: StuntUse, measures: int) -> None:
    character, target, row, command = stunt.performer, stunt.target, stunt.row, stunt.command
    if row.effect:
        grant(ruling, row.name, row.effect, character.id, command.target, measures, _effect_text(ruling, stunt))
    if row.yards:
        moved = Aside(f"{row.yards * measures} yards")
        ruling.checks.append(Check("distance", None, "moved", origin="typed", asides=(moved,)))
    if row.damage and stunt.action and stunt.action.kind == "test":
        throw = Throw()
        attack_damage.add_damage(ruling, character, throw, Purchase(ruling.entry, command, row))
        ruling.checks.append(throw.check("roll", character.id, "further damage", throw.total))
    match row.does:
        case "reload" if weapon := weapons.missile(ruling, character):
            ruling.emit(e.WeaponReloaded(character.id, weapon.name))
        case "seize":
            ruling.emit(e.InitiativeSeized(character.id))
        case "topple" if target:
            _topple(ruling, stunt, target)
        case "disarm" if target:
            _disarm(ruling, stunt, target)


def _effect_text(ruling: BlueRoseRuling, stunt: StuntUse) -> str:
    if stunt.row.does == "lend":
        return _lent(ruling, stunt)
    return stunt.command.text if stunt.row.effect and stunt.row.effect.offered else ""


def _lent(ruling: BlueRoseRuling, stunt: StuntUse) -> str:
    character, action, tested = stunt.performer, stunt.action, focuses.parse(stunt.command.focus)
    if not tested.focus:
        raise Refusal(f"{stunt.row.name} lends a focus.", Hint("Name it with --focus FOCUS.", field="focus"))
    if character.focus_bonus(tested.listed):
        ruling.object("focus", f"{character.name} has {tested.focus} already.", "Choose another focus.")
    elif action and action.kind == "test" and (ability := focuses.parse(action.what).ability) != tested.ability:
        ruling.object("focus", f"The test was of {ability.capitalize()}.", "Choose a focus of that ability.")
    return tested.listed


def _disarm(ruling: BlueRoseRuling, stunt: StuntUse, target: BlueRoseCharacter) -> None:
    character = stunt.performer
    throw = ruling.throw("distance", "1d6", stunt.command.damage_dice, character, "--damage-dice")
    throw.modify(character.strength, "Strength")
    ruling.checks.append(throw.check("distance", character.id, "yards that the weapon flies", max(0, throw.total)))
    lost = WITHOUT + (weapons.wielded(target).name if target.weapons else "weapon")
    grant(ruling, weapons.DISARMED, _DISARMED, character.id, target.id, text=lost)


def _topple(ruling: BlueRoseRuling, stunt: StuntUse, target: BlueRoseCharacter) -> None:
    if target.posture in AIR:
        grant(ruling, stunt.row.name, _CLIPPED, stunt.performer.id, target.id)
    elif target.posture not in _STAYING_ON or _unseats(ruling, stunt, target):
        ruling.emit(e.Moved(target.id, "prone"))


def _unseats(ruling: BlueRoseRuling, stunt: StuntUse, rider: BlueRoseCharacter) -> bool:
    """If a contest against Stand Firm took the typed dice, a rider's test is rolled."""
    character, tested = stunt.performer, focuses.parse(_STAYING_ON[rider.posture])
    typed_roll = c.Rolling() if ruling.checks else rolls.lone_opponent(stunt.command)
    attempt = rolls.roll_test(
        ruling, rider, tested, typed_roll, "resist", role="staying on", prefix="vs-", target=character.id
    )
    if rolls.record(ruling, attempt.judge(10 + character.strength), ("stays-on", "thrown")).success:
        return False
    fall = ruling.throw("fall", "1d6", stunt.command.damage_dice, None, "--damage-dice")
    health.harm(ruling, rider, fall, character.id, penetrating=True)
    return True
