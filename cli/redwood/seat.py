"""A Redwood seat: what it offers, and what it may record."""

from collections.abc import Iterator

from ...core.redwood.exertion import PURPOSES
from ...core.redwood.rolls import SIDES
from ...events.base import Command
from ...events.redwood import commands as c
from ...projections.redwood.character import ATTRIBUTES, RedwoodCharacter
from ...projections.redwood.state import RedwoodState as State
from ..serve import forms
from ..serve.forms import MOST_MODIFIER, Control, Move, Panel, Seat, choice, flag, narrators, someone, steps

# Aid and opposed tests draw on a second character, and a success at a cost is the Narrator's to offer.
_TESTING = "who skill difficulty advantage disadvantage dice mod"
ALLOWED: dict[type[Command], str] = {
    c.Test: f"{_TESTING} attribute defend",
    c.Fortune: f"{_TESTING} or_die",
    c.Attack: f"{_TESTING} target attribute damage_dice",
    c.Exert: "who purpose dice reroll reroll_dice damage_dice",
    c.RollUsage: "who usage dice",
}


def check(state: State, hero: RedwoodCharacter, command: Command) -> None:
    if isinstance(command, c.Testing) and abs(command.difficulty) > MOST_MODIFIER:
        raise narrators(f"A difficulty beyond {MOST_MODIFIER}")


def panels(state: State, hero: RedwoodCharacter) -> Iterator[Panel]:
    test = state.world.last_tests.get(hero.id)
    if test and test.grade == "failure" and hero.state == "standing":
        yield Panel("Not the roll you wanted?", [_reroll(state, hero)], "now", mends=test.entry)
    elif test and test.grade == "critical-failure" and hero.state == "standing":
        yield Panel("Exert, or suffer some other hindrance", [_exert(state, hero)], "now")
    yield Panel("Attributes", [_test(state, hero, attribute) for attribute in ATTRIBUTES], "scores")
    yield Panel(
        "Moves", [_attack(state, hero), _fortune(state, hero), _exert(state, hero), forms.any_dice(state, hero)]
    )
    yield Panel("Usage dice", list(_usage(state, hero)))


def _testing(state: State, hero: RedwoodCharacter) -> list[Control]:
    skills = {skill: f"{skill} {rank}" for skill, rank in hero.skills.items()}
    edges = {"": "Neither", "advantage=1": "Advantage", "disadvantage=1": "Disadvantage"}
    return [
        *[choice("Skill", "--skill", {"": "None", **skills})] * bool(skills),
        steps("Difficulty", "--difficulty", range(-MOST_MODIFIER, MOST_MODIFIER + 1)),
        choice("Besides any from conditions", "--", edges),
        forms.dice(state, "Your d20; two with advantage or disadvantage", 0, SIDES),
    ]


def _test(state: State, hero: RedwoodCharacter, attribute: str) -> Move:
    asks = [*_testing(state, hero), flag("To defend against an attack", "--defend")]
    return Move(attribute.capitalize(), ["test", hero.id, attribute], asks, figure=str(getattr(hero, attribute)))


def _damage(state: State) -> Control:
    return Control("text", "Your damage dice, like 3,5", "--damage-dice=", extra=state.rules["dice"] != "table")


def _attack(state: State, hero: RedwoodCharacter) -> Move:
    attributes = {each: f"{each.capitalize()} {getattr(hero, each)}" for each in ATTRIBUTES}
    asks = [someone(state, hero, ""), choice("Attribute", "", attributes), *_testing(state, hero), _damage(state)]
    return Move("Attack", ["attack", hero.id], asks, figure=hero.weapon)


def _fortune(state: State, hero: RedwoodCharacter) -> Move:
    last_chance = [flag("In place of an exertion: a failure is death", "--or-die", extra=False)]
    asks = [*_testing(state, hero), *last_chance * (hero.state == "dying")]
    return Move("Fortune", ["fortune", hero.id], asks, figure=str(hero.shine))


def _stress(state: State) -> Control:
    sides = state.number("exertion-die")
    return forms.dice(state, f"Your d{sides} of stress", 1, sides)


def _exert(state: State, hero: RedwoodCharacter) -> Move:
    purposes = {"": "Something else"} | {purpose: purpose.capitalize() for purpose in PURPOSES}
    asks = [choice("What for", "--for", purposes), _stress(state)]
    return Move("Exert", ["exert", hero.id], asks, figure=f"d{state.number('exertion-die')}")


def _reroll(state: State, hero: RedwoodCharacter) -> Move:
    asks = [_stress(state), forms.dice(state, "Your new d20", 0, SIDES, "--reroll-dice"), _damage(state)]
    return Move("Exert to reroll", ["exert", hero.id, "--reroll"], asks, note="The new result stands")


def _usage(state: State, hero: RedwoodCharacter) -> Iterator[Move]:
    for id, die in state.world.in_use().items():
        if die.sides:
            asks = [forms.dice(state, f"Your d{die.sides}", 1, die.sides)]
            yield Move(die.name, ["usage", "roll", id, "--by", hero.id], asks, figure=f"d{die.sides}")


SEAT = Seat(ALLOWED, panels, check)
