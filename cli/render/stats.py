"""The statistics as tables and sentences, for the terminal and the report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict

from ...core.prose import counted
from ...projections.review.luck import FEWEST, Luck, explained
from ...projections.review.summaries import DiceOrigin, Statistics, Summary
from ..framework.app import Answer
from . import output

MOST_NPCS, MOST_SESSIONS = 6, 12
ODDS_NOTE = "Against the odds: how many throws at a known TN passed unaided, and how many fair dice would."

Rows = list[tuple[str, Summary]]


def answer(statistics: Statistics, players: bool) -> Answer:
    return Answer(lambda: _json(statistics), lambda: _lines(statistics, players))


def _json(statistics: Statistics) -> dict[str, object]:
    kinds = statistics.kinds
    return {
        "characters": {name: {"kind": kinds[name], **_flat(row)} for name, row in statistics.characters.items()},
        "players": {name: _flat(row) for name, row in statistics.players.items()},
        "sessions": [{"session": session or None, **_flat(row)} for session, row in statistics.sessions.items()],
        "party": _flat(statistics.party),
        "attendance": [{"session": session, **asdict(each)} for session, each in statistics.attendance.items()],
    }


def _flat(row: Summary) -> dict[str, object]:
    """A summary with each of the game's counts as a key of its own."""
    flat: dict[str, object] = {}
    for key, value in asdict(row).items():
        flat.update(value if key == "counts" else {key: value})
    return flat


def groups(statistics: Statistics) -> dict[str, Rows]:
    """The rows to show under each heading. Only the busiest NPCs, and the latest sessions."""
    everyone, kinds = statistics.characters.items(), statistics.kinds
    npcs = sorted(((name, row) for name, row in everyone if kinds[name] != "pc"), key=lambda npc: -npc[1].tests)
    sessions = [(f"Session {n}" if n else "Between", row) for n, row in statistics.sessions.items()]
    latest = sessions[-MOST_SESSIONS:] if len(sessions) > 1 else []
    found = {
        "Characters": [(name, row) for name, row in everyone if kinds[name] == "pc"],
        "NPCs" if len(npcs) <= MOST_NPCS else "Busiest NPCs": npcs[:MOST_NPCS],
        "Players": list(statistics.players.items()),
        "Sessions" if len(sessions) <= MOST_SESSIONS else "Latest sessions": latest,
    }
    return {heading: rows for heading, rows in found.items() if rows}


def tests(row: Summary) -> dict[str, str]:
    odds, rate = row.odds, row.success_rate
    return {
        "Tests": str(row.tests),
        "Passed": "-" if rate is None else f"{row.successes} of {row.judged} ({rate:.0%})",
        "Against the odds": f"{odds.passed} of {odds.tries}, {odds.expected:.1f} expected" if odds.tries else "-",
    }


def favourites(row: Summary) -> str:
    return ", ".join(f"{name} ×{times}" if times > 1 else name for name, times in row.favourites.items())


def averaged(origin: DiceOrigin, luck: Luck) -> str:
    throws = (
        counted(luck.throws, "typed throw") if origin == "typed" else f"{counted(luck.throws, 'throw')} by Rosebook"
    )
    return f"{throws}, average {luck.average:.1f} against {luck.expected:g} expected."


def notes(statistics: Statistics, players: bool) -> Iterator[str]:
    sessions = statistics.attendance.values()
    came = Counter(name for each in sessions for name in each.came)
    for name, missed in Counter(name for each in sessions for name in each.away).items():
        yield f"{name} came to {came[name]} of {counted(came[name] + missed, 'session')}."
    heroes = [row for name, row in statistics.characters.items() if statistics.kinds[name] == "pc"]
    if any(luck.chance is None for row in heroes or statistics.characters.values() for luck in row.dice.values()):
        yield f"Dice without a verdict have had too few rolls to tell their luck: it takes {FEWEST}."
    yield ODDS_NOTE
    if called := statistics.party.called_out:
        yield f"{counted(called, 'called-out total')}: counted as tests, but not in the odds or the dice."
    if players:
        yield "An NPC's numbers are hidden, so rolls against them have no odds, and damage to them is before armour."


def _lines(statistics: Statistics, players: bool) -> Iterator[str]:
    shown = groups(statistics)
    if not shown:
        yield "There is nothing to count yet."
        return
    yield from _table(shown, [list(tests(statistics.party))], lambda row: list(tests(row).values()))
    if headings := [title.rpartition(" ")[::2] for title in statistics.count_titles.values()]:
        yield ""
        yield from _table(shown, list(zip(*headings, strict=True)), lambda row: list(map(str, row.counts.values())))
    people = next(iter(shown.values()))
    if liked := [[name, favourites(row)] for name, row in people if row.favourites]:
        yield from ("", statistics.favourites_title, *output.table(liked, "  "))
    party = [("The party", statistics.party)] if len(people) > 1 else []
    yield from _dice([*people, *_shared(statistics), *party], statistics)
    yield from ("", *notes(statistics, players))


def _shared(statistics: Statistics) -> Rows:
    """The players whose dice are not simply those of one character."""
    theirs = [row.dice for row in statistics.characters.values()]
    return [(name, row) for name, row in statistics.players.items() if row.dice not in theirs]


def _table(shown: dict[str, Rows], header: Sequence[Sequence[str]], cells: Callable[[Summary], list[str]]) -> list[str]:
    rows = [["", *line] for line in header]
    for heading, group in shown.items():
        rows += [[heading], *([f"  {name}", *cells(row)] for name, row in group)]
    return output.table(rows)


def _dice(rows: Rows, statistics: Statistics) -> Iterator[str]:
    if any(row.dice for _, row in rows):
        good = "high" if statistics.high_is_good else "low"
        yield from ("", "Dice ({}d{}, {} is good)".format(*statistics.throw, good))
    for name, row in rows:
        for origin, luck in row.dice.items():
            yield f"  {name}: {averaged(origin, luck)}"
            if verdict := explained(luck):
                yield f"    {verdict}"
