"""The stunts that a Blue Rose seat is offered, by their tables and with what each does."""

from collections.abc import Iterator

from ...events.blue_rose import commands as c
from ...projections.blue_rose.character import BlueRoseCharacter
from ...projections.blue_rose.effect_words import BONUSES
from ...projections.blue_rose.state import BlueRoseState
from ..prose import counted
from ..seats.moves import Input, Move, Panel, choice, faces, target
from .stunts.hints import within_reach
from .tables.stunt_table import StuntRow

# What a stunt does, where the figures of its row do not say.
_MEANINGS = {
    "Skirmish": "move yourself or your target, 2 yards a point",
    "Rapid Reload": "reload at once",
    "Stay Aware": "test Perception, to notice something or for +1 on one test",
    "Knock Prone": "the target falls down",
    "Disarm": "win a contest, and their weapon flies",
    "Taunt": "win a contest, for −1 to their attacks and arcana",
    "Threaten": "win a contest, and they must attack",
    "Set Up": "+2 on one test of an ally's",
    "Seize the Initiative": "go first from now on",
    "Advantageous Positioning": "move 2 yards a point",
    "Efficient Search": "it uses up half as much",
    "Speedy Search": "it takes half the time",
    "The Right Tools": "no penalty for lacking gear",
    "The Object of Your Attention": "+1 to study it further",
    "Resources at Hand": "borrow a focus for the scene",
    "Bon Mot": "a remark that people will repeat",
    "Sway the Crowd": "it works on one more listener",
    "New Friends": "someone here warms to you",
    "New Enemies": "one more point to spend, and a rival",
    "Stunned Silence": "nobody else can speak for a round",
    "Jest": "those nearby must test not to laugh",
    "Exciting Opportunities": "someone of note may favour you later",
    "Flirt": "win a contest, and they fall for you",
    "Tower of Will": "+1 against being swayed",
    "Enrage": "they must attack you, or storm off",
    "Lasting Arcana": "it lasts longer",
    "Imposing Arcana": "melee attackers must test their Courage",
    "Disrupt Arcana": "test to end an arcanum on the target",
    "As You Wish": "+2 toward what you promised them",
}


def after_a_roll(state: BlueRoseState, hero: BlueRoseCharacter) -> Iterator[Panel]:
    """A panel for each table. After a plain test, the one that suits it less is folded."""
    points, rows, _ = within_reach(state, hero.id)
    window = state.world.stunt_window(hero.id)
    aside = "exploration" if window and window.test.what.startswith("Communication") else "roleplaying"
    tables = sorted(dict.fromkeys(row.table for row in rows), key=lambda table: table == aside)
    for table in tables:
        moves = [_stunt(state, hero, row, points) for row in rows if row.table == table]
        title = f"{counted(points, 'stunt point')}: {table}" if table == tables[0] else f"Or {table} stunts"
        yield Panel(title, moves, "now", folded=table == aside != tables[0])


def with_intensity(state: BlueRoseState, hero: BlueRoseCharacter) -> Iterator[Panel]:
    for other, rows in within_reach(state, hero.id)[2].items():
        yield Panel(f"Draw on {other}", [_stunt(state, hero, row, row.cost, other) for row in rows], folded=True)


def buyers_dice(row: StuntRow) -> int:
    """How many dice the buyer rolls for a stunt. Where only its target rolls, Rosebook does."""
    if row.does in ("amuse", "befriend"):
        return 0
    return 3 if row.test or row.contest or row.does == "disarm" else row.damage or int(row.lasting)


def takes_damage_dice(row: StuntRow) -> bool:
    return row.does == "disarm" or (row.second_target and row.needs == "attack")


def _stunt(state: BlueRoseState, hero: BlueRoseCharacter, row: StuntRow, points: int, intensity: str = "") -> Move:
    """The move that buys a stunt with up to so many points. `intensity` names the relationship that pays."""
    window = state.world.stunt_window(hero.id)
    follows = window.test.entry if window else None
    fixed = {"who": hero.id, "stunt": row.name, "intensity": intensity or None, "follows": follows}
    inputs, figure = list(_stunt_inputs(state, hero, row, points)), f"{row.cost}{'+' if row.step else ''} SP"
    return Move(row.name, c.Stunt, fixed, inputs, "Buy this stunt", figure, _MEANINGS.get(row.name) or _summary(row))


def _stunt_inputs(state: BlueRoseState, hero: BlueRoseCharacter, row: StuntRow, points: int) -> Iterator[Input]:
    if row.targeted:
        window = state.world.stunt_window(hero.id)
        same = window.test.target if window and row.targeted == "same" else None
        name = state.name_of(same) if same else None
        yield target(friendly=row.name == "Set Up", nobody=f"The same: {name}" if name else "")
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
        (row.grants, f"a further {row.grants.replace('arcana', 'arcanum')}"),
        (row.pierces, "less armour"),
        (row.second_target, "a second target"),
        (row.tireless, "no fatigue test"),
    )
    return ", ".join(parts + [words for applies, words in further if applies])
