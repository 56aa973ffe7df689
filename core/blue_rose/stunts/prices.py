"""What a stunt costs now, and which stunts a roll can buy."""

from msgspec.structs import replace

from ....events.blue_rose.kinds import TestKind
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ....projections.blue_rose.world import StuntWindow
from ..tables.stunt_table import StuntRow, StuntTable, known_to

_TABLES: dict[TestKind, tuple[StuntTable, ...]] = {
    "attack": ("combat",),
    "arcana": ("arcane",),
    "test": ("exploration", "roleplaying"),
}
_NEEDED = {"attack": "an attack that hits", "arcana": "an arcanum that works"}


def stunt_window(state: BlueRoseState, character: BlueRoseCharacter, follows: int | None = None) -> StuntWindow | None:
    """The character's latest roll, if stunts can be added to it. The open one comes first, unless `follows` says."""
    world = state.world
    if follows:
        window = (world.secret_windows if world.rolled_in_secret(character.id, follows) else world.stunt_windows).get(
            character.id
        )
    else:
        window = world.stunt_windows.get(character.id)
        window = window if window and window.test.kind in _TABLES else world.secret_windows.get(character.id)
    return window if window and window.test.kind in _TABLES else None


def priced_now(state: BlueRoseState, window: StuntWindow | None, row: StuntRow) -> StuntRow:
    """The row under the house rules. Bought again on one roll, it goes on from the measures that it has."""
    if row.step_rule:
        row = replace(row, step=state.number(row.step_rule))
    return replace(row, cost=row.step) if row.step and window and window.spent_on(row.name) else row


def obstacle(
    state: BlueRoseState, character: BlueRoseCharacter, window: StuntWindow | None, row: StuntRow, points: int
) -> tuple[str, str, str] | None:
    """Why a stunt cannot be bought now, its price apart: a kind, a message and a hint."""
    encounter = state.world.encounter
    # The points of a plain test buy from any table: the Narrator may be playing an attack out by hand.
    if row.needs and not (window and window.test.kind in (row.needs, "test") and window.test.success is not False):
        message = f"{row.name} adds to {_NEEDED[row.needs]}, and {character.name}'s latest roll is not one."
        return "needs", message, "Type it straight after that roll."
    if not window and (row.grants or row.does == "refund"):
        return "needs", f"{row.name} adds to a roll, and {character.name} has none open.", "Type it straight after one."
    if row.suits == "melee" and window and "ranged" in window.test.traits:
        return "melee", f"{row.name} takes a melee attack.", "Choose another stunt."
    spent = window.spent_on(row.name) if window else 0
    if spent and (not row.step or row.does == "refund"):
        return "once", f"{character.name} has bought {row.name} with this roll.", "It is once a roll."
    if row.most and spent + points > row.most:
        return "most", f"{row.name} takes at most {row.most} points on one roll.", "Give fewer points."
    if row.table == "combat" and not row.step and encounter and (character.id, row.name) in encounter.this_round:
        return "once", f"{character.name} has used {row.name} this round.", "A combat stunt is once a round."
    return None


def affordable(
    state: BlueRoseState, character: BlueRoseCharacter, intensity: int = 0, follows: int | None = None
) -> list[StuntRow]:
    """The stunts that suit the latest roll and that its points can buy, with so many more from Intensity."""
    window = stunt_window(state, character, follows)
    if window:
        points, kind, traits = window.points + intensity, window.test.kind, window.test.traits
    else:
        points, kind, traits = intensity, "attack" if state.world.encounter else "test", ()
    tables = (*_TABLES[kind], "own", "relationship") if intensity else (*_TABLES[kind], "own")
    rows = (priced_now(state, window, row) for row in known_to(character).values() if row.table in tables)
    within = (row for row in rows if row.cost <= points and row.suits in ("", "melee", *traits))
    return sorted(
        (row for row in within if not obstacle(state, character, window, row, row.cost)), key=lambda row: row.cost
    )
