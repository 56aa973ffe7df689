"""One d20 under a target number, with the follow-ups that revise it."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import Faces
from ...events.entry import Aside, Check, Modifier
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...events.redwood.outcomes import OUTCOMES
from ...projections.redwood.character import Attribute, RedwoodCharacter
from ..errors import Hint, Refusal
from ..rules import roll_under
from . import advantage
from .ruling import RedwoodRuling, SideResult

GRADES: tuple[e.Grade, ...] = get_args(e.Grade)  # from worst to best
SIDES = 20


class Attempt(Struct):
    """A test as its follow-ups have left it. `check.total` is the face kept, or None if nothing was rolled."""

    character: RedwoodCharacter
    check: Check
    edge: int
    skill: str  # to be marked on a failure
    grade: e.Grade = "failure"
    at_cost: bool = False

    @property
    def passed(self) -> bool:
        """Whether the die alone succeeded."""
        return self.grade.endswith("success")

    @property
    def success(self) -> bool:
        return self.passed or self.at_cost


def grade(face: int, tn: int, disaster: int) -> e.Grade:
    """The grade of one face. `disaster` is the lowest face that fails critically."""
    if face >= disaster:
        return "critical-failure"
    return "critical-success" if face == tn else "success" if face < tn else "failure"


def modifiers(
    ruling: RedwoodRuling, character: RedwoodCharacter, attribute: Attribute, given: c.Testing
) -> Iterator[Modifier]:
    """The parts of a test's TN.

    An NPC goes by their Difficulty, unless their sheet gives the attribute and no Difficulty.
    """
    state, score = ruling.state, character.attributes()[attribute]
    if character.kind != "pc" and (character.difficulty is not None or not score):
        yield Modifier(state.number("npc-tn"), "NPC")
        yield Modifier(character.difficulty or 0, "Difficulty")
        skilled = given.skilled or given.skill in character.skills
    else:
        yield Modifier(score, attribute.capitalize())
        yield Modifier(character.skills.get(given.skill, 0), given.skill)
        skilled = given.skilled and given.skill not in character.skills
    if skilled:
        yield Modifier(state.number("npc-skill"), "skilled")
    yield Modifier(given.difficulty, "difficulty", kind="difficulty")
    yield Modifier(given.mod, "modifier")


def attempt(
    ruling: RedwoodRuling,
    character: RedwoodCharacter,
    attribute: Attribute,
    given: c.Testing,
    target: str | None = None,
    edge: int = 0,
    side: str = "",
) -> Attempt:
    """Roll a test, and revise it by its follow-ups.

    `side` is "vs-" for an opponent: it starts the names of their options.
    """
    for helper in given.aid:
        if helper == character.id:
            raise Refusal(
                f"{character.name} makes that roll, so cannot aid it.",
                Hint("Name someone else with --aid.", field="aid"),
            )
        roll_under.able(ruling, helper)
    if given.skilled and character.kind == "pc":
        raise Refusal(
            f"{character.name} is a player character, and adds a skill's own rank.",
            Hint("Name it with --skill.", field="skill"),
        )
    edge += given.advantage - given.disadvantage + len(given.aid) + advantage.on_tests(character, attribute)
    skill = given.skill if given.skill in character.skills else ""
    what = attribute.capitalize() + (f" ({skill})" if skill else "") if character.id else "the opposition"
    check = roll_under.unrolled(
        character.id or None, what, SIDES, modifiers(ruling, character, attribute, given), target
    )
    made = Attempt(character, check, edge, skill)
    _roll(ruling, made, f"{side}test", given.dice, given.total, f"--{side}dice")
    for entry, follow_up in ruling.follow_ups:
        if not isinstance(follow_up, c.Exert | c.Cost) or follow_up.who != character.id:
            continue
        if obstacle := _obstacle(made):
            ruling.object("revise", f"{character.name}'s last test {obstacle}.", "The result stands.", entry)
        if isinstance(follow_up, c.Cost):
            made.at_cost = not made.passed
        else:
            _roll(ruling, made, f"reroll #{entry}", follow_up.reroll_dice, follow_up.reroll_total, "--reroll-dice")
    return made


def _obstacle(made: Attempt) -> str:
    """Why a test can be neither rerolled nor turned into a success at a cost."""
    if made.success:
        return "succeeds as it is"
    if made.check.total is None:
        return "can never succeed"
    return "is a critical failure" if made.grade == "critical-failure" else ""


def _roll(ruling: RedwoodRuling, made: Attempt, role: str, typed: Faces, total: int | None, option: str) -> None:
    state, check, tn, count = ruling.state, made.check, made.check.tn or 0, advantage.count(ruling, made.edge)
    sure = tn > state.number("sure-above")
    if sure or tn < state.number("hopeless-below"):
        if typed or total is not None:  # kept, in case a correction calls for them
            roll_under.show(ruling, role, (len(typed), SIDES), typed, total, None, option)
        made.grade = "success" if sure else "failure"
        return
    if typed and len(typed) != count and role not in ruling.dice:
        how = f"{count} d20s{advantage.words(made.edge)}" if count > 1 else "one d20"
        raise Refusal(f"That test takes {how}.", f"Write it like {option} {','.join(['12'] + ['7'] * (count - 1))}.")
    disaster = state.number("drained-from") if "drained" in made.character.conditions else SIDES

    def merit(face: int) -> tuple[int, int]:
        result = grade(face, tn, disaster)
        return GRADES.index(result), face if result == "success" else -face

    kept = advantage.keep(
        roll_under.show(ruling, role, (count, SIDES), typed, total, made.character, option), made.edge, merit
    )
    dropped = check.dropped + check.faces + kept.dropped
    made.check = replace(check, faces=(kept.face,), dropped=dropped, total=kept.face, origin=kept.origin)
    made.grade, made.at_cost = grade(kept.face, tn, disaster), False


def record(ruling: RedwoodRuling, made: Attempt) -> None:
    outcome = "success-at-a-cost" if made.at_cost else made.grade
    edge = 0 if made.check.total is None else (made.edge > 0) - (made.edge < 0)
    how = "without a roll" if made.check.total is None else advantage.WORDS[edge]
    check = replace(
        made.check, outcome=outcome, says=OUTCOMES[outcome].says, asides=(Aside(how),) if how else (), edge=edge
    )
    if made.character.id:
        ruling.checks.append(replace(check, success=made.success))
        ruling.emit(e.Tested(made.character.id, ruling.entry, made.grade, made.at_cost))
    else:  # it has no sheet by which to hide its TN from the players
        ruling.checks.append(replace(check, kind="opposition", modifiers=(), tn=None))
    if made.skill and not made.passed and made.character.kind == "pc":
        ruling.emit(e.Marked(made.character.id, made.skill))


def report(made: Attempt, result: SideResult) -> SideResult:
    """Write how a test ended into a result, and return that."""
    result |= {"tn": made.check.tn, "kept": made.check.total, "grade": made.grade}
    result |= {"success": made.success, "at_cost": made.at_cost}
    return result
