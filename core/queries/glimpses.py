"""A subject's dossier from the read model alone, for a page that must come at once. It walks no session."""

from ...projections.review.account import Line, Meeting
from .account import account, stretch
from .subjects import Dossier, DossierCompiler
from .traces import holding, in_play, spellings_of, written_of
from .viewpoint import Viewpoint


def glimpse(view: Viewpoint, id: str) -> Dossier:
    """A dossier without `dealings` or a sheet. Its `appearances` are the first of each session, and the last.

    A hero has none, being everywhere.
    """
    spellings, is_hero = spellings_of(view, id), id in [each.id for each in view.heroes(view.state)]
    traces = written_of(view, id, spellings)
    met = [] if is_hero else in_play(view, id, "e.n, nullif(e.session, 0), e.scene, e.day")
    met += () if id in view.state.characters else holding(view, "scene", spellings)
    traces.meetings = [Meeting(*row) for row in (*{row[1]: row for row in reversed(met)}.values(), *met[-1:])]
    return DossierCompiler(view).dossier(id, traces)


def part_in(view: Viewpoint, id: str, session: int) -> list[Line]:
    """The lines of one session's account that concern a subject."""
    return [line for line in account(view, *stretch(view, session)).lines() if id in line.subjects]
