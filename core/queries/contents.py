"""A view's contents: its subjects by kind, those still secret, and the subjects and entries that some words find."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..rules import names, subjects
from .listing import matching
from .subjects import every_subject
from .viewpoint import Viewpoint

MOST_FOUND = 500  # entries


class Found(NamedTuple):
    """An entry that holds some words."""

    entry: int
    session: int
    text: str


def people(view: Viewpoint) -> list[str]:
    """The heroes, and then the other characters, the latest first. A group is there by its first member."""
    cast, heroes = view.state.characters, [each.id for each in view.heroes(view.state)]
    others = {group or id: id for id, group in reversed([*zip(cast, cast.roster.groups, strict=False)])}
    return list(dict.fromkeys((*heroes, *others.values())))


def without_a_sheet(view: Viewpoint) -> list[str]:
    """The places, factions, things and subjects of no kind, the latest first."""
    return [*view.state.records.subjects.named.values()][::-1]


def secret_subjects(view: Viewpoint, players: Viewpoint) -> list[str]:
    """The subjects whom the `players` do not know, the latest of each sort first."""
    return [id for id in (*people(view), *without_a_sheet(view)) if is_secret(view, players, id)]


def is_secret(view: Viewpoint, players: Viewpoint, id: str) -> bool:
    theirs = players.state
    return id not in theirs.characters and not theirs.exists(
        theirs.records.subjects.today(subjects.reference(view.state, id))
    )


def first_days(view: Viewpoint) -> dict[int, int]:
    """The first day of each session in which days are counted. Session 0 is all that is outside one."""
    firsts = "e.id IN (SELECT min(id) FROM entries WHERE standing AND day IS NOT NULL GROUP BY session)"
    return dict(view.model.select("e.session, e.day", "", firsts))


def has_words(wanted: Iterable[str], text: str) -> bool:
    """Whether each of some plain words starts a word of a text."""
    plain = names.plain(text)
    return all(word in plain and re.search(f"(?<![a-z]){re.escape(word)}", plain) for word in wanted)


def fitting(view: Viewpoint, typed: str) -> list[str]:
    """The subjects whose names start so, then those whose names hold these words, then their aliases and summaries."""
    known, start, ranked = view.state.records.subjects, names.plain(typed), list[tuple[int, str]]()
    called = [*view.state.characters.names(), *(known[id].name for id in known.named.values())]
    wanted = start.split()
    for id, name in zip(every_subject(view), called, strict=True):
        if has_words(wanted, name):
            ranked.append((not names.plain(name).startswith(start), id))
        elif (subject := known[id]).summary or subject.aliases:
            ranked += [(2, id)] if has_words(wanted, " ".join((name, subject.summary, *subject.aliases))) else []
    return [id for _, id in sorted(ranked, key=lambda each: each[0])] if wanted else []


def entries_with(view: Viewpoint, typed: str) -> list[Found]:
    """The entries that a search finds, the latest first. Of words that are everywhere, only the latest are read."""
    wanted = [names.plain(word) for word in typed.split()]
    holding = " AND ".join(["instr(plain, ?)"] * len(wanted))
    where = f"e.id IN (SELECT id FROM words WHERE {holding} ORDER BY id DESC LIMIT {MOST_FOUND})"
    rows = view.model.select("e.n, e.session, e.text", "", where, *wanted) if all(wanted) else []
    if len(rows) < MOST_FOUND:
        rows = [(each.entry, each.session, each.text) for each in matching(view, typed.split(), None)]
    return [Found(*row) for row in sorted(rows, reverse=True)[:MOST_FOUND]]
