"""Buying a stunt: what it costs, and who pays."""

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from .. import names
from ..errors import Refusal, counted, quoted
from ..game import Rules
from . import focuses, relationships, rolls
from .sheet import Rose
from .stunt_table import StuntRow, known_to

RULES = Rules()
_TABLES = {"attack": ("combat",), "arcana": ("arcane",), "test": ("exploration", "roleplaying")}


def obstacle(state: BlueRoseState, hero: Hero, row: StuntRow, points: int) -> tuple[str, str, str] | None:
    """Why a stunt cannot be bought now, its price apart: a kind, a message and a hint."""
    opening, encounter = state.world.openings.get(hero.id), state.world.encounter
    if row.needs and not (opening and opening.test.kind == row.needs and opening.test.success is not False):
        action = "an attack that hits" if row.needs == "attack" else "an arcanum that works"
        return (
            "needs",
            f"{row.name} adds to {action}, and {hero.name} has none open.",
            "Type it straight after the roll.",
        )
    spent = opening.spent_on(row.name) if opening else 0
    if spent and (not row.step or row.does == "refund"):
        return "once", f"{hero.name} has bought {row.name} with this roll.", "It is once a roll."
    if row.most and spent + points > row.most:
        return "most", f"{row.name} takes at most {row.most} points on one roll.", "Give fewer --points."
    if row.table == "combat" and not row.step and encounter and (hero.id, row.name) in encounter.this_round:
        return "once", f"{hero.name} has used {row.name} this round.", "A combat stunt is once a round."
    return None


def affordable(state: BlueRoseState, hero: Hero, intensity: int = 0) -> list[StuntRow]:
    """The stunts for the latest roll that its points can buy, with so many more from Intensity."""
    opening = state.world.openings.get(hero.id)
    points = (opening.points if opening else 0) + intensity
    tables = (*_TABLES.get(opening.test.kind if opening else "test", ()), "own", *["relationship"] * bool(intensity))
    rows = (row for row in known_to(hero).values() if row.table in tables and row.cost <= points)
    return sorted((row for row in rows if not obstacle(state, hero, row, row.cost)), key=lambda row: row.cost)


@RULES.resolves(c.Stunt)
def _resolve(state: BlueRoseState, command: c.Stunt) -> c.Stunt:
    hero = state.characters[command.who]
    rows, typed = known_to(hero), command.stunt.replace("rmour", "rmor")
    if typed not in rows and not names.candidates(typed, rows) and names.candidates(f"the {typed}", rows):
        typed = f"the {typed}"
    row = names.pick(typed, rows, "stunt", f"`rosebook stunt {quoted(hero.name)}` lists those within reach.")
    opening = state.world.openings.get(hero.id)
    action = opening.test if opening and opening.test.kind in _TABLES else None
    target = command.target or (action.target if action and row.targeted == "same" else None)
    if row.targeted and not target:
        raise Refusal(f"{row.name} needs a target.", "Add --target NAME.")
    return replace(
        command,
        stunt=row.name,
        target=target,
        follows=command.follows or (action.entry if action else None),
        intensity=relationships.identify(state, hero.id, command.intensity) if command.intensity else None,
        focus=focuses.read(command.focus, hero) if command.focus else "",
    )


@RULES.decides(c.Stunt)
def _stunt(ruling: Rose, command: c.Stunt) -> None:
    from .stunt_effects import take_effect

    hero, state = ruling.who(command.who), ruling.state
    row = known_to(hero).get(command.stunt)
    if row is None:
        raise Refusal(f"{hero.name} does not know {command.stunt}.", "Add it to the sheet's stunts.")
    # An arcanum can fell its own caster, whose stunts may be just what prevents that.
    if row.needs != "arcana":
        rolls.able(ruling, hero)
    points = command.points or row.cost
    measures = _measures(state, row, points)
    if found := obstacle(state, hero, row, points):
        ruling.object(*found)
    opening = state.world.openings.get(hero.id)
    left = opening.points if opening and opening.test.entry == command.follows else 0
    rolled = min(points, left) if command.intensity else points
    if command.intensity:
        relationships.draw_on(ruling, hero, command.intensity, points - rolled)
    elif points > left:
        hint = f"`rosebook stunt {quoted(hero.name)}` lists what is within reach"
        hint += "; --intensity OTHER lets a relationship pay the rest." if hero.living_relationships() else "."
        ruling.object("pool", f"{row.name} takes {counted(points, 'stunt point')}, and {hero.name} has {left}.", hint)
    if row.table == "relationship" and not command.intensity and points <= left:
        ruling.object("intensity", f"{row.name} draws on a relationship.", "Name it with --intensity OTHER.")
    at_once = row.grants == "attack" and bool(command.target or command.dice or command.total is not None)
    refund = points + 1 if row.does == "refund" else 0
    ruling.emit(
        e.StuntBought(hero.id, row.name, points, rolled, row.table == "combat", refund, "" if at_once else row.grants)
    )
    ruling.result.update(stunt=row.name, cost=points, stunt_points=max(0, left - rolled) + refund)
    take_effect(ruling, hero, row, command, measures, at_once)


def _measures(state: BlueRoseState, row: StuntRow, points: int) -> int:
    step = state.number("inspiration-step") if row.name == "Passionate Inspiration" else row.step
    further, odd = divmod(points - row.cost, step) if step else (0, points - row.cost)
    if further < 0 or odd:
        costs = f"{row.cost}, {row.cost + step}, {row.cost + 2 * step} and so on" if step else row.cost
        raise Refusal(f"{row.name} does not cost {points}.", f"It costs {costs}.")
    return 1 + further
