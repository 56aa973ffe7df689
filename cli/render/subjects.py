"""Subjects on a terminal: who or what one was, and the list of them all."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from ...core.queries.traces import MOST_DEALINGS
from ...core.wording.phrasing import capital, sentence
from . import sheets
from .records import numbered_lines, today

MOST_SUMMARIES = 30  # a longer list has only names
_WIDTH = 100
KINDS = {
    "pc": ("a hero", "Heroes"),
    "major": ("a major NPC", "Major NPCs"),
    "npc": ("an NPC", "NPCs"),
    "place": ("a place", "Places"),
    "faction": ("a faction", "Factions"),
    "thing": ("a thing", "Things"),
    "other": ("", "Others"),
}


def lines(known: dict[str, Any]) -> Iterator[str]:
    return _list(known["subjects"]) if "subjects" in known else _dossier(known)


def _list(subjects: list[dict[str, str]]) -> Iterator[str]:
    by_kind = {kind: list(theirs) for kind, theirs in groupby(subjects, itemgetter("kind"))}
    for kind in filter(by_kind.__contains__, KINDS):
        yield f"{KINDS[kind][1]} ({len(by_kind[kind])})"
        if len(subjects) <= MOST_SUMMARIES:
            yield from ("  " + ": ".join(filter(None, (each["name"], each["summary"]))) for each in by_kind[kind])
        else:
            unbroken = ", ".join(name.replace(" ", "\0") for name in _counted([each["name"] for each in by_kind[kind]]))
            wrapped = textwrap.wrap(unbroken, _WIDTH, break_long_words=False, break_on_hyphens=False)
            yield from ("  " + line.replace("\0", " ") for line in wrapped)
    if not subjects:
        yield "The story names nobody yet. Add someone with `rosebook add NAME`."


def _counted(names: list[str]) -> Iterator[str]:
    """Names, with those that differ only in a last number as one."""
    for stem, run in groupby(names, lambda name: name.rstrip("0123456789")):
        alike = list(run)
        yield from [f"{stem}×{len(alike)}"] if len(alike) > 1 and stem.endswith(" ") else alike


def _dossier(known: dict[str, Any]) -> Iterator[str]:
    looks = "" if known["looks"] == "unhurt" else known["looks"]
    what = ", ".join(filter(None, (known["subject"], KINDS[known["kind"]][0], looks)))
    yield sentence(f"{what}: {known['summary']}" if known["summary"] else what)
    if known["aliases"]:
        yield f"Also called {', '.join(known['aliases'])}."
    first, last = known["first_met"], known["last_met"]
    if first and known["kind"] != "pc":
        yield f"Met {_when(first)}." if first == last else f"First met {_when(first)}, and last {_when(last)}."
    dealings = [*numbered_lines(known["dealings"][-MOST_DEALINGS:], "  ")]
    if known["earlier"] or len(known["dealings"]) > MOST_DEALINGS:
        dealings.insert(0, "  For what came before, see `rosebook report` or `rosebook search NAME`.")
    for heading, lines in (
        ("In the story", dealings),
        ("Bonds", [f"  {bond['from']} with {bond['to']} ({bond['strength']})" for bond in known["bonds"]]),
        ("Held by", [f"  {who} ({count})" for who, count in known["held_by"].items()]),
        ("Has", [f"  {sheets.belongings(known['items'])}"] * bool(known["items"])),
        ("On the sheet" if known["sheet"] else "Described", [*_described(known)]),
        ("Open threads", [*numbered_lines(known["threads"], "  ")]),
        ("Closed threads", [*numbered_lines(known["closed_threads"], "  ")]),
        ("Notes", [*numbered_lines(known["notes"], "  ")]),
        ("Mentioned in", [*numbered_lines(known["mentions"], "  ")]),
    ):
        if lines:
            yield from (heading, *lines)


def _when(met: dict[str, Any]) -> str:
    session, day = met["session"] and f"session {met['session']}", today(met["day"], None).lower()
    where = ", ".join(filter(None, (session, met["scene"], day)))
    return f"at #{met['entry']}{f' ({where})' if where else ''}"


def _described(known: dict[str, Any]) -> Iterator[str]:
    if known["given"]:
        yield "  " + capital(", ".join(f"{track} {value}" for track, value in known["given"].items()))
    for key, text in known["texts"].items():
        yield f"  {key.capitalize()}: {text}"
