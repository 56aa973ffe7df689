"""The contents of a report on a whole campaign, gathered in one walk."""

from collections.abc import Callable, Container, Sequence

from msgspec import Struct

from ...events.base import followed
from ...events.common import StartSession
from ...events.corrections import Correction
from ...events.entry import Changes, Position
from ...projections.review.charts import Charts, ChartsFold
from ...projections.review.recap import Recap
from ...projections.review.stats import StatsFold
from ...projections.review.summaries import Statistics
from ...projections.state import AnyState
from ..queries.account import AccountFold
from ..queries.view import View
from ..wording.entry_view import EntryView
from .book import CampaignBook, book_of
from .fold_inputs import profile_for, record_of
from .recap import recap_of

# Called with each entry, standing or not, the state after it, whom it concerns, and the corrections that changed it.
Watcher = Callable[[EntryView, AnyState, Sequence[str], list[EntryView]], object]


class Bond(Struct, frozen=True):
    """One character's bond or relationship with another."""

    who: str
    other: str
    strength: int
    words: str


class CampaignReport(Struct, frozen=True):
    """The statistics, recaps, charts and book of a stretch of the story, which has `length` standing entries."""

    length: int
    session_starts: dict[int, int]  # for each session, how many of those entries come before it
    statistics: Statistics
    recaps: list[Recap]
    charts: Charts
    bonds: list[Bond]
    book: CampaignBook


def campaign_report(view: View, start: Position, watch: Watcher) -> CampaignReport:
    """The report on a view, from a position to its end."""
    profile, replayer = profile_for(view.game), view.replayer()
    stats, charts = StatsFold(profile, view), ChartsFold(profile, view, view.state)
    session_starts: dict[int, int] = {}
    telling = AccountFold(view)
    for entry in replayer.corrected(start, view.end, everything=True):
        state = replayer.state
        watch(entry, state, entry.people, replayer.correcting(entry))
        if not entry.standing or isinstance(entry.command, Correction):
            continue
        if isinstance(entry.command, StartSession):
            session_starts[entry.session] = charts.length
        record = record_of(entry)
        stats.see(record, state)
        charts.see(record, state)
        telling.see(entry, state)
    account = telling.finish()
    return CampaignReport(
        charts.length,
        session_starts,
        stats.finish(view.state),
        [recap_of(view, session) for session in account.sessions if session.number],
        charts.finish(),
        _bonds(view),
        book_of(view, account),
    )


def settled(view: View, first: int, last: int, idle: Container[int] = ()) -> set[int]:
    """The entries of a run that read the same in both histories: nothing from them on reaches back to or past them.

    The `idle` follow-ups reach nothing.
    """
    entries, done = set(range(first, last + 1)), first - 1
    for n, root in sorted(view.story.log.changes.reaches(first, last, view.head), key=lambda reach: reach[1]):
        if n not in idle:
            entries.difference_update(range(max(root, done + 1), min(n, last) + 1))
            done = max(done, n)
    return entries


def is_idle(view: View, entry: EntryView) -> bool:
    """Whether an entry is a follow-up that leaves its action as it was, and moves no track."""
    action = followed(entry.command)
    return bool(action) and not entry.changes and view.story.changes(entry.entry) == Changes(follows=action)


def _bonds(view: View) -> list[Bond]:
    state, profile = view.state, profile_for(view.game)
    return [
        Bond(each.name, other, strength, profile.bond(view.sheet_in(state, each), other))
        for each in (view.heroes(state) if view.players else state.characters.values())
        for other, strength in state.ties(each).items()
    ]
