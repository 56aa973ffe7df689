"""What a Blue Rose seat offers after a roll: stunts and rerolls."""

from collections.abc import Iterator

from ...events.blue_rose import commands as c
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.effect_words import BONUSES
from ...projections.blue_rose.state import BlueRoseState
from ..seats.moves import Input, Move, choice, faces, target
from ..seats.rules import RecentPlay
from .rolling.rolls import SIDE_TESTS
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
    window = state.world.stunt_window(hero.id)
    follows = window.test.entry if window else None
    fixed = {"who": hero.id, "stunt": row.name, "intensity": intensity or None, "follows": follows}
    inputs, figure = list(_stunt_inputs(state, hero, row, points)), f"{row.cost}{'+' if row.step else ''} SP"
    return Move(row.name, c.Stunt, fixed, inputs, "Buy this stunt", figure, _summary(row))


def _stunt_inputs(state: BlueRoseState, hero: BlueRoseCharacter, row: StuntRow, points: int) -> Iterator[Input]:
    if row.targeted:
        window = state.world.stunt_window(hero.id)
        same = window.test.target if window and row.targeted == "same" else None
        name = state.name_of(same) if same else None
        yield target(nobody=f"The same: {name}" if name else "")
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


def can_spend(state: BlueRoseState, hero: BlueRoseCharacter, benefit: str) -> bool:
    """Whether a character has Conviction for a benefit, each of which is once a round."""
    encounter = state.world.encounter
    used = encounter and benefit != "other" and (hero.id, benefit) in encounter.this_round
    return bool(hero.conviction) and not used and not hero.gone


def rerolls(state: BlueRoseState, hero: BlueRoseCharacter, recent: RecentPlay) -> Iterator[Move]:
    """A move for each roll of the character's last test that Conviction can still make again."""
    entry, encounter = state.world.last_test(hero.id), state.world.encounter
    if not entry or not can_spend(state, hero, "reroll"):
        return
    if encounter and encounter.id == f"!{entry}" and encounter.this_turn:  # initiative that has been acted on
        return
    window = state.world.stunt_window(hero.id)
    has_stunts = window and window.bought and window.test.entry == entry
    for roll, name in _rolls_in(recent, entry, hero).items():
        if roll or not has_stunts:
            fixed = {"who": hero.id, "benefit": "reroll", "roll": roll, "follows": entry}
            note = f"#{entry}. 1 Conviction; keep the better"
            yield Move(f"Reroll {name}", c.SpendConviction, fixed, [three_dice(state)], "Spend Conviction", note=note)


def _rolls_in(recent: RecentPlay, n: int, hero: BlueRoseCharacter) -> dict[str, str]:
    """The names of a character's tests in an entry, by the `roll` that rerolls each. The main one's is empty."""
    entry, story = recent.entry(n), recent.view.story
    tests = [check for check in entry.checks if check.who == hero.id and check.drama]
    roles = story.workings(n, story.slot(n).by).dice if getattr(entry.command, "who", None) == hero.id else {}
    sides = [role for role in SIDE_TESTS if role in roles]
    if "fatigue" in sides and len(tests) <= len(sides):  # a stunt has done away with it, though its dice are kept
        sides.remove("fatigue")
    rolls = {role: f"the {role} test" for role in sides}
    if isinstance(entry.command, c.Joining):
        return {"": "initiative"}
    if len(tests) <= len(sides):  # courage failed, so there was no attack
        return rolls
    own_cast = isinstance(entry.command, c.Cast) and entry.command.who == hero.id
    return {"": "the casting" if own_cast else tests[1 if "courage" in sides else 0].what} | rolls
