"""What a stunt does in its own entry. What it does to the action before it is decided with that action."""

from msgspec.structs import asdict

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Check
from ...projections.blue_rose import gear
from ...projections.blue_rose.hero import Hero
from ..errors import Refusal
from . import actions, attacks, focuses, health, rolls
from .action_table import AIR
from .boons import Boon, grant
from .sheet import Rose
from .stunt_table import StuntRow

MIGHT, ACROBATICS = "Strength (Might)", "Dexterity (Acrobatics)"
_STAYING_ON = {"mounted": "Dexterity (Riding)", "driving": "Strength (Driving)", "passenger": ACROBATICS}
_CLIPPED = Boon({"flying": -3}, "next-turn", on="target", clock="target")


def take_effect(ruling: Rose, hero: Hero, row: StuntRow, command: c.Stunt, measures: int, at_once: bool) -> None:
    target = ruling.who(command.target) if command.target else None
    if row.reach and (command.range or 0) > row.reach:
        ruling.object("range", f"{row.name} reaches {row.reach} yards, not {command.range}.", "Choose a nearer target.")
    if at_once:
        _second_attack(ruling, hero, command)
    elif _wins(ruling, hero, target, row, command):
        _apply(ruling, hero, target, row, command, measures)
    typed = command.dice or command.vs_dice or command.damage_dice or command.total is not None
    if typed and not (
        ruling.checks or row.damage or row.second_target or row.lasting or row.does in ("shove", "topple")
    ):
        raise Refusal(f"There is nothing to roll for {row.name} here.", "Leave the dice out.")


def _second_attack(ruling: Rose, hero: Hero, command: c.Stunt) -> None:
    opening = ruling.state.world.openings.get(hero.id)
    first = opening.test if opening and opening.test.kind == "attack" else None
    target = command.target or (first.target if first else None)
    if not target:
        raise Refusal("The second attack needs a target.", "Add --target NAME.")
    given = {field: value for field, value in asdict(command).items() if field in c.Attack.__struct_fields__}
    left = ruling.result["stunt_points"]
    given.update(target=target, weapon=first.what if first else "")
    attacks.attack(ruling, c.Attack(**given), granted=True)
    ruling.result["stunt_points"] = left


def _contest(ruling: Rose, hero: Hero, target: Hero, asks: tuple[str, str], command: c.Stunt) -> bool:
    own = rolls.attempt(ruling, hero, focuses.ask(asks[0]), command, target=target.id, opposed=True)
    given = rolls.opponents(command, 1)[0]
    theirs = rolls.attempt(
        ruling, target, focuses.ask(asks[1]), given, "resist", role="vs", prefix="vs-", target=hero.id, opposed=True
    )
    winner = rolls.compete([own, theirs])
    for side in (own, theirs):
        rolls.record(ruling, side, ("Wins", "Loses" if winner else "No winner"), extra=side is own)
    ruling.result.update(total=own.total, success=own.success, winner=winner.hero.name if winner else None)
    return winner is own


def _test(
    ruling: Rose, hero: Hero, what: str, given: c.Rolling, tn: int, words: tuple[str, str], resisting: bool = False
) -> bool:
    role, prefix = ("vs", "vs-") if resisting else ("test", "")
    made = rolls.attempt(
        ruling, hero, focuses.ask(what), given, "resist" if resisting else "test", role=role, prefix=prefix
    )
    rolls.record(ruling, made.judge(tn), words, extra=not resisting)
    ruling.result.update(total=made.total, success=bool(made.success) != resisting)
    return bool(made.success)


def _theirs(command: c.Stunt) -> c.Rolling:
    """Where only the target rolls, --dice will do for --vs-dice."""
    return rolls.opponents(command, 1)[0] if command.vs_dice or command.vs_total else command


def _wins(ruling: Rose, hero: Hero, target: Hero | None, row: StuntRow, command: c.Stunt) -> bool:
    """Roll whatever stands between buying the stunt and its effect."""
    match row.does:
        case "shove" | "topple" if target and target is not hero and ruling.state.world.effect(target.id, "firm"):
            best = max((MIGHT, ACROBATICS), key=lambda what: _aptitude(target, what))
            return _contest(ruling, hero, target, (MIGHT, command.focus or best), command)
        case "disarm" if target:
            opening = ruling.state.world.openings.get(hero.id)
            own = actions.weapon(hero, opening.test.what if opening and opening.test.kind == "attack" else "")
            own_ask, their_ask = (
                focuses.spelled(gear.GROUPS[w.group], w.group) for w in (own, actions.weapon(target, ""))
            )
            return _contest(ruling, hero, target, (own_ask, their_ask), command)
        case "amuse":
            return not (
                target
                and _test(ruling, target, row.test, _theirs(command), row.tn, ("Keeps a straight face", "Laughs"), True)
            )
        case "befriend" if not (command.hostile or command.dice or command.total is not None):
            return True
        case "disrupt":
            return _disrupt(ruling, hero, target, row, command)
    if row.contest:
        if target is None:
            raise Refusal(f"{row.name} needs a target to test against.", "Add --target NAME.")
        return _contest(ruling, hero, target, row.contest, command)
    if row.test:
        if command.focus and focuses.ask(command.focus).ability != row.test.lower():
            raise Refusal(f"{row.name} is a {row.test} test.", f"Give --focus a focus of {row.test}.")
        return _test(ruling, hero, command.focus or row.test, command, row.tn, ("Success", "Failure"))
    return True


def _aptitude(hero: Hero, what: str) -> int:
    ask = focuses.ask(what)
    focus = rolls.IMPROVED_FOCUS if ask.listed in hero.improved_focuses else rolls.FOCUS * (ask.listed in hero.focuses)
    return hero.score(ask.ability) + focus - hero.clumsiness() * (ask.ability == "dexterity")


def _disrupt(ruling: Rose, hero: Hero, target: Hero | None, row: StuntRow, command: c.Stunt) -> bool:
    world = ruling.state.world
    opening = world.openings.get(hero.id)
    who = target.id if target else opening.test.target if opening else None
    arcana = [x for x in world.effects if x.who == who and "arcanum" in x.bonuses and x.entry != command.follows]
    arcanum = next((x for x in arcana if command.text.casefold() in x.source.casefold()), None)
    tn = rolls.target_number(ruling, command.tn) or (arcanum.total if arcanum else None)
    if tn is None:
        raise Refusal("Rosebook knows of no lasting arcanum on that target.", "Give the total of its test with --tn N.")
    if (won := _test(ruling, hero, row.test, command, tn, ("Disrupted", "It holds"))) and arcanum:
        ruling.emit(e.EffectEnded(arcanum.who, arcanum.source))
    return won


def _apply(ruling: Rose, hero: Hero, target: Hero | None, row: StuntRow, command: c.Stunt, measures: int) -> None:
    if row.boon:
        text = _lent(ruling, hero, command) if row.does == "lend" else command.text if row.boon.offered else ""
        grant(ruling, row.name, row.boon, hero.id, command.target, measures, text)
    match row.does:
        case "reload":
            ruling.emit(e.WeaponReloaded(hero.id, actions.missile(ruling, hero).name))
        case "seize":
            ruling.emit(e.InitiativeSeized(hero.id))
        case "topple" if target:
            _topple(ruling, hero, target, command)
        case "disarm" if target:
            throw = ruling.throw("distance", "1d6", command.damage_dice, hero, "--damage-dice")
            throw.modify(hero.strength, "Strength")
            ruling.checks.append(throw.check("distance", None, "yards that the weapon flies", max(0, throw.total)))
            lost = Boon({"disarmed": 1}, "encounter", on="target", text=f"no {actions.weapon(target, '').name}")
            grant(ruling, actions.DISARMED, lost, hero.id, target.id)
        case "shove":
            says = f"{2 * measures} yards"
            ruling.checks.append(Check("distance", None, "moved", says=says, origin="typed"))


def _lent(ruling: Rose, hero: Hero, command: c.Stunt) -> str:
    ask = focuses.ask(command.focus or "Accuracy")
    if not ask.focus:
        raise Refusal("Resources at Hand lends a focus.", "Name it with --focus FOCUS.")
    opening = ruling.state.world.openings.get(hero.id)
    if ask.listed in hero.focuses + hero.improved_focuses:
        ruling.object("focus", f"{hero.name} has {ask.focus} already.", "Choose another focus.")
    elif opening and opening.test.kind == "test" and (tested := focuses.ask(opening.test.what).ability) != ask.ability:
        ruling.object("focus", f"The test was of {tested.capitalize()}.", "Choose a focus of that ability.")
    return ask.listed


def _topple(ruling: Rose, hero: Hero, target: Hero, command: c.Stunt) -> None:
    if target.posture in AIR:
        grant(ruling, command.stunt, _CLIPPED, hero.id, target.id)
        return
    if what := _STAYING_ON.get(target.posture):
        given = rolls.PLAIN if ruling.checks else _theirs(command)
        made = rolls.attempt(ruling, target, focuses.ask(what), given, "resist", role="staying on", prefix="vs-")
        if rolls.record(ruling, made.judge(10 + hero.strength), ("Stays on", "Thrown")).success:
            return
        throw = ruling.throw("fall", "1d6", command.damage_dice, None, "--damage-dice")
        health.harm(ruling, target, throw, hero.id, penetrating=True)
    ruling.emit(e.Moved(target.id, "prone"))
