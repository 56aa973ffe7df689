"""The book of a view: its pages with their names, belongings and anchors, ready to be set."""

from typing import Literal

from msgspec import Struct

from ...events.base import PARTY
from ...events.common import subjects_of
from ...projections.review.book import Book, BookFold, Line, Page, Thread
from ...projections.review.gains import date_on
from ...projections.state import AnyState
from ..queries.view import View
from .fold_inputs import RecapWording


class Subject(Struct):
    """A person, place or thing, and their page. `key` is their id."""

    key: str
    anchor: str
    name: str
    kind: Literal["hero", "npc", "place"]
    looks: str
    page: Page


class Day(Struct):
    """A day of the story, and what happened on it."""

    number: int
    date: str | None
    lines: list[Line]


class CampaignBook(Struct):
    """The subjects and what each holds, by their keys; the party's purse has the key PARTY."""

    subjects: dict[str, Subject]
    holdings: dict[str, dict[str, int]]
    threads: list[Thread]
    days: list[Day]


def start_book(view: View, state: AnyState) -> BookFold:
    """A book that begins at a state, as that of a run of later sessions does."""
    threads = []
    for n in state.records.threads:
        opening = view.entry(n)
        text = getattr(opening.command, "text", "")
        threads.append(
            Thread(n, text, opening.secret, tuple(map(state.records.subjects.today, subjects_of(opening.command))))
        )
    return BookFold(RecapWording(view.game), threads)


def holdings(view: View) -> dict[str, dict[str, int]]:
    """What the party, and each character whose sheet the view may show, has at its end."""
    return {
        holder: items
        for holder, items in sorted(view.state.records.items.items(), key=lambda each: each[0] != PARTY)
        if view.sees_belongings(holder)
    }


def finish_book(view: View, book: Book) -> CampaignBook:
    state, held, subjects = view.state, holdings(view), {}
    for id, each in state.characters.items():
        hero = each.kind == "pc" and view.sees(each)
        if hero or id in book.pages or id in held:
            page, anchor = book.pages.get(id) or Page(), f"about-{id.removeprefix('@')}"
            subjects[id] = Subject(id, anchor, each.name, "hero" if hero else "npc", state.looks(each), page)
    for number, id in enumerate(state.records.subjects.named.values(), 1):
        subjects[id] = Subject(
            id, f"place-{number}", state.name_of(id) or "", "place", "", book.pages.get(id) or Page()
        )
    days = [Day(day, date_on(state, day), lines) for day, lines in sorted(book.days.items())]
    days = [day for day in days if day.lines or day.number == state.records.day]
    return CampaignBook(subjects, held, list(book.threads.values()), days)
