"""What a stunt does in its own entry. What it does to the action before it is decided with that action."""

from msgspec import Struct

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.entry import Aside, Check
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.world import Opening
from ...errors import Refusal
from ...rules.ruling import Throw
from ..character import health
from ..combat import actions, attack_damage, attacks, weapons
from ..rolling import bonuses, rolls
from ..rolling.attempts import compete
from ..sheet_keys import BlueRoseRuling
from ..tables import focuses
from ..tables.action_table import AIR
from ..tables.effect_rows import EffectRow, grant
from ..tables.stunt_table import Purchase, StuntRow

MIGHT, ACROBATICS = "Strength (Might)", "Dexterity (Acrobatics)"
_STAYING_ON = {"mounted": "Dexterity (Riding)", "driving": "Strength (Driving)", "passenger": ACROBATICS}
_CLIPPED = EffectRow({"flying": -3}, "next-turn", on="target", clock="target")
_DISARMED = EffectRow({"disarmed": 1}, "encounter", on="target")


class StuntUse(Struct, gc=False):
    """A stunt being performed. `action` is the roll that it follows."""

    hero: BlueRoseCharacter
    target: BlueRoseCharacter | None
    action: e.Tested | None
    row: StuntRow
    command: c.Stunt


def second_attack(ruling: BlueRoseRuling, opening: Opening | None, command: c.Stunt) -> None:
    weapon = _weapon_of(opening.test if opening else None)
    attacks.attack(ruling, actions.as_attack(command, weapon=weapon), granted=True)


def _weapon_of(action: e.Tested | None) -> str:
    return action.what if action and action.kind == "attack" else ""


def take_effect(
    ruling: BlueRoseRuling,
    character: BlueRoseCharacter,
    opening: Opening | None,
    row: StuntRow,
    command: c.Stunt,
    measures: int,
) -> None:
    target = ruling.who(command.target) if command.target else None
    use = StuntUse(character, target, opening.test if opening else None, row, command)
    if row.reach and (command.range or 0) > row.reach:
        ruling.object("range", f"{row.name} reaches {row.reach} yards, not {command.range}.", "Choose a nearer target.")
    if target is character and row.targeted and not row.second_target:
        ruling.object("self", f"{row.name} takes someone other than {character.name}.", "Change the target.")
    if _wins(ruling, use):
        _apply(ruling, use, measures)
    _check_dice(ruling, row, command)


def _check_dice(ruling: BlueRoseRuling, row: StuntRow, command: c.Stunt) -> None:
    typed = rolls.is_typed(command) or command.vs_dice or command.vs_total or command.damage_dice
    may_roll = row.damage or row.second_target or row.lasting or row.does == "topple"
    if typed and not (ruling.checks or may_roll):
        hint = f"Give the dice to the {row.grants} that follows it." if row.grants else "Leave the dice out."
        raise Refusal(f"There is nothing to roll for {row.name} here.", hint)


def _wins(ruling: BlueRoseRuling, use: StuntUse) -> bool:
    """Roll whatever stands between buying the stunt and its effect."""
    character, target, row, command = use.hero, use.target, use.row, use.command
    match row.does:
        case "shove" | "topple" if target and target is not character and ruling.state.world.effect(target.id, "firm"):
            best = max((MIGHT, ACROBATICS), key=lambda what: _aptitude(ruling, target, what))
            return _contest(ruling, use, MIGHT, command.focus or best)
        case "disarm" if target:
            own, theirs = weapons.wielded(character, _weapon_of(use.action)), weapons.wielded(target)
            return _contest(ruling, use, weapons.tested(own), weapons.tested(theirs))
        case "amuse":
            return target is None or _amuses(ruling, use, target)
        case "befriend" if not (command.hostile or rolls.is_typed(command) or command.vs_dice or command.vs_total):
            return True
        case "disrupt":
            return _disrupts(ruling, use)
    if row.contest:
        return _contest(ruling, use, *row.contest)
    if row.test and command.focus and focuses.ask(command.focus).ability != row.test.lower():
        raise Refusal(f"{row.name} is a {row.test} test.", f"Give --focus a focus of {row.test}.")
    return not row.test or _passes(ruling, use, command.focus or row.test, row.tn, ("Success", "Failure"))


def _aptitude(ruling: BlueRoseRuling, character: BlueRoseCharacter, what: str) -> int:
    ask = focuses.ask(what)
    return sum(
        modifier.amount for modifier in bonuses.from_sheet(character, ask, bonuses.focus(ruling, character, ask))
    )


def _contest(ruling: BlueRoseRuling, use: StuntUse, own_test: str, their_test: str) -> bool:
    character, target, command = use.hero, use.target, use.command
    if target is None:
        raise Refusal(f"{use.row.name} needs a target to test against.", "Add --target NAME.")
    own = rolls.attempt(ruling, character, focuses.ask(own_test), command, target=target.id, opposed=True)
    given, ask = rolls.opponents(command, 1)[0], focuses.ask(their_test)
    theirs = rolls.attempt(
        ruling, target, ask, given, "resist", role="vs", prefix="vs-", target=character.id, opposed=True
    )
    winner = compete([own, theirs])
    for side in (own, theirs):
        rolls.record_contest(ruling, side, winner is not None, extra=side is own)
    ruling.result.update(total=own.total, success=own.success, outcome=own.outcome, degree=own.degree)
    ruling.result["winner"] = winner.hero.name if winner else None
    return winner is own


def _passes(ruling: BlueRoseRuling, use: StuntUse, what: str, tn: int, words: tuple[str, str]) -> bool:
    made = rolls.attempt(ruling, use.hero, focuses.ask(what), use.command).judge(tn)
    rolls.report(ruling, rolls.record(ruling, made, words, extra=True))
    return bool(made.success)


def _amuses(ruling: BlueRoseRuling, use: StuntUse, target: BlueRoseCharacter) -> bool:
    ask, given = focuses.ask(use.row.test), rolls.lone_opponent(use.command)
    made = rolls.attempt(ruling, target, ask, given, "resist", role="vs", prefix="vs-").judge(use.row.tn)
    rolls.record(ruling, made, ("Keeps a straight face", "Laughs"))
    ruling.result["success"] = not made.success
    return not made.success


def _disrupts(ruling: BlueRoseRuling, use: StuntUse) -> bool:
    """Of several arcana on the target, --text picks one by its name."""
    command = use.command
    who = command.target or (use.action and use.action.target)
    lasting = (effect for effect in ruling.state.world.effects if effect.who == who and "arcanum" in effect.bonuses)
    earlier = [effect for effect in lasting if effect.entry != command.follows]
    named = [effect for effect in earlier if effect.source.casefold() in command.text.casefold()]
    arcanum = next(iter(named or earlier), None)
    tn = rolls.target_number(ruling, command.tn) or (arcanum.total if arcanum else None)
    if tn is None:
        raise Refusal("Rosebook knows of no lasting arcanum on that target.", "Give the total of its test with --tn N.")
    won = _passes(ruling, use, use.row.test, tn, ("Disrupted", "It holds"))
    if won and arcanum:
        ruling.emit(e.EffectEnded(arcanum.who, arcanum.source))
    return won


def _apply(ruling: BlueRoseRuling, use: StuntUse, measures: int) -> None:
    character, target, row, command = use.hero, use.target, use.row, use.command
    if row.effect:
        grant(ruling, row.name, row.effect, character.id, command.target, measures, _effect_text(ruling, use))
    if row.yards:
        moved = Aside(f"{row.yards * measures} yards")
        ruling.checks.append(Check("distance", None, "moved", origin="typed", asides=(moved,)))
    if row.damage and use.action and use.action.kind == "test":
        throw = Throw()
        attack_damage.add_damage(ruling, character, throw, Purchase(ruling.entry, command, row))
        ruling.checks.append(throw.check("roll", character.id, "further damage", throw.total))
    match row.does:
        case "reload" if weapon := weapons.missile(ruling, character):
            ruling.emit(e.WeaponReloaded(character.id, weapon.name))
        case "seize":
            ruling.emit(e.InitiativeSeized(character.id))
        case "topple" if target:
            _topple(ruling, use, target)
        case "disarm" if target:
            _disarm(ruling, use, target)


def _effect_text(ruling: BlueRoseRuling, use: StuntUse) -> str:
    if use.row.does == "lend":
        return _lent(ruling, use)
    return use.command.text if use.row.effect and use.row.effect.offered else ""


def _lent(ruling: BlueRoseRuling, use: StuntUse) -> str:
    character, action, ask = use.hero, use.action, focuses.ask(use.command.focus)
    if not ask.focus:
        raise Refusal(f"{use.row.name} lends a focus.", "Name it with --focus FOCUS.")
    if character.focus_bonus(ask.listed):
        ruling.object("focus", f"{character.name} has {ask.focus} already.", "Choose another focus.")
    elif action and action.kind == "test" and (tested := focuses.ask(action.what).ability) != ask.ability:
        ruling.object("focus", f"The test was of {tested.capitalize()}.", "Choose a focus of that ability.")
    return ask.listed


def _disarm(ruling: BlueRoseRuling, use: StuntUse, target: BlueRoseCharacter) -> None:
    character = use.hero
    throw = ruling.throw("distance", "1d6", use.command.damage_dice, character, "--damage-dice")
    throw.modify(character.strength, "Strength")
    ruling.checks.append(throw.check("distance", character.id, "yards that the weapon flies", max(0, throw.total)))
    lost = weapons.WITHOUT.format(weapons.wielded(target).name if target.weapons else "weapon")
    grant(ruling, weapons.DISARMED, _DISARMED, character.id, target.id, text=lost)


def _topple(ruling: BlueRoseRuling, use: StuntUse, target: BlueRoseCharacter) -> None:
    if target.posture in AIR:
        grant(ruling, use.row.name, _CLIPPED, use.hero.id, target.id)
    elif target.posture not in _STAYING_ON or _unseats(ruling, use, target):
        ruling.emit(e.Moved(target.id, "prone"))


def _unseats(ruling: BlueRoseRuling, use: StuntUse, rider: BlueRoseCharacter) -> bool:
    """If a contest against Stand Firm took the typed dice, a rider's test is rolled."""
    character, ask = use.hero, focuses.ask(_STAYING_ON[rider.posture])
    given = c.Rolling() if ruling.checks else rolls.lone_opponent(use.command)
    made = rolls.attempt(ruling, rider, ask, given, "resist", role="staying on", prefix="vs-", target=character.id)
    if rolls.record(ruling, made.judge(10 + character.strength), ("Stays on", "Thrown")).success:
        return False
    fall = ruling.throw("fall", "1d6", use.command.damage_dice, None, "--damage-dice")
    health.harm(ruling, rider, fall, character.id, penetrating=True)
    return True
