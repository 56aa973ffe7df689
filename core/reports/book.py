"""The book of a view: its account by subject, by thread, by item and by day, ready to be set."""

from msgspec import Struct

from ...events.base import PARTY
from ...events.common import CloseThread
from ...projections.item_names import item_key
from ...projections.review.account import Account, Line
from ..queries.subjects import Dossier, dossiers
from ..queries.threads import written
from ..queries.traces import subjects_seen
from ..queries.view import View
from .recap import date_on


class Thread(Struct):
    """A promise, debt or mystery. `about` holds subjects' ids."""

    entry: int
    text: str
    secret: bool
    about: list[str]
    due: int | None
    closed_by: int
    ending: str


class Item(Struct):
    """An item, and the lines that moved it."""

    name: str
    anchor: str
    history: list[Line] = []


class Day(Struct):
    """A day of the story, and what happened on it."""

    number: int
    date: str | None
    lines: list[Line]


class CampaignBook(Struct):
    """The subjects and what each holds, by their ids; the party's purse has PARTY."""

    subjects: dict[str, Dossier]
    holdings: dict[str, dict[str, int]]
    items: dict[str, Item]  # by `item_key`
    threads: dict[int, Thread]
    days: list[Day]

    def item(self, name: str) -> Item | None:
        return self.items.get(item_key(name))


def holdings(view: View) -> dict[str, dict[str, int]]:
    """What the party, and each character whose sheet the view may show, has at its end."""
    return {
        holder: items
        for holder, items in sorted(view.state.records.items.items(), key=lambda each: each[0] != PARTY)
        if view.sees_belongings(holder)
    }


def book_of(view: View, account: Account) -> CampaignBook:
    records, items, days = view.state.records, dict[str, Item](), account.by_day()
    closings = dict.fromkeys(records.threads, 0)
    for line in account.lines():
        for name in line.items:
            items.setdefault(item_key(name), Item(name, f"item-{len(items) + 1}")).history.append(line)
        if line.thread not in (0, line.entry):
            closings[line.thread] = line.entry
    if records.day is not None:
        days.setdefault(records.day, [])
    return CampaignBook(
        dossiers(view, account),
        holdings(view),
        items,
        {n: _thread(view, n, closed_by) for n, closed_by in closings.items()},
        [Day(day, date_on(view.state, day), lines) for day, lines in sorted(days.items())],
    )


def _thread(view: View, n: int, closed_by: int) -> Thread:
    opening, closing = written(view, n), closed_by and view.story.asked(closed_by)
    ending, due = closing.ending if isinstance(closing, CloseThread) else "", view.state.records.threads.get(n)
    return Thread(n, opening.text, opening.secret, subjects_seen(view, n), due, closed_by, ending)
