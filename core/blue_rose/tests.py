"""Basic, opposed and advanced tests."""

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...events.entry import Check, Modifier
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import Refusal
from ..game import Rules
from . import focuses, rolls
from .rolls import Attempt
from .sheet import Rose

RULES = Rules()
OPPOSITION = "The opposition"


@RULES.resolves(c.Test)
def _resolve(state: BlueRoseState, command: c.Test) -> c.Test:
    sides = tuple(c.Side(side.who, focuses.read(side.what, state.characters[side.who])) for side in command.vs)
    toward = command.toward
    if toward and not command.threshold:
        toward = names.match(toward, state.world.tasks, "advanced test", "Begin one by giving --threshold N too.")
    elif toward:
        toward = next(
            (name for name in state.world.tasks if names.plain(name) == names.plain(toward)), names.new_name(toward)
        )
    return replace(command, what=focuses.read(command.what, state.characters[command.who]), vs=sides, toward=toward)


@RULES.decides(c.Test)
def _test(ruling: Rose, command: c.Test) -> None:
    hero, tn = ruling.who(command.who), rolls.target_number(ruling, command.tn)
    rolls.able(ruling, hero, command.resist)
    ask, opposed = focuses.ask(command.what), bool(command.vs or command.vs_total or command.vs_dice)
    granted = not command.resist and _granted(ruling, hero, ask)
    if granted:
        ruling.emit(e.Acted(hero.id, "Test", "test"))
    target = command.vs[0].who if command.vs else None
    made = rolls.attempt(
        ruling, hero, ask, command, "resist" if command.resist else "test", target=target, opposed=opposed
    )
    if opposed:
        _opposed(ruling, command, made, tn, granted)
    else:
        more = f"degree {made.judge(tn).degree}" if command.toward and made.judge(tn).degree else ""
        rolls.report(ruling, rolls.record(ruling, made.judge(tn), extra=granted, more=more))
    if command.toward or command.threshold:
        _advance(ruling, command, made)


def _granted(ruling: Rose, hero: Hero, ask: focuses.Ask) -> bool:
    """Whether a stunt has called for this test. That Makes Me Wonder calls only for another Perception focus."""
    opening = ruling.state.world.openings.get(hero.id)
    if not opening or "test" not in opening.grants:
        return False
    return bool(opening.spent_on("And Another Thing")) or (
        ask.ability == "perception" and ask.words != opening.test.what
    )


def _opposed(ruling: Rose, command: c.Test, made: Attempt, tn: int | None, granted: bool) -> None:
    ids = [command.who, *(side.who for side in command.vs)]
    if len(set(ids)) < len(ids):
        raise Refusal("Someone is in that test twice.", "Name each side once.")
    count = max(len(command.vs), len(command.vs_total) + min(len(command.vs_dice), len(command.vs)))
    given, sides = rolls.opponents(command, count), [made]
    for index, opponent in enumerate(command.vs):
        other, role = ruling.who(opponent.who), "vs" if not index else f"vs {index + 1}"
        rolls.able(ruling, other, resisting=True)
        ask = focuses.ask(opponent.what)
        sides.append(
            rolls.attempt(ruling, other, ask, given[index], role=role, prefix="vs-", target=command.who, opposed=True)
        )
    for unnamed in given[len(command.vs) :]:
        total = (unnamed.total or 0) + unnamed.mod
        sides.append(
            Attempt(Hero("", OPPOSITION), made.ask, "resist", total, unnamed.drama, False, (), "called", (), focus=1)
        )
    winner = rolls.compete(sides, tn)
    for side in sides:
        if side.hero.id:
            rolls.record(ruling, side, ("Wins", "Loses" if winner else "No winner"), extra=granted and side is made)
        else:
            said = (Modifier(side.total, "called out"),)
            ruling.checks.append(
                Check("opposition", None, OPPOSITION, modifiers=said, total=side.total, origin="called")
            )
    rolls.report(ruling, made)
    ruling.result["winner"] = winner.hero.name if winner else None


def _advance(ruling: Rose, command: c.Test, made: Attempt) -> None:
    if not command.toward or made.against is None:
        raise Refusal(
            "An advanced test needs a name and a TN.", "Give --toward NAME, --tn N and, at first, --threshold N."
        )
    if made.success and made.degree is None:
        raise Refusal("An advanced test adds up the Drama Die.", "Say what it shows with --drama N.")
    done, threshold = ruling.state.world.tasks.get(command.toward, (0, 0))
    threshold = command.threshold or threshold
    if not threshold:
        ruling.object("task", f"{command.toward} is not under way.", "Begin it by giving --threshold N.")
    done += made.degree or 0
    ruling.emit(e.TaskAdvanced(command.toward, made.degree or 0, command.threshold))
    says = f"{done} of {threshold}" + ", done" * (done >= threshold)
    ruling.checks.append(Check("progress", None, command.toward, says=says, origin="typed"))
    ruling.result.update(progress=done, threshold=threshold, complete=done >= threshold)
