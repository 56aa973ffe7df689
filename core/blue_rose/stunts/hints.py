"""What a roll's stunt points can buy, in words."""

from collections.abc import Iterator
from itertools import groupby

from ....events.base import Command, followed
from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ....projections.state import AnyState
from ...prose import counted, quoted
from ..tables import focuses
from ..tables.stunt_table import STUNTS, StuntRow
from .prices import affordable, stunt_window

MOST_OFFERED = 4
_USUAL = (
    "Knock Prone", "Mighty Blow", "Pierce Armor", "Lightning Attack", "Efficient Search", "Speedy Search",
    "That Makes Me Wonder", "Bon Mot", "And Another Thing", "Powerful Channeling", "Mighty Arcana", "Lasting Arcana",
)  # fmt: skip
_GRANTS = {"attack": "attack {} TARGET", "arcana": "cast {} ARCANUM", "test": "test {} WHAT"}


def priced(rows: list[StuntRow]) -> str:
    """Rows in order of cost: `(1) Skirmish+, Stay Aware; (2) Mighty Blow`."""
    by_cost = groupby(rows, lambda row: row.cost)
    return "; ".join(f"({cost}) {', '.join(map(_listed, same))}" for cost, same in by_cost)


def _listed(row: StuntRow) -> str:
    return f"{row.name}+" if row.step else row.name


def within_reach(state: AnyState, who: str) -> tuple[int, list[StuntRow], dict[str, list[StuntRow]]]:
    """A character's stunt points, what they can buy, and what more each relationship brings within reach."""
    assert isinstance(state, BlueRoseState)
    character, window = state.characters[who], state.world.stunt_window(who)
    rows, further = affordable(state, character), {}
    for id, relationship in character.living_relationships().items():
        if more := [
            row for row in affordable(state, character, state.intensity_left(id, relationship)) if row not in rows
        ]:
            further[relationship.other] = more
    return window.points if window else 0, rows, further


def stunt_hints(state: BlueRoseState, character: BlueRoseCharacter, command: Command) -> Iterator[str]:
    """What a roll's stunt points can still do. A few stunts are offered once, with a hero's open roll."""
    latest = state.world.stunt_window(character.id, secret=True)
    window = stunt_window(state, character, followed(command) or (latest.test.entry if latest else None))
    if not window:
        return
    row = STUNTS.get(command.stunt) if isinstance(command, c.Stunt) else None
    if row and row.needs and not row.grants and window.test.kind == "test":
        yield f"#{window.test.entry} is a plain test, so apply {row.name} by hand."
    if window.grants:
        line = _GRANTS[window.grants[0]].format(quoted(character.name))
        yield f"{character.name} may now `{line}` once more, for free."
    if window.points and window.bought:
        yield f"{character.name} has {counted(window.points, 'stunt point')} left."
    elif window.points and character.kind == "pc" and not window.test.secret:
        rows = affordable(state, character, follows=window.test.entry)
        if likely := _likely(character, window.test, rows):
            more = f" `stunt {quoted(character.name)}` lists all {len(rows)}." if likely != rows else ""
            yield f"{character.name}'s stunts: {priced(likely)}.{more}"


def _likely(character: BlueRoseCharacter, test: e.Tested, rows: list[StuntRow]) -> list[StuntRow]:
    """A few of the stunts that a roll can buy: those on the sheet, and then the usual ones for such a roll."""
    talking = test.kind == "test" and focuses.parse(test.what).ability == "communication"
    own = {listed.rstrip("0123456789 ") for listed in character.stunts}
    fitting = [row for row in rows if row.name in own or row.table != ("exploration" if talking else "roleplaying")]
    likeliest = sorted(fitting, key=lambda row: (row.name not in own, row.name not in _USUAL))[:MOST_OFFERED]
    return [row for row in fitting if row in likeliest]
