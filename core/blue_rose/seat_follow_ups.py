"""What a Blue Rose seat offers after a roll: stunts and rerolls."""

from collections.abc import Iterator

from ...events.blue_rose import commands as c
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.sheets import BONUSES
from ...projections.blue_rose.state import BlueRoseState
from ..seats.moves import Input, Move, choice, faces, target
from ..seats.rules import RecentPlay
from .tables.stunt_table import StuntRow


def three_dice(state: BlueRoseState, field: str = "dice") -> Input:
    return faces(state, 3, 6, "the Drama Die last", field)


def buyers_dice(row: StuntRow) -> int:
    """How many dice the buyer rolls for a stunt. Where only its target rolls, Rosebook does."""
    if row.does in ("amuse", "befriend"):
        return 0
    return 3 if row.test or row.contest or row.does == "disarm" else row.damage or int(row.lasting)


def takes_damage_dice(row: StuntRow) -> bool:
    return row.does == "disarm" or (row.second_target and row.needs == "attack")


def stunt(state: BlueRoseState, hero: BlueRoseCharacter, row: StuntRow, points: int, intensity: str = "") -> Move:
    """The move that buys a stunt with up to so many points. `intensity` names the relationship that pays."""
    fixed = {"who": hero.id, "stunt": row.name, "intensity": intensity or None}
    inputs, figure = list(_stunt_inputs(state, hero, row, points)), f"{row.cost}{'+' if row.step else ''} SP"
    return Move(row.name, c.Stunt, fixed, inputs, "Buy this stunt", figure, _summary(row))


def _stunt_inputs(state: BlueRoseState, hero: BlueRoseCharacter, row: StuntRow, points: int) -> Iterator[Input]:
    if row.targeted:
        window = state.world.stunt_window(hero.id)
        same = window.test.target if window and row.targeted == "same" else None
        name = state.name_of(same) if same else None
        yield target(state, hero, nobody=f"The same: {name}" if name else "")
    if row.step and points > row.cost:
        step = state.number(row.step_rule) if row.step_rule else row.step
        costs = range(row.cost, min(points, row.most or points) + 1, step or 1)
        yield choice("points", {str(cost): str(cost) for cost in costs})
    if count := buyers_dice(row):
        yield faces(state, count, 6, needed=not row.lasting)
    if takes_damage_dice(row):
        yield faces(state, 0, 6, "" if row.second_target else "how far it flies", "damage_dice")
    if row.does == "lend":
        yield Input("focus", required=True)
    yield Input("text", "what happens, in your words", seldom=True)


def _summary(row: StuntRow) -> str:
    """What a stunt does, as far as its row says."""
    bonuses = row.effect.bonuses.items() if row.effect else ()
    tests = "on one test" if row.effect and row.effect.once else "on tests"
    parts = [f"{amount:+} {BONUSES[tag]}".replace("on tests", tests) for tag, amount in bonuses if tag in BONUSES]
    further = (
        (row.damage, f"+{row.damage}d6 damage"),
        (row.fatigue_tn, f"{row.fatigue_tn:+} to the fatigue TN"),
        (row.outcome, f"{row.outcome:+} Outcome"),
        (row.yards, f"{row.yards} yards a point"),
        (row.grants, f"a further {row.grants.replace('arcana', 'arcanum')}"),
        (row.pierces, "less armour"),
        (row.second_target, "a second target"),
        (row.tireless, "no fatigue test"),
    )
    summary = ", ".join(parts + [words for applies, words in further if applies])
    return f"{summary} for the target" if summary and row.effect and row.effect.on == "target" else summary


def rerolls(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay) -> Iterator[Move]:
    window = state.world.stunt_window(hero.id)
    if hero.conviction and state.world.last_test(hero.id) and not (window and window.bought):
        fixed, note = {"who": hero.id, "benefit": "reroll"}, "1 Conviction; keep the better"
        yield Move("Reroll", c.SpendConviction, fixed, [three_dice(state)], "Spend Conviction", note=note)
