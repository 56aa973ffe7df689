"""What a stunt does in its own entry. What it does to the action before it is decided with that action."""

from msgspec import Struct

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Aside, Check
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.world import Opening
from ..errors import Refusal
from ..ruling import Throw
from . import actions, attacks, bonuses, focuses, health, rolls, weapons, wounds
from .action_table import AIR
from .attempts import compete
from .boons import Boon, grant
from .sheet import Rose
from .stunt_table import Purchase, StuntRow

MIGHT, ACROBATICS = "Strength (Might)", "Dexterity (Acrobatics)"
_STAYING_ON = {"mounted": "Dexterity (Riding)", "driving": "Strength (Driving)", "passenger": ACROBATICS}
_CLIPPED = Boon({"flying": -3}, "next-turn", on="target", clock="target")
_DISARMED = Boon({"disarmed": 1}, "encounter", on="target")


class Feat(Struct, gc=False):
    """A stunt being performed. `action` is the roll that it follows."""

    hero: Hero
    target: Hero | None
    action: e.Tested | None
    row: StuntRow
    command: c.Stunt


def second_attack(ruling: Rose, opening: Opening | None, command: c.Stunt) -> None:
    weapon = _weapon_of(opening.test if opening else None)
    attacks.attack(ruling, actions.as_attack(command, weapon=weapon), granted=True)


def _weapon_of(action: e.Tested | None) -> str:
    return action.what if action and action.kind == "attack" else ""


def take_effect(
    ruling: Rose, hero: Hero, opening: Opening | None, row: StuntRow, command: c.Stunt, measures: int
) -> None:
    target = ruling.who(command.target) if command.target else None
    feat = Feat(hero, target, opening.test if opening else None, row, command)
    if row.reach and (command.range or 0) > row.reach:
        ruling.object("range", f"{row.name} reaches {row.reach} yards, not {command.range}.", "Choose a nearer target.")
    if target is hero and row.targeted and not row.second_target:
        ruling.object("self", f"{row.name} takes someone other than {hero.name}.", "Change the target.")
    if _wins(ruling, feat):
        _apply(ruling, feat, measures)
    _check_dice(ruling, row, command)


def _check_dice(ruling: Rose, row: StuntRow, command: c.Stunt) -> None:
    typed = rolls.is_typed(command) or command.vs_dice or command.vs_total or command.damage_dice
    may_roll = row.damage or row.second_target or row.lasting or row.does == "topple"
    if typed and not (ruling.checks or may_roll):
        hint = f"Give the dice to the {row.grants} that follows it." if row.grants else "Leave the dice out."
        raise Refusal(f"There is nothing to roll for {row.name} here.", hint)


def _wins(ruling: Rose, feat: Feat) -> bool:
    """Roll whatever stands between buying the stunt and its effect."""
    hero, target, row, command = feat.hero, feat.target, feat.row, feat.command
    match row.does:
        case "shove" | "topple" if target and target is not hero and ruling.state.world.effect(target.id, "firm"):
            best = max((MIGHT, ACROBATICS), key=lambda what: _aptitude(ruling, target, what))
            return _contest(ruling, feat, MIGHT, command.focus or best)
        case "disarm" if target:
            own, theirs = weapons.wielded(hero, _weapon_of(feat.action)), weapons.wielded(target)
            return _contest(ruling, feat, weapons.tested(own), weapons.tested(theirs))
        case "amuse":
            return target is None or _amuses(ruling, feat, target)
        case "befriend" if not (command.hostile or rolls.is_typed(command) or command.vs_dice or command.vs_total):
            return True
        case "disrupt":
            return _disrupts(ruling, feat)
    if row.contest:
        return _contest(ruling, feat, *row.contest)
    if row.test and command.focus and focuses.ask(command.focus).ability != row.test.lower():
        raise Refusal(f"{row.name} is a {row.test} test.", f"Give --focus a focus of {row.test}.")
    return not row.test or _passes(ruling, feat, command.focus or row.test, row.tn, ("Success", "Failure"))


def _aptitude(ruling: Rose, hero: Hero, what: str) -> int:
    ask = focuses.ask(what)
    return sum(modifier.amount for modifier in bonuses.from_sheet(hero, ask, bonuses.focus(ruling, hero, ask)))


def _contest(ruling: Rose, feat: Feat, own_test: str, their_test: str) -> bool:
    hero, target, command = feat.hero, feat.target, feat.command
    if target is None:
        raise Refusal(f"{feat.row.name} needs a target to test against.", "Add --target NAME.")
    own = rolls.attempt(ruling, hero, focuses.ask(own_test), command, target=target.id, opposed=True)
    given, ask = rolls.opponents(command, 1)[0], focuses.ask(their_test)
    theirs = rolls.attempt(ruling, target, ask, given, "resist", role="vs", prefix="vs-", target=hero.id, opposed=True)
    winner = compete([own, theirs])
    for side in (own, theirs):
        rolls.record_contest(ruling, side, winner is not None, extra=side is own)
    ruling.result.update(total=own.total, success=own.success, outcome=own.outcome, degree=own.degree)
    ruling.result["winner"] = winner.hero.name if winner else None
    return winner is own


def _passes(ruling: Rose, feat: Feat, what: str, tn: int, words: tuple[str, str]) -> bool:
    made = rolls.attempt(ruling, feat.hero, focuses.ask(what), feat.command).judge(tn)
    rolls.report(ruling, rolls.record(ruling, made, words, extra=True))
    return bool(made.success)


def _amuses(ruling: Rose, feat: Feat, target: Hero) -> bool:
    ask, given = focuses.ask(feat.row.test), rolls.lone_opponent(feat.command)
    made = rolls.attempt(ruling, target, ask, given, "resist", role="vs", prefix="vs-").judge(feat.row.tn)
    rolls.record(ruling, made, ("Keeps a straight face", "Laughs"))
    ruling.result["success"] = not made.success
    return not made.success


def _disrupts(ruling: Rose, feat: Feat) -> bool:
    """Of several arcana on the target, --text picks one by its name."""
    command = feat.command
    who = command.target or (feat.action and feat.action.target)
    lasting = (effect for effect in ruling.state.world.effects if effect.who == who and "arcanum" in effect.bonuses)
    earlier = [effect for effect in lasting if effect.entry != command.follows]
    named = [effect for effect in earlier if effect.source.casefold() in command.text.casefold()]
    arcanum = next(iter(named or earlier), None)
    tn = rolls.target_number(ruling, command.tn) or (arcanum.total if arcanum else None)
    if tn is None:
        raise Refusal("Rosebook knows of no lasting arcanum on that target.", "Give the total of its test with --tn N.")
    won = _passes(ruling, feat, feat.row.test, tn, ("Disrupted", "It holds"))
    if won and arcanum:
        ruling.emit(e.EffectEnded(arcanum.who, arcanum.source))
    return won


def _apply(ruling: Rose, feat: Feat, measures: int) -> None:
    hero, target, row, command = feat.hero, feat.target, feat.row, feat.command
    if row.boon:
        grant(ruling, row.name, row.boon, hero.id, command.target, measures, _boon_text(ruling, feat))
    if row.yards:
        moved = Aside(f"{row.yards * measures} yards")
        ruling.checks.append(Check("distance", None, "moved", origin="typed", asides=(moved,)))
    if row.damage and feat.action and feat.action.kind == "test":
        throw = Throw()
        wounds.add_damage(ruling, hero, throw, Purchase(ruling.entry, command, row))
        ruling.checks.append(throw.check("roll", hero.id, "further damage", throw.total))
    match row.does:
        case "reload" if weapon := weapons.missile(ruling, hero):
            ruling.emit(e.WeaponReloaded(hero.id, weapon.name))
        case "seize":
            ruling.emit(e.InitiativeSeized(hero.id))
        case "topple" if target:
            _topple(ruling, feat, target)
        case "disarm" if target:
            _disarm(ruling, feat, target)


def _boon_text(ruling: Rose, feat: Feat) -> str:
    if feat.row.does == "lend":
        return _lent(ruling, feat)
    return feat.command.text if feat.row.boon and feat.row.boon.offered else ""


def _lent(ruling: Rose, feat: Feat) -> str:
    hero, action, ask = feat.hero, feat.action, focuses.ask(feat.command.focus)
    if not ask.focus:
        raise Refusal(f"{feat.row.name} lends a focus.", "Name it with --focus FOCUS.")
    if hero.focus_bonus(ask.listed):
        ruling.object("focus", f"{hero.name} has {ask.focus} already.", "Choose another focus.")
    elif action and action.kind == "test" and (tested := focuses.ask(action.what).ability) != ask.ability:
        ruling.object("focus", f"The test was of {tested.capitalize()}.", "Choose a focus of that ability.")
    return ask.listed


def _disarm(ruling: Rose, feat: Feat, target: Hero) -> None:
    hero = feat.hero
    throw = ruling.throw("distance", "1d6", feat.command.damage_dice, hero, "--damage-dice")
    throw.modify(hero.strength, "Strength")
    ruling.checks.append(throw.check("distance", hero.id, "yards that the weapon flies", max(0, throw.total)))
    lost = weapons.WITHOUT.format(weapons.wielded(target).name if target.weapons else "weapon")
    grant(ruling, weapons.DISARMED, _DISARMED, hero.id, target.id, text=lost)


def _topple(ruling: Rose, feat: Feat, target: Hero) -> None:
    if target.posture in AIR:
        grant(ruling, feat.row.name, _CLIPPED, feat.hero.id, target.id)
    elif target.posture not in _STAYING_ON or _unseats(ruling, feat, target):
        ruling.emit(e.Moved(target.id, "prone"))


def _unseats(ruling: Rose, feat: Feat, rider: Hero) -> bool:
    """If a contest against Stand Firm took the typed dice, a rider's test is rolled."""
    hero, ask = feat.hero, focuses.ask(_STAYING_ON[rider.posture])
    given = c.Rolling() if ruling.checks else rolls.lone_opponent(feat.command)
    made = rolls.attempt(ruling, rider, ask, given, "resist", role="staying on", prefix="vs-", target=hero.id)
    if rolls.record(ruling, made.judge(10 + hero.strength), ("Stays on", "Thrown")).success:
        return False
    fall = ruling.throw("fall", "1d6", feat.command.damage_dice, None, "--damage-dice")
    health.harm(ruling, rider, fall, hero.id, penetrating=True)
    return True
