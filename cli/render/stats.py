"""The statistics as tables and sentences, for the terminal and the report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ...core.prose import counted
from ...core.queries.view import View
from ...core.reports.luck import Luck, explained
from ...core.reports.stats import stats
from ...core.reports.stats_profile import StatsProfile, profile_for
from ..framework.app import Answer
from . import output

MOST_NPCS, MOST_SESSIONS = 6, 12
ODDS_NOTE = "Against the odds: how many throws at a known TN passed unaided, and how many fair dice would."

Summary = Mapping[str, Any]
Rows = list[tuple[str, Summary]]


def answer(view: View, session: int | None, who: str | None) -> Answer:
    summary = stats(view, session, who)
    return Answer(lambda: summary, lambda: _lines(summary, profile_for(view.game), view.players))


def groups(summary: Summary) -> dict[str, Rows]:
    """The rows to show under each heading. Only the busiest NPCs, and the latest sessions."""
    everyone = summary["characters"].items()
    npcs = sorted((row for row in everyone if row[1]["kind"] != "pc"), key=lambda row: -row[1]["tests"])
    sessions = [(f"Session {row['session']}" if row["session"] else "Between", row) for row in summary["sessions"]]
    several = len(sessions) > 1
    found = {
        "Characters": [row for row in everyone if row[1]["kind"] == "pc"],
        "NPCs" if len(npcs) <= MOST_NPCS else "Busiest NPCs": npcs[:MOST_NPCS],
        "Players": list(summary["players"].items()),
        "Sessions" if len(sessions) <= MOST_SESSIONS else "Latest sessions": sessions[-MOST_SESSIONS:] * several,
    }
    return {heading: rows for heading, rows in found.items() if rows}


def tests(row: Summary) -> dict[str, str]:
    odds, rate = row["odds"], row["success_rate"]
    return {
        "Tests": str(row["tests"]),
        "Passed": "-" if rate is None else f"{row['successes']} of {row['judged']} ({rate:.0%})",
        "Against the odds": (
            f"{odds['passed']} of {odds['tries']}, {odds['expected']:.1f} expected" if odds["tries"] else "-"
        ),
    }


def favourites(row: Summary) -> str:
    return ", ".join(name + f" ×{times}" * (times > 1) for name, times in row["favourites"].items())


def averaged(origin: str, luck: Luck) -> str:
    throws = (
        counted(luck.throws, "typed throw") if origin == "typed" else f"{counted(luck.throws, 'throw')} by Rosebook"
    )
    return f"{throws}, average {luck.average:.1f} against {luck.expected:g} expected."


def notes(summary: Summary, players: bool) -> Iterator[str]:
    yield ODDS_NOTE
    if called := summary["party"]["called_out"]:
        yield f"{counted(called, 'called-out total')}: counted as tests, but not in the odds or the dice."
    if players:
        yield "An NPC's numbers are hidden, so rolls against them have no odds, and damage to them is before armour."


def _lines(summary: Summary, profile: StatsProfile, players: bool) -> Iterator[str]:
    shown = groups(summary)
    if not shown:
        yield "There is nothing to count yet."
        return
    yield from _table(shown, [list(tests(summary["party"]))], lambda row: list(tests(row).values()))
    headings = [label.rpartition(" ")[::2] for label in profile.counters.values()]
    yield ""
    yield from _table(shown, list(zip(*headings, strict=True)), lambda row: [str(row[key]) for key in profile.counters])
    people = next(iter(shown.values()))
    if liked := [[name, favourites(row)] for name, row in people if row["favourites"]]:
        yield from ("", profile.favourites, *output.table(liked, "  "))
    yield from _dice([*people, *_shared(summary), *[("The party", summary["party"])] * (len(people) > 1)], profile)
    yield from ("", *notes(summary, players))


def _shared(summary: Summary) -> Rows:
    """The players whose dice are not simply those of one character."""
    theirs = [row["dice"] for row in summary["characters"].values()]
    return [(name, row) for name, row in summary["players"].items() if row["dice"] not in theirs]


def _table(shown: dict[str, Rows], header: Sequence[Sequence[str]], cells: Callable[[Summary], list[str]]) -> list[str]:
    rows = [["", *line] for line in header]
    for heading, group in shown.items():
        rows += [[heading], *([f"  {name}", *cells(row)] for name, row in group)]
    return output.table(rows)


def _dice(rows: Rows, profile: StatsProfile) -> Iterator[str]:
    if any(row["dice"] for _, row in rows):
        yield from ("", "Dice ({}d{}, {} is good)".format(*profile.dice, "high" if profile.high_is_good else "low"))
    for name, row in rows:
        for origin, luck in row["dice"].items():
            yield from (f"  {name}: {averaged(origin, luck)}", f"    {explained(luck)}")
