"""Attribute tests: plain, opposed, of a group and of fortune; and attacks."""

from typing import TypeVar

from msgspec.structs import replace

from ...events.base import PARTY
from ...events.redwood import commands as c
from ...events.redwood import events as e
from ...projections.redwood.character import ATTRIBUTES, Attribute, RedwoodCharacter
from ...projections.redwood.state import RedwoodState
from ..errors import Hint, Refusal
from ..prose import quoted
from ..rules import names, roll_under
from ..rules.game import Rules
from . import advantage, health, rolls
from .rolls import Attempt
from .ruling import RedwoodRuling
from .sheet_keys import read_weapon
from .skills import read_skill

RULES = Rules()
T = TypeVar("T", bound=c.Testing)


def _attribute(typed: str) -> Attribute:
    return names.match(typed, ATTRIBUTES, "attribute", "A skill goes after --skill.")


def _skill(state: RedwoodState, typed: str, *ids: str) -> str:
    return typed and read_skill(typed, (state.characters[id] for id in ids))


@RULES.resolves(c.Test)
def _resolve_test(state: RedwoodState, command: c.Test) -> c.Test:
    sheetless = command.vs_difficulty is not None
    if command.vs and sheetless:
        raise Refusal(
            "A Difficulty is given only for an opponent who has no sheet.",
            Hint("Beside --vs, use --vs-mod.", field="vs_difficulty"),
        )
    given = [field for field in command.__struct_fields__ if field.startswith("vs_") and getattr(command, field)]
    if (given and not (command.vs or sheetless)) or (command.vs_skill and sheetless):
        raise Refusal(
            "There is no opponent for that.", Hint("Name one with --vs NAME, or give --vs-difficulty N.", field="vs")
        )
    return replace(
        command,
        attribute=_attribute(command.attribute),
        skill=_skill(state, command.skill, command.who),
        vs_attribute=command.vs_attribute and _attribute(command.vs_attribute),
        vs_skill=_skill(state, command.vs_skill, command.vs or ""),
    )


@RULES.decides(c.Test)
def _test(ruling: RedwoodRuling, command: c.Test) -> None:
    character = ruling.who(command.who)
    command = _theirs(command, character) if ruling.among_several else command
    roll_under.able(ruling, character.id)
    if command.defend and "blinded" in character.conditions:
        ruling.object("blinded", f"{character.name} is blinded, and cannot defend.", "Record the damage instead.")
    made = _recorded(ruling, rolls.attempt(ruling, character, _attribute(command.attribute), command, command.vs))
    if command.vs or command.vs_difficulty is not None:
        _oppose(ruling, command, made)


def _theirs(command: T, character: RedwoodCharacter) -> T:
    """A command for several, with this character's own spelling of the skill."""
    alike = (skill for skill in character.skills if names.unmarked(skill) == names.unmarked(command.skill))
    return replace(command, skill=next(alike, ""))


def _recorded(ruling: RedwoodRuling, made: Attempt) -> Attempt:
    rolls.record(ruling, made)
    if ruling.reports:
        rolls.report(made, ruling.result)
    return made


def _oppose(ruling: RedwoodRuling, command: c.Test, made: Attempt) -> None:
    if command.vs == command.who:
        raise Refusal(
            f"{made.character.name} is on both sides of that test.", Hint("Name someone else with --vs.", field="vs")
        )
    if command.vs:
        roll_under.able(ruling, command.vs)
    other = (
        ruling.who(command.vs)
        if command.vs
        else RedwoodCharacter("", "The opposition", "npc", difficulty=command.vs_difficulty)
    )
    given = c.Testing(
        dice=command.vs_dice, total=command.vs_total, advantage=command.vs_advantage,
        disadvantage=command.vs_disadvantage, skill=command.vs_skill, skilled=command.vs_skilled, mod=command.vs_mod,
    )  # fmt: skip
    attribute = _attribute(command.vs_attribute or command.attribute)
    theirs = rolls.attempt(ruling, other, attribute, given, command.who, side="vs-")
    rolls.record(ruling, theirs)
    winner = None if _height(made) == _height(theirs) else max(made, theirs, key=_height).character
    ruling.emit(e.Contested(winner.id or None, lost=not winner.id) if winner else e.Contested())
    ruling.result |= {"winner": winner.name if winner else None, "vs": rolls.report(theirs, {})}


def _height(made: Attempt) -> int:
    """How high a test stands in a contest. A success that needed no roll is above any that did."""
    return (made.check.total or rolls.SIDES + 1) if made.passed else 0


@RULES.resolves(c.GroupTest)
def _resolve_group(state: RedwoodState, command: c.GroupTest) -> c.GroupTest:
    skill = _skill(state, command.skill, *(command.cast or _standing_party(state)))
    return replace(command, attribute=_attribute(command.attribute), skill=skill)


def _standing_party(state: RedwoodState) -> list[str]:
    if party := [id for id in state.members(PARTY) if state.characters[id].state == "standing"]:
        return party
    raise Refusal("No player character can make that test.", "Name those who do.")


@RULES.decides(c.GroupTest)
def _group(ruling: RedwoodRuling, command: c.GroupTest) -> None:
    def tn(character: RedwoodCharacter) -> int:
        own = _theirs(command, character)
        return sum(each.amount for each in rolls.modifiers(ruling, character, _attribute(command.attribute), own))

    if not command.cast:
        ruling.reads_all()
    cast = command.cast or _standing_party(ruling.state)
    for id in cast:
        roll_under.able(ruling, id)
    weakest = min(map(ruling.who, cast), key=tn)
    _recorded(ruling, rolls.attempt(ruling, weakest, _attribute(command.attribute), _theirs(command, weakest)))
    ruling.result["by"] = weakest.name


@RULES.resolves(c.Fortune)
def _resolve_fortune(state: RedwoodState, command: c.Fortune) -> c.Fortune:
    return replace(command, skill=_skill(state, command.skill, command.who))


@RULES.decides(c.Fortune)
def _fortune(ruling: RedwoodRuling, command: c.Fortune) -> None:
    character = ruling.who(command.who)
    command = _theirs(command, character) if ruling.among_several else command
    roll_under.alive(ruling, character.id)
    if command.or_die and character.state == "standing":
        ruling.object(
            "standing",
            f"{character.name} is not dying.",
            Hint("They can exert: {}.", f"exert {quoted(character.name)}"),
        )
    made = _recorded(ruling, rolls.attempt(ruling, character, "shine", command))
    if command.or_die and not made.success:
        ruling.emit(e.Died(character.id))


@RULES.resolves(c.Attack)
def _resolve_attack(state: RedwoodState, command: c.Attack) -> c.Attack:
    attribute, skill = _attribute(command.attribute), _skill(state, command.skill, command.who)
    weapon, harm = read_weapon(command.weapon), names.unmarked(command.harm)
    return replace(command, attribute=attribute, skill=skill, weapon=weapon, harm=harm)


@RULES.decides(c.Attack)
def _attack(ruling: RedwoodRuling, command: c.Attack) -> None:
    character, victim = ruling.who(command.who), ruling.who(command.target)
    roll_under.able(ruling, character.id)
    roll_under.alive(ruling, victim.id)
    edge = advantage.against(victim, command.harm)
    made = _recorded(ruling, rolls.attempt(ruling, character, _attribute(command.attribute), command, victim.id, edge))
    weapon = command.weapon or character.weapon or f"d{ruling.state.number('damage-die')}"
    damage = health.DamageRoll(
        weapon, edge + command.damage_advantage - command.damage_disadvantage, character, "--damage-dice"
    )
    # Dice that were typed stay recorded even on a miss, and a follow-up may bring its own.
    offers = [("damage", command.damage_dice, command.called_damage)] + [
        (f"damage #{entry}", each.damage_dice, each.called_damage)
        for entry, each in ruling.follow_ups
        if isinstance(each, c.Exert | c.Cost) and (each.damage_dice or each.called_damage is not None)
    ]
    role, typed, called = offers[-1]
    damage.critical = made.grade == "critical-success"
    ruling.result["damage"] = 0
    if made.success or typed or called is not None:
        throw = health.roll_damage(ruling, damage, role, typed, called)
        throw.modify(command.damage_mod, "modifier")
        if made.success:
            ruling.result["damage"] = health.harm(
                ruling, victim, throw, damage.critical or command.penetrating, character.id
            )
