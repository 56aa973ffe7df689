"""Basic, opposed and advanced tests."""

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.entry import Aside, Check, Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Refusal
from ...rules import names
from ...rules.game import Rules
from ..name_parsing import known_or_new
from ..sheet_keys import BlueRoseRuling
from ..tables import focuses
from . import bonuses, rolls
from .attempts import Attempt, compete

RULES = Rules()
OPPOSITION = "The opposition"


@RULES.resolves(c.Test)
def _resolve(state: BlueRoseState, command: c.Test) -> c.Test:
    if command.contest and not (command.vs or command.vs_total):
        raise Refusal("A contest needs an opponent.", "Add --vs NAME WHAT.")
    return replace(
        bonuses.spell_out(state, command),
        what=focuses.read(command.what, state.characters[command.who]),
        vs=tuple(c.Side(side.who, focuses.read(side.what, state.characters[side.who])) for side in command.vs),
        toward=_task(state, command) if command.toward else "",
        vs_for=rolls.typed_for(command, tuple(side.who for side in command.vs)),
    )


def _task(state: BlueRoseState, command: c.Test) -> str:
    if command.threshold:
        return known_or_new(command.toward, state.world.tasks)
    return names.match(command.toward, state.world.tasks, "advanced test", "Begin one by giving --threshold N too.")


@RULES.decides(c.Test)
def _test(ruling: BlueRoseRuling, command: c.Test) -> None:
    character, tn, ask = ruling.who(command.who), rolls.target_number(ruling, command.tn), focuses.ask(command.what)
    rolls.able(ruling, character, command.resist)
    granted = not command.resist and _granted(ruling, character, ask)
    if granted:
        ruling.emit(e.Acted(character.id, "Test", "test", ruling.secret))
    opposed = bool(command.vs or command.vs_total or command.vs_dice)
    kind, target = "resist" if command.resist else "test", command.vs[0].who if command.vs else None
    made = rolls.attempt(ruling, character, ask, command, kind, target=target, opposed=opposed)
    if opposed:
        _opposed(ruling, command, made, tn, granted)
    else:
        made.judge(tn)
        more = Aside(f"degree {made.degree}") if command.toward and made.degree else None
        rolls.report(ruling, rolls.record(ruling, made, extra=granted, more=more))
    if command.toward or command.threshold:
        _advance(ruling, command, made)
    rolls.check_rerolls(ruling)


def _granted(ruling: BlueRoseRuling, character: BlueRoseCharacter, ask: focuses.AbilityFocus) -> bool:
    """Whether a stunt has called for this test. That Makes Me Wonder calls only for another Perception focus."""
    opening = ruling.state.world.opening(character.id, ruling.secret)
    if not opening or "test" not in opening.grants:
        return False
    wonders = ask.ability == "perception" and ask.words != opening.test.what
    return wonders or bool(opening.spent_on("And Another Thing"))


def _opposed(ruling: BlueRoseRuling, command: c.Test, made: Attempt, tn: int | None, granted: bool) -> None:
    sides = [made, *_opponents(ruling, command, made)]
    winner = compete(sides, tn)
    for side in sides:
        if side.hero.id:
            rolls.record_contest(ruling, side, winner is not None, extra=granted and side is made)
        else:
            said = (Modifier(side.total, "called out"),)
            check = Check("opposition", None, OPPOSITION, modifiers=said, total=side.total, origin="called")
            ruling.checks.append(check)
    rolls.report(ruling, made)
    ruling.result["winner"] = winner.hero.name if winner else None


def _opponents(ruling: BlueRoseRuling, command: c.Test, made: Attempt) -> list[Attempt]:
    """Those named, and then a nameless one for each called-out total that is left over."""
    ids = [command.who, *(side.who for side in command.vs)]
    if len(set(ids)) < len(ids):
        raise Refusal("Someone is in that test twice.", "Name each side once.")
    owners = command.vs_for or ids[1:]
    named = len(owners)
    given = rolls.opponents(command, max(named, min(len(command.vs_dice), named) + len(command.vs_total)))
    theirs, untyped = dict(zip(owners, given, strict=False)), c.Rolling(use=command.use, hold=command.hold)
    kind = "test" if command.contest or ruling.state.rules["opponent-stunts"] == "always" else "resist"
    sides = []
    for side in command.vs:
        other, ask, own = ruling.who(side.who), focuses.ask(side.what), theirs.get(side.who, untyped)
        rolls.able(ruling, other, resisting=True)
        sides.append(
            rolls.attempt(
                ruling, other, ask, own, kind, role=f"vs {other.id}", prefix="vs-", target=command.who, opposed=True
            )
        )
    return sides + [_nameless(made.ask, each) for each in given[named:]]


def _nameless(ask: focuses.AbilityFocus, given: c.Rolling) -> Attempt:
    total, unrequired = (given.total or 0) + given.mod, replace(ask, required=False)
    return Attempt(BlueRoseCharacter("", OPPOSITION), unrequired, "resist", total, given.drama, False, (), "called", ())


def _advance(ruling: BlueRoseRuling, command: c.Test, made: Attempt) -> None:
    if not command.toward or made.against is None:
        hint = "Give --toward NAME, --tn N and, at first, --threshold N."
        raise Refusal("An advanced test needs a name and a TN.", hint)
    if made.success and made.degree is None:
        raise Refusal("An advanced test adds up the Drama Die.", "Say what it shows with --drama N.")
    done, threshold = ruling.state.world.tasks.get(command.toward, (0, 0))
    done, threshold = done + (made.degree or 0), command.threshold or threshold
    if not threshold:
        ruling.object("task", f"{command.toward} is not under way.", "Begin it by giving --threshold N.")
    ruling.emit(e.TaskAdvanced(command.toward, made.degree or 0, command.threshold))
    complete = done >= threshold
    asides = (Aside(f"{done} of {threshold}"), *([Aside("done")] if complete else []))
    ruling.checks.append(Check("progress", None, command.toward, origin="typed", asides=asides, done=complete))
    ruling.result.update(progress=done, threshold=threshold, complete=complete)
