"""Relationships: their Bonds, their Intensity, and the points that it gives."""

from typing import TypeVar

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import Scope
from ....projections.blue_rose.character import MOST_INTENSITY, BlueRoseCharacter, Relationship
from ....projections.blue_rose.relationships import SELF
from ....projections.blue_rose.state import BlueRoseState
from ...errors import Hint, Refusal
from ...prose import counted, listed, quoted
from ...rules import names
from ...rules.game import Rules
from ..ruling import BlueRoseRuling

RULES = Rules()
# Where new Intensity can come from, other than from play.
SOURCES = ("level", "saved", "self-centered")
_ONESELF = ("self", "myself")

R = TypeVar("R", c.WeakenRelationship, c.RewriteBond, c.EndRelationship)


def identify(state: BlueRoseState, who: str, typed: str) -> str:
    character = state.characters[who]
    if typed in character.relationships:
        return typed
    ids = {each.other: id for id, each in character.living_relationships().items()}
    hint = Hint("Form one with {}.", f"relationship form {quoted(character.name)}", blank="OTHER")
    others = {id: other for other, id in ids.items()}
    return names.thing(typed, others, f"relationship of {character.name}'s", hint)


def require(ruling: BlueRoseRuling, character: BlueRoseCharacter, id: str) -> Relationship:
    """A relationship that must exist and not have ended, noted as one that the entry depends on."""
    relationship = character.relationships.get(id)
    if relationship is None:
        raise Refusal(f"{character.name} has no such relationship at that point.", "Form it first.")
    if not relationship.intensity:
        ruling.object("ended", f"{character.name}'s relationship with {relationship.other} has ended.", "Form it anew.")
    ruling.uses.append(id)
    return relationship


def draw_on(ruling: BlueRoseRuling, character: BlueRoseCharacter, id: str, points: int) -> None:
    """Spend some of a relationship's points for this session."""
    relationship = require(ruling, character, id)
    if points > (left := ruling.state.intensity_left(id, relationship)):
        needed = counted(points, "Intensity point")
        message = f"That takes {needed}, and {character.name} has {left} left with {relationship.other}."
        ruling.object("pool", message, "The points come back at `session start`.")
    if points:
        ruling.emit(e.IntensitySpent(character.id, id, points))


def _source(typed: str) -> str:
    return names.match(typed, SOURCES, "source of Intensity") if typed else ""


def _within_cap(ruling: BlueRoseRuling, intensity: int) -> None:
    if intensity > MOST_INTENSITY:
        ruling.object("cap", f"That would make Intensity {intensity}.", f"It goes no higher than {MOST_INTENSITY}.")


def _inward(character: BlueRoseCharacter) -> str | None:
    return next((id for id, each in character.living_relationships().items() if each.scope == "self"), None)


def _pay(ruling: BlueRoseRuling, character: BlueRoseCharacter, source: str, points: int, deepened: str = "") -> None:
    if source == "saved":
        if points > character.saved_intensity:
            message = f"{character.name} has {character.saved_intensity} saved Intensity, and that takes {points}."
            ruling.object("pool", message, "Ending a relationship saves its Intensity.")
        ruling.emit(e.SavedIntensityUsed(character.id, points))
        return
    if source and points != 1:
        ruling.object(
            "step", f"That source, {source}, gives 1 Intensity, not {points}.", Hint("Ask for 1.", field="using")
        )
    if source == "level":
        if character.half_gains_left() < (1 if deepened else 2):
            ruling.object("pool", f"{character.name} has no such gain to take.", "One comes at levels 4, 8, 12 and 16.")
        if deepened and deepened == character.half_gain:
            ruling.object("twice", "A level's gain deepens two different relationships.", "Choose another.")
        ruling.emit(e.LevelGainTaken(character.id, deepened))
    elif source:
        if (inward := _inward(character)) is None:
            raise Refusal(
                f"{character.name} has no self-centered relationship.", Hint("Leave --using out.", field="using")
            )
        require(ruling, character, inward)
        ruling.emit(e.IntensityChanged(character.id, inward, -1))


@RULES.resolves(c.FormRelationship)
def _resolve_form(state: BlueRoseState, command: c.FormRelationship) -> c.FormRelationship:
    command = replace(command, using=_source(command.using))
    if command.target and not command.other:
        return command
    target = _character_meant(state, command)
    if target and target != command.who:
        return replace(command, other="", target=target, new=False)
    other = SELF if target else names.new_name(command.other)
    inward = command.self_centered or names.plain(other) in _ONESELF
    return replace(command, other=other, target=None, new=True, self_centered=inward)


def _character_meant(state: BlueRoseState, command: c.FormRelationship) -> str | None:
    """The character whom the other side's name stands for, if it is one."""
    typed, ids = command.other, dict(zip(state.characters.names(), state.characters, strict=True))
    if typed in state.characters:
        return typed
    exact = [name for name in ids if names.plain(name) == names.plain(typed)]
    if exact and not command.group:
        return ids[typed if typed in ids else exact[0]]
    if command.new or command.group or command.self_centered or names.plain(typed) in _ONESELF:
        return None
    found = names.candidates(typed, ids) or names.within(typed, ids)
    if len(found) > 1:
        hint = Hint(
            "Type more of the name. Add --group for a group, or --new for someone else of that name.", field="group"
        )
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", hint)
    if found and ids[found[0]] == command.who:
        hint = Hint(
            "Type `self` for a self-centered relationship, or add --new for someone else of that name.", field="new"
        )
        raise Refusal(f"'{typed}' could be {found[0]}, whose relationship it is.", hint)
    return ids[found[0]] if found else None


def _is_with(relationship: Relationship, command: c.FormRelationship, name: str) -> bool:
    if command.target and relationship.target == command.target:
        return True
    # A command as format 1 stored it knows nothing of renames.
    known_as = relationship.other if command.target or command.new else relationship.typed or relationship.other
    return names.plain(known_as) == names.plain(name)


@RULES.decides(c.FormRelationship)
def _form(ruling: BlueRoseRuling, command: c.FormRelationship) -> None:
    character = ruling.who(command.who)
    name = ruling.who(command.target).name if command.target else command.other
    if any(_is_with(each, command, name) for each in character.living_relationships().values()):
        raise Refusal(
            f"{character.name} already has a relationship with {name}.",
            Hint("Change it with {} or `rewrite`.", "relationship deepen"),
        )
    _within_cap(ruling, command.intensity)
    _pay(ruling, character, command.using, command.intensity)
    scope: Scope = "self" if command.self_centered else "group" if command.group else "person"
    id = f"{character.id}~{ruling.entry}"
    ruling.emit(
        e.RelationshipFormed(character.id, id, command.other, command.intensity, command.bond, scope, command.target)
    )


@RULES.resolves(c.DeepenRelationship)
def _resolve_deepen(state: BlueRoseState, command: c.DeepenRelationship) -> c.DeepenRelationship:
    cost = identify(state, command.who, command.at_cost_of) if command.at_cost_of else None
    return replace(
        command, other=identify(state, command.who, command.other), at_cost_of=cost, using=_source(command.using)
    )


@RULES.decides(c.DeepenRelationship)
def _deepen(ruling: BlueRoseRuling, command: c.DeepenRelationship) -> None:
    character = ruling.who(command.who)
    relationship, amount = require(ruling, character, command.other), command.by or (2 if command.at_cost_of else 1)
    if command.at_cost_of == command.other or (command.at_cost_of and (command.by or command.using)):
        raise Refusal(
            "That gives +2 at the cost of -1 in another relationship.",
            Hint("Name another, without --by or --using.", field="at_cost_of"),
        )
    if relationship.scope == "self":
        hint = Hint("It grows only when another ends: {}.", "relationship end", blank="NAME OTHER --self-centered")
        ruling.object("inward", "A self-centered relationship cannot be deepened.", hint)
    _within_cap(ruling, relationship.intensity + amount)
    _pay(ruling, character, command.using, amount, command.other)
    ruling.emit(e.IntensityChanged(character.id, command.other, amount))
    if command.at_cost_of:
        require(ruling, character, command.at_cost_of)
        ruling.emit(e.IntensityChanged(character.id, command.at_cost_of, -1))


@RULES.resolves(c.WeakenRelationship, c.RewriteBond, c.EndRelationship)
def _resolve_other(state: BlueRoseState, command: R) -> R:
    return replace(command, other=identify(state, command.who, command.other))


@RULES.decides(c.WeakenRelationship)
def _weaken(ruling: BlueRoseRuling, command: c.WeakenRelationship) -> None:
    require(ruling, ruling.who(command.who), command.other)
    ruling.emit(e.IntensityChanged(command.who, command.other, -command.by))


@RULES.decides(c.RewriteBond)
def _rewrite(ruling: BlueRoseRuling, command: c.RewriteBond) -> None:
    require(ruling, ruling.who(command.who), command.other)
    ruling.emit(e.BondRewritten(command.who, command.other, command.bond))


@RULES.decides(c.EndRelationship)
def _end(ruling: BlueRoseRuling, command: c.EndRelationship) -> None:
    character = ruling.who(command.who)
    if require(ruling, character, command.other).scope == "self" and command.self_centered:
        raise Refusal(
            "That relationship is self-centered already.", Hint("Leave --self-centered out.", field="self_centered")
        )
    into = (_inward(character) or f"{character.id}~{ruling.entry}") if command.self_centered else ""
    ruling.emit(e.RelationshipEnded(character.id, command.other, into, command.bond))
