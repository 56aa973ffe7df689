"""Whose turn it is, and the actions that a turn allows."""

from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.world import Encounter
from ..errors import listed, quoted
from . import rolls
from .action_table import ANY_ACTION, HELD
from .sheet import Rose

_LOOSE = "`rosebook rule turns loose` stops this check."


def strict(ruling: Rose) -> bool:
    return ruling.state.rules["turns"] == "strict"


def take(ruling: Rose, hero: Hero, action: str, cost: str, kind: str = "") -> bool:
    """Spend an action. True if a stunt granted it: a further attack, or arcana, as `kind` says."""
    cost = check(ruling, hero, action, cost, kind)
    ruling.emit(e.Acted(hero.id, action, cost, ruling.secret))
    return cost == kind


def check(ruling: Rose, hero: Hero, action: str, cost: str, kind: str = "") -> str:
    """Object if the action cannot be taken now. Returns what would pay for it."""
    rolls.able(ruling, hero, resisting=action == "Free")  # the dying can still talk
    world = ruling.state.world
    opening = world.opening(hero.id, ruling.secret)
    if opening and kind in opening.grants:
        return kind
    if world.effects:
        prepared = world.effect(hero.id, "prepared")
        if prepared and cost == "major" and prepared.text in map(HELD.format, (ANY_ACTION, action, kind)):
            return "prepared"
        if action == "Move" and world.effect(hero.id, "pursuit") and not has_turn(ruling, hero):
            return "free"
    if world.encounter and cost != "free" and strict(ruling):
        if has_turn(ruling, hero):
            _check_budget(ruling, hero, cost)
        else:
            ruling.object("turn", *_why_not_now(ruling, world.encounter, hero))
    return cost


def has_turn(ruling: Rose, hero: Hero) -> bool:
    """A mount acts on its rider's turn."""
    encounter = ruling.state.world.encounter
    if encounter is None or hero.id in encounter.surprised:
        return False
    acting = encounter.order[encounter.turn].members
    if hero.id in acting:
        return hero.id not in encounter.left
    return any(ruling.who(id).mount == hero.id for id in acting if ruling.state.holds(id))


def _why_not_now(ruling: Rose, encounter: Encounter, hero: Hero) -> tuple[str, str]:
    name = quoted(hero.name)
    if not encounter.includes(hero.id):
        return f"{hero.name} is not in the encounter.", f"Add them with `rosebook encounter join {name}`."
    hint = f"`rosebook next {name}` moves on to theirs; {_LOOSE}"
    if hero.id in encounter.surprised:
        return f"{hero.name} is surprised, and has no turn until the next round.", hint
    return f"It is {ruling.state.seat_name(encounter.order[encounter.turn])}'s turn, not {hero.name}'s.", hint


def _check_budget(ruling: Rose, hero: Hero, cost: str) -> None:
    world, done = ruling.state.world, taken(ruling, hero)
    costs = [cost, *(each.cost for each in done)]
    majors, minors, surges = costs.count("major"), costs.count("minor"), world.bonus(hero.id, "major")
    if any(each.action == "Prepare" for each in done):
        ruling.object("budget", f"{hero.name}'s turn ended with preparing an action.", "Type `rosebook next`.")
    elif majors > 1 + surges or majors + minors > 2 + surges + world.bonus(hero.id, "minor"):
        spent = listed(each.action for each in done if each.cost in ("major", "minor"))
        message = f"{hero.name} has no {cost} action left this turn, after {spent}."
        surge = f"`rosebook conviction spend {quoted(hero.name)} surge` buys one more; " if hero.conviction else ""
        ruling.object("budget", message, f"Type `rosebook next`. {surge}{_LOOSE}")


def taken(ruling: Rose, hero: Hero) -> list[e.Acted]:
    """A character's actions so far this turn, with those of the entry being decided."""
    encounter = ruling.state.world.encounter
    events = (*encounter.this_turn, *ruling.events) if encounter else ruling.events
    return [event for event in events if type(event) is e.Acted and event.who == hero.id]
