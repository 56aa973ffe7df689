"""The report: a whole campaign as one page."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from ...core import Campaign
from ...core.errors import counted
from ...core.reading.view import View
from ...core.review.book import Book
from ...core.review.luck import explained
from ...core.review.saving import save
from ...events.corrections import Correction
from .. import output, stats
from ..app import Answer
from . import charts, environment
from .reel import Frames, Pool, Reel

MOST_SESSION_GUIDES = 12


def answer(campaign: Campaign, path: str | None, narrator: bool) -> Answer:
    path = path or os.path.splitext(os.path.basename(campaign.path))[0] + "-narrator" * narrator + ".html"
    with output.progress("Writing", 2 * campaign.entries) as progress:
        size = save(path, page(campaign, narrator, progress), as_private_as=campaign.path if narrator else None)
    whose = "It holds the secrets: keep it from the players." if narrator else "It holds only what players may see."
    lines = [f"Wrote {path} ({size / 1000:,.0f} kB). Open it in a browser, or mail it.", f"  {whose}"]
    return Answer(lambda: {"file": path, "bytes": size, "view": "narrator" if narrator else "players"}, lambda: lines)


def page(campaign: Campaign, narrator: bool, progress: Callable[[int], Any]) -> Iterator[str]:
    view, pool = campaign.view(players=not narrator), Pool()
    played, first_said = _as_played(view, pool, progress)
    book, reel, chronicle = Book(view), Reel(view, pool), view.chronicle()
    for told in chronicle.corrected(*view.span(None), everything=True):
        corrections = chronicle.correcting(told)
        was = first_said.get(told.entry, "") if corrections and told.standing else ""
        reel.see(told, chronicle.state, corrections, was if was and was != told.happened else "")
        if told.standing and not isinstance(told.command, Correction):
            book.see(told, chronicle.state)
        progress(1)
    template = environment().get_template("report.html")
    yield from template.generate(
        narrator=narrator,
        audit=campaign.audit() if narrator else None,
        seal=view.seal,
        replay=pool.script(corrected=reel.frames, played=played),
        **_chapters(view, book),
    )


def _as_played(view: View, pool: Pool, progress: Callable[[int], Any]) -> tuple[Frames, dict[int, str]]:
    """With the frames come the first words of each entry that has other versions."""
    reel, chronicle, first_said = Reel(view, pool), view.chronicle(), {}
    for told in chronicle.played(1, view.head):
        reel.see(told, chronicle.state)
        if view.has_versions(told.entry):
            first_said[told.entry] = told.happened
        progress(1)
    return reel.frames, first_said


def _chapters(view: View, book: Book) -> dict[str, Any]:
    heroes, ties, starts = view.heroes(view.state), book.ties(), book.session_starts
    every = -(-len(starts) // MOST_SESSION_GUIDES)
    summary = book.statistics.summary(view.state)
    return {
        "game": view.game.title,
        "status": view.status(),
        "heroes": heroes,
        "entries": counted(book.length, "entry", "entries"),
        "recaps": book.recaps(),
        "length": book.length,
        "guides": {session: at for session, at in starts.items() if (session - 1) % every == 0},
        "courses": book.courses(),
        "ties": ties,
        "ring": charts.ring(ties, [hero.name for hero in heroes]),
        "summary": summary,
        "lens": book.lens,
        "charts": charts,
        "stats": stats,
        "explained": explained,
    }
