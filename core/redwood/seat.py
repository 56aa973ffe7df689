"""A Redwood seat: what it offers, and what it may record."""

from collections.abc import Iterator

from ...events.base import Command
from ...events.redwood import commands as c
from ...projections.redwood.character import RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..seats.moves import MODIFIERS, MOST_MODIFIER, Input, Move, Panel, any_dice, choice, faces, scores, signed, target
from ..seats.rules import RecentPlay, SeatRules, narrator_only
from .exertion import PURPOSES
from .rolls import SIDES

# Aid and opposed tests draw on a second character, and a success at a cost is the Narrator's to offer.
_TESTING = "who skill difficulty advantage disadvantage dice mod"
ALLOWED: dict[type[Command], str] = {
    c.Test: f"{_TESTING} attribute defend",
    c.Fortune: f"{_TESTING} or_die",
    c.Attack: f"{_TESTING} target attribute damage_dice",
    c.Exert: "who purpose dice reroll reroll_dice damage_dice",
    c.RollUsage: "who usage dice",
}


def check(state: RedwoodState, hero: RedwoodCharacter, command: Command) -> None:
    if isinstance(command, c.Testing) and abs(command.difficulty) > MOST_MODIFIER:
        raise narrator_only(f"A difficulty beyond {MOST_MODIFIER}")


def panels(state: RedwoodState, hero: RedwoodCharacter, recent: RecentPlay) -> Iterator[Panel]:
    if (test := state.world.last_tests.get(hero.id)) and hero.state == "standing":
        if test.grade == "failure" and _can_be_rerolled(recent, hero, test.entry):
            yield Panel("Not the roll you wanted?", [_reroll(state, hero, test.entry)], "now")
        elif test.grade == "critical-failure" and _owes_exertion(recent, hero, test.entry):
            yield Panel("Exert, or suffer some other hindrance", [_pay(state, hero, test.entry)], "now")
    yield Panel("Attributes", [_test(state, hero, *each) for each in hero.attributes().items()], "scores")
    yield Panel("Moves", [_attack(state, hero), _fortune(state, hero), _exert(state, hero), any_dice(state, hero)])
    yield Panel("Usage dice", list(_usage(state, hero)))


def _can_be_rerolled(recent: RecentPlay, hero: RedwoodCharacter, entry: int) -> bool:
    """A test that could never succeed has no die."""
    return any(check.total is not None and not check.success for check in recent.own_test(entry, hero.id))


def _owes_exertion(recent: RecentPlay, hero: RedwoodCharacter, entry: int) -> bool:
    """Whether a recent critical failure is unpaid. The exertion that rerolled into it does not pay for it."""
    exertions = (each for each in recent.since(entry) if isinstance(each, c.Exert) and each.who == hero.id)
    return any(each.entry == entry for each in recent.entries) and all(each.reroll for each in exertions)


def _testing(state: RedwoodState, hero: RedwoodCharacter) -> Iterator[Input]:
    if hero.skills:
        yield choice("skill", {"": "None", **{skill: f"{skill} {rank}" for skill, rank in hero.skills.items()}})
    yield signed("difficulty", MODIFIERS)
    yield from (Input(edge, "besides any from conditions", only="1") for edge in ("advantage", "disadvantage"))
    yield faces(state, 0, SIDES, "a d20; two with advantage or disadvantage")


def _test(state: RedwoodState, hero: RedwoodCharacter, attribute: str, score: int) -> Move:
    inputs = [*_testing(state, hero), Input("defend", "against an attack", seldom=True)]
    fixed = {"who": hero.id, "attribute": attribute}
    return Move(attribute.capitalize(), c.Test, fixed, inputs, figure=str(score))


def _damage(state: RedwoodState) -> Input:
    return Input("damage_dice", "like 3,5", seldom=state.rules["dice"] != "table")


def _attack(state: RedwoodState, hero: RedwoodCharacter) -> Move:
    inputs = [
        target(),
        scores("attribute", {str(name): score for name, score in hero.attributes().items()}),
        *_testing(state, hero),
        _damage(state),
    ]
    return Move("Attack", c.Attack, {"who": hero.id}, inputs, figure=hero.weapon, attack=0)


def _fortune(state: RedwoodState, hero: RedwoodCharacter) -> Move:
    inputs = list(_testing(state, hero))
    if hero.state == "dying":
        inputs.append(Input("or_die", "in place of an exertion: a failure is death"))
    return Move("Fortune", c.Fortune, {"who": hero.id}, inputs, figure=str(hero.shine))


def _stress(state: RedwoodState) -> Input:
    sides = state.number("exertion-die")
    return faces(state, 1, sides, f"a d{sides} of stress")


def _exert(state: RedwoodState, hero: RedwoodCharacter) -> Move:
    purposes = {"": "Something else"} | {purpose: purpose.capitalize() for purpose in PURPOSES}
    inputs = [choice("purpose", purposes), _stress(state)]
    return Move("Exert", c.Exert, {"who": hero.id}, inputs, figure=f"d{state.number('exertion-die')}")


def _pay(state: RedwoodState, hero: RedwoodCharacter, entry: int) -> Move:
    return Move(f"Exert for #{entry}", c.Exert, {"who": hero.id}, [_stress(state)], note="A critical failure")


def _reroll(state: RedwoodState, hero: RedwoodCharacter, entry: int) -> Move:
    inputs = [_stress(state), faces(state, 0, SIDES, "your new d20", "reroll_dice"), _damage(state)]
    fixed = {"who": hero.id, "reroll": True, "follows": entry}
    return Move("Exert to reroll", c.Exert, fixed, inputs, note=f"The test in #{entry}. The new result stands")


def _usage(state: RedwoodState, hero: RedwoodCharacter) -> Iterator[Move]:
    for id, die in state.world.in_use().items():
        if die.sides:
            inputs = [faces(state, 1, die.sides, f"a d{die.sides}")]
            yield Move(die.name, c.RollUsage, {"who": hero.id, "usage": id}, inputs, figure=f"d{die.sides}")


SEAT_RULES = SeatRules(ALLOWED, panels, check)
