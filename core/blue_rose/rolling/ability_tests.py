"""Basic, opposed and advanced tests."""

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import TestKind
from ....events.entry import Aside, Check, Modifier
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...rules import names
from ...rules.game import Rules
from ..name_parsing import known_or_new
from ..ruling import BlueRoseRuling
from ..tables import focuses
from . import bonuses, rolls
from .attempts import Attempt, compete

RULES = Rules()
OPPOSITION = "The opposition"


@RULES.resolves(c.Test)
def _resolve(state: BlueRoseState, command: c.Test) -> c.Test:
    if command.contest and not (command.vs or command.vs_total):
        raise Refusal("A contest needs an opponent.", Hint("Add --vs NAME WHAT.", field="vs"))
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
    character, tn, tested = (
        ruling.who(command.who),
        rolls.target_number(ruling, command.tn),
        focuses.parse(command.what),
    )
    rolls.able(ruling, character, command.resist)
    granted = not command.resist and _granted(ruling, character, tested)
    if granted:
        ruling.emit(e.Acted(character.id, "Test", "test", ruling.secret))
    opposed = bool(command.vs or command.vs_total or command.vs_dice)
    kind: TestKind = "resist" if command.resist else "test"
    target = command.vs[0].who if command.vs else None
    attempt = rolls.roll_test(ruling, character, tested, command, kind, target=target, opposed=opposed)
    if opposed:
        _opposed(ruling, command, attempt, tn, granted)
    else:
        attempt.judge(tn)
        rolls.report(ruling, rolls.record(ruling, attempt, extra=granted, graded=True))
    if command.toward or command.threshold:
        _advance(ruling, command, attempt)
    rolls.check_rerolls(ruling)


def _granted(ruling: BlueRoseRuling, character: BlueRoseCharacter, tested: focuses.AbilityFocus) -> bool:
    """Whether a stunt has called for this test. That Makes Me Wonder calls only for another Perception focus."""
    window = ruling.state.world.stunt_window(character.id, ruling.secret)
    if not window or "test" not in window.grants:
        return False
    wonders = tested.ability == "perception" and tested.words != window.test.what
    return wonders or bool(window.spent_on("And Another Thing"))


def _opposed(ruling: BlueRoseRuling, command: c.Test, attempt: Attempt, tn: int | None, granted: bool) -> None:
    sides = [attempt, *_opponents(ruling, command, attempt)]
    winner = compete(sides, tn)
    for side in sides:
        if side.roller.id:
            rolls.record_contest(ruling, side, winner is not None, extra=granted and side is attempt, graded=True)
        else:
            said = (Modifier(side.total, "called out"),)
            check = Check("opposition", None, OPPOSITION, modifiers=said, total=side.total, origin="called")
            ruling.checks.append(check)
    rolls.report(ruling, attempt)
    ruling.result["winner"] = winner.roller.name if winner else None


def _opponents(ruling: BlueRoseRuling, command: c.Test, attempt: Attempt) -> list[Attempt]:
    """The opponents' rolls: those named, and then a nameless one for each called-out total that is left over."""
    ids = [command.who, *(side.who for side in command.vs)]
    if len(set(ids)) < len(ids):
        raise Refusal("Someone is in that test twice.", "Name each side once.")
    owners = command.vs_for or ids[1:]
    named = len(owners)
    typed_rolls = rolls.opponents(command, max(named, min(len(command.vs_dice), named) + len(command.vs_total)))
    theirs, untyped = dict(zip(owners, typed_rolls, strict=False)), c.Rolling(use=command.use, hold=command.hold)
    kind: TestKind = "test" if command.contest or ruling.state.rules["opponent-stunts"] == "always" else "resist"
    sides = []
    for side in command.vs:
        other, tested, own = ruling.who(side.who), focuses.parse(side.what), theirs.get(side.who, untyped)
        rolls.able(ruling, other, resisting=True)
        sides.append(
            rolls.roll_test(
                ruling, other, tested, own, kind, role=f"vs {other.id}", prefix="vs-", target=command.who, opposed=True
            )
        )
    return sides + [_nameless(attempt.tested, each) for each in typed_rolls[named:]]


def _nameless(tested: focuses.AbilityFocus, typed_roll: c.Rolling) -> Attempt:
    total, unrequired = (typed_roll.total or 0) + typed_roll.mod, replace(tested, required=False)
    return Attempt(
        BlueRoseCharacter("", OPPOSITION), unrequired, "resist", total, typed_roll.drama, False, (), "called", ()
    )


def _advance(ruling: BlueRoseRuling, command: c.Test, attempt: Attempt) -> None:
    if not command.toward or attempt.against is None:
        hint = Hint("Give --toward NAME, --tn N and, at first, --threshold N.", field="toward")
        raise Refusal("An advanced test needs a name and a TN.", hint)
    if attempt.success and attempt.degree is None:
        raise Refusal(
            "An advanced test adds up the Drama Die.", Hint("Say what it shows with --drama N.", field="drama")
        )
    done, threshold = ruling.state.world.tasks.get(command.toward, (0, 0))
    done += sum(each.amount for each in ruling.alongside if isinstance(each, e.TaskAdvanced))
    done, threshold = done + (attempt.degree or 0), command.threshold or threshold
    if not threshold:
        ruling.object(
            "task", f"{command.toward} is not under way.", Hint("Begin it by giving --threshold N.", field="threshold")
        )
    ruling.emit(e.TaskAdvanced(command.toward, attempt.degree or 0, command.threshold))
    complete = done >= threshold
    asides = (Aside(f"{done} of {threshold}"), *([Aside("done")] if complete else []))
    ruling.checks.append(Check("progress", None, command.toward, origin="typed", asides=asides, done=complete))
    ruling.result |= {"progress": done, "threshold": threshold, "complete": complete}
