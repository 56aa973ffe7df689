"""A subject's dossier from the read model alone, for a page that must come at once. It walks no session."""

from ...events.common import THREAD
from ...projections.review.account import Line, Meeting
from ..rules import names
from ..store.tables import marks
from .account import account, stretch
from .subjects import Dossier, _Compiler
from .traces import Traces, holding
from .viewpoint import Viewpoint


def glimpse(view: Viewpoint, id: str) -> Dossier:
    """A dossier without `dealings` or a sheet. Its `appearances` are the first of each session, and the last.

    A hero has none, being everywhere.
    """
    known, traces = view.state.records.subjects, Traces()
    ids, spellings = known.joined_to(id), [view.state.name_of(id) or "", *known[id].aliases]
    roles = "IN ('filed', 'links')" if id in [each.id for each in view.heroes(view.state)] else "!= 'kept'"
    where = f"m.subject IN ({marks(ids)}) AND m.role {roles} AND e.id = m.entry"
    columns = "m.role IN ('filed', 'links'), e.n, nullif(e.session, 0), e.scene, e.day"
    rows = view.model.select(columns, "mentions m", where, *ids)
    traces.writings = list(dict.fromkeys(row[1] for row in rows if row[0]))
    where = "m.subject > ? AND m.subject < ? AND e.id = m.entry"
    closings = view.model.select("m.subject, e.n", "mentions m", where, THREAD, f"{THREAD}~") if traces.writings else ()
    traces.closings = {names.creator(thread): n for thread, n in closings}
    traces.mentions = [n for n, *_ in holding(view, "note", spellings)]
    met = [row[1:] for row in rows if not row[0]]
    met += () if id in view.state.characters else holding(view, "scene", spellings)
    traces.meetings = [Meeting(*row) for row in (*{row[1]: row for row in reversed(met)}.values(), *met[-1:])]
    return _Compiler(view).dossier(id, traces)


def part_in(view: Viewpoint, id: str, session: int) -> list[Line]:
    """The lines of one session's account that concern a subject."""
    return [line for line in account(view, *stretch(view, session)).lines() if id in line.subjects]
