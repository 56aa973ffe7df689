"""Whose turn it is, and the actions that a turn allows."""

from collections.abc import Sequence
from typing import Literal

from ....events.blue_rose import events as e
from ....events.blue_rose.kinds import ActionKind, Cost, Payment
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.world import Encounter, World
from ...errors import Hint
from ...prose import listed, quoted
from ..rolling import rolls
from ..ruling import BlueRoseRuling
from ..tables.action_table import ANY_ACTION, HELD

_LOOSE = "`rosebook rule turns loose` stops this check."


def strict(ruling: BlueRoseRuling) -> bool:
    return ruling.state.rules["turns"] == "strict"


def take(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, action: str, cost: Cost, kind: Literal[ActionKind, ""] = ""
) -> bool:
    """Spend an action. True if a stunt granted it: a further attack, or arcana, as `kind` says."""
    payment = check(ruling, character, action, cost, kind)
    ruling.emit(e.Acted(character.id, action, payment, ruling.secret))
    return payment == kind


def check(
    ruling: BlueRoseRuling, character: BlueRoseCharacter, action: str, cost: Cost, kind: Literal[ActionKind, ""] = ""
) -> Payment:
    """Object if the action cannot be taken now. Returns what would pay for it."""
    rolls.able(ruling, character, resisting=action == "Free")  # the dying can still talk
    world = ruling.state.world
    window = world.stunt_window(character.id, ruling.secret)
    if window and kind and kind in window.grants:
        return kind
    if world.effects:
        prepared = world.effect(character.id, "prepared")
        if prepared and cost == "major" and prepared.text in map(HELD.format, (ANY_ACTION, action, kind)):
            return "prepared"
        if action == "Move" and world.effect(character.id, "pursuit") and not has_turn(ruling, character):
            return "free"
    if world.encounter and cost != "free" and strict(ruling):
        if has_turn(ruling, character):
            _check_budget(ruling, character, cost)
        else:
            ruling.object("turn", *_why_not_now(ruling, world.encounter, character))
    return cost


def has_turn(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> bool:
    """Whether it is a character's turn. A mount acts on its rider's."""
    encounter = ruling.state.world.encounter
    if encounter is None or character.id in encounter.surprised:
        return False
    acting = encounter.order[encounter.turn].members
    if character.id in acting:
        return character.id not in encounter.left
    return any(ruling.who(id).mount == character.id for id in acting if ruling.state.holds(id))


def _why_not_now(ruling: BlueRoseRuling, encounter: Encounter, character: BlueRoseCharacter) -> tuple[str, str]:
    name = quoted(character.name)
    if not encounter.includes(character.id):
        return f"{character.name} is not in the encounter.", Hint("Add them with {}.", f"encounter join {name}")
    hint = Hint(f"{{}} moves on to theirs; {_LOOSE}", f"next {name}")
    if character.id in encounter.surprised:
        return f"{character.name} is surprised, and has no turn until the next round.", hint
    return f"It is {ruling.state.turn_name(encounter.order[encounter.turn])}'s turn, not {character.name}'s.", hint


def within_budget(world: World, character: BlueRoseCharacter, cost: Cost, done: Sequence[e.Acted]) -> bool:
    """Whether an action of this cost fits into a turn, after those done."""
    costs = [cost, *[each.cost for each in done]]
    majors, minors = costs.count("major"), costs.count("minor")
    if majors <= 1 and majors + minors <= 2:
        return True
    surges = world.bonus(character.id, "major")
    return majors <= 1 + surges and majors + minors <= 2 + surges + world.bonus(character.id, "minor")


def _check_budget(ruling: BlueRoseRuling, character: BlueRoseCharacter, cost: Cost) -> None:
    world, done = ruling.state.world, taken(ruling, character)
    if not done:
        return  # any one action fits
    if "Prepare" in [each.action for each in done]:
        ruling.object("budget", f"{character.name}'s turn ended with preparing an action.", Hint("Type {}.", "next"))
    elif not within_budget(world, character, cost, done):
        spent = listed(each.action for each in done if each.cost in ("major", "minor"))
        message = f"{character.name} has no {cost} action left this turn, after {spent}."
        surge = (
            f"`rosebook conviction spend {quoted(character.name)} surge` buys one more; "
            if character.conviction
            else ""
        )
        ruling.object("budget", message, Hint(f"Type {{}}. {surge}{_LOOSE}", "next"))


def taken(ruling: BlueRoseRuling, character: BlueRoseCharacter) -> list[e.Acted]:
    """A character's actions so far this turn, with those of the entry being decided."""
    encounter = ruling.state.world.encounter
    events = (*encounter.this_turn, *ruling.events) if encounter else ruling.events
    return [event for event in events if type(event) is e.Acted and event.who == character.id]
