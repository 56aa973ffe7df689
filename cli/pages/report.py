"""The report: a whole campaign as one page."""

import os
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from math import ceil
from operator import attrgetter

from markupsafe import Markup, escape

from ...core import Campaign, Refusal
from ...core.progress import Progress
from ...core.prose import counted
from ...core.queries.view import View
from ...core.reports.book import CampaignBook
from ...core.reports.campaign_report import Bond, CampaignReport, is_idle, settled
from ...core.transfer.stamps import Stamp, save_text
from ...core.wording.entry_view import EntryView
from ...events.entry import Position
from ...projections.review.luck import explained
from ...projections.state import AnyState
from ...projections.subjects import NOTED
from ..framework.app import Answer
from ..render import output, stats, subjects
from ..render.markdown import addresses
from . import charts, environment, markup
from .replay_frames import Frame, FrameRecorder, Frames
from .replay_pool import Pool

MOST_ENTRIES = 120_000  # some 30 MB, which is already more than most mail carries
MOST_SESSION_GUIDES = 12
MOST_IN_GRID = 16  # names
MOST_LINES = 300  # of the story of one subject or item


def answer(campaign: Campaign, path: str | None, narrator: bool, sessions: str | None, force: bool) -> Answer:
    run = None if sessions is None else _run(sessions)
    view, start = _part(campaign, narrator, run)
    first, last = view.recorded(start, view.end)
    if (entries := last - first + 1) > MOST_ENTRIES:
        raise Refusal(
            f"A report holds at most {MOST_ENTRIES:,} entries, and this one would have {entries:,}.",
            "Write it in parts, with --session 3 or --session 1-20.",
        )
    name = os.path.splitext(os.path.basename(campaign.path))[0]
    path = path or "-".join(filter(None, (name, sessions, "narrator" if narrator else ""))) + ".html"
    with output.progress("Writing", 2 * entries) as progress:
        text = page(campaign, view, start, progress)
        size = save_text(path, text, Stamp("report", view.seal, view.players, run), view, force=force)
    whose = "It holds the secrets: keep it from the players." if narrator else "It holds only what players may see."
    lines = [f"Wrote {path} ({size / 1000:,.0f} kB). Open it in a browser, or mail it.", f"  {whose}"]
    data = {"file": path, "bytes": size, "view": "narrator" if narrator else "players"}
    return Answer(lambda: data, lambda: output.kept_out_of(path, lines))


def _run(sessions: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", sessions, re.ASCII)
    if not found:
        raise Refusal(f"Cannot read '{sessions[:40]}' as sessions.", "Write --session 3 or --session 1-20.")
    first, last = sorted(map(int, found.groups(found[1])))
    return first, last


def _part(campaign: Campaign, narrator: bool, run: tuple[int, int] | None) -> tuple[View, Position]:
    """The view from the end of the sessions asked for, and where they start."""
    view = campaign.view(f"session:{run[1]}" if run else None, players=not narrator)
    return view, view.span(run[0] if run else None)[0]


def page(campaign: Campaign, view: View, start: Position, progress: Progress) -> Iterator[str]:
    pool, narrator = Pool(view), not view.players
    corrected, said, idle = FrameRecorder(pool), dict[int, str](), set[int]()

    def record_frame(entry: EntryView, state: AnyState, people: Sequence[str], corrections: list[EntryView]) -> None:
        corrected.see(entry, state, people, corrections)
        if corrections and entry.standing:
            said[entry.entry] = entry.happened
        if is_idle(view, entry):
            idle.add(entry.entry)
        progress(1)

    report = campaign.report(view, start, record_frame)
    frames = {frame.entry: frame for frame in corrected.frames}
    played, first_said = _as_played(start, pool, frames, said, idle, progress)
    pieces = pool.pieces()
    for n, was in first_said.items():
        frames[n].text = pool.add(markup.struck(was) + pieces[frames[n].text])
    template = environment().get_template("report.html")
    yield from template.generate(
        narrator=narrator,
        audit=campaign.audit() if narrator else None,
        seal=view.seal,
        replayed={*frames, *(frame.entry for frame in played)},
        replay=pool.script(corrected=Frames.of(corrected.frames), played=Frames.of(played)),
        **_chapters(view, report),
    )


def _as_played(
    start: Position,
    pool: Pool,
    corrected: Mapping[int, Frame],
    said: Mapping[int, str],
    idle: set[int],
    progress: Progress,
) -> tuple[list[Frame], dict[int, str]]:
    """The frames of the story as played, and the first words of each entry that has since `said` something else."""
    view, recorder, first_said = pool.view, FrameRecorder(pool), {}
    first, last = view.recorded(start, view.end)
    alike, replayer = settled(view, first, last, idle).intersection(corrected), view.replayer()
    waiting = deque(sorted(alike))
    for entry in replayer.played(first, last, skip=alike):
        while waiting and waiting[0] < entry.entry:
            recorder.copy(corrected[waiting.popleft()])
        recorder.see(entry, replayer.state, entry.people)
        if entry.entry in said and (was := entry.happened) and was != said[entry.entry]:
            first_said[entry.entry] = was
        progress(1)
    progress(len(alike))
    return recorder.frames + [corrected[n] for n in waiting], first_said


def _index(book: CampaignBook) -> dict[str, list[str]]:
    """The subjects' ids under their headings. In a large cast, those of whom something was written stand apart."""
    headings = {"pc": "The heroes", "major": "People", "npc": "People", "place": "Places", "faction": "Factions"}
    index: dict[str, list[str]] = {each: [] for each in (*headings.values(), "Other subjects", "Also met")}
    for id, each in sorted(book.subjects.items(), key=lambda each: each[1].subject.casefold()):
        known = each.kind != "npc" or each.summary or each.notes or each.threads or each.items
        index[headings.get(each.kind, "Other subjects") if known else "Also met"].append(id)
    return index


def _anchors(book: CampaignBook) -> dict[str, str]:
    """Each page's, by id. That of a subject that only notes have made is its number among those."""
    noted = count(1)
    return {id: f"place-{next(noted)}" if id.startswith(NOTED) else f"about-{id[1:]}" for id in book.subjects}


def _bond_grid(bonds: list[Bond], heroes: list[str]) -> tuple[list[str], list[str]]:
    """The names for its rows and its columns. If there are too many, the heroes' and the strongest bonds have them."""
    ranked = sorted(bonds, key=lambda bond: (bond.who not in heroes, -bond.strength))
    kept = list(dict.fromkeys(name for bond in ranked for name in (bond.who, bond.other)))[:MOST_IN_GRID]
    names = [name for name in dict.fromkeys((*heroes, *kept)) if name in kept]
    pairs = [(bond.who, bond.other) for bond in bonds if bond.who in kept and bond.other in kept]
    rows, columns = ([name for name in names if any(name == pair[side] for pair in pairs)] for side in (0, 1))
    return rows, columns


def _linked(text: str) -> Markup:
    """Users' text, escaped, with each web address as a link."""
    if "://" not in text:
        return escape(text)
    linked, done = Markup(), 0
    for start, url in addresses(text):
        linked += text[done:start] + Markup('<a href="{0}" rel="noreferrer">{0}</a>').format(url)
        done = start + len(url)
    return linked + text[done:]


def _chapters(view: View, report: CampaignReport) -> dict[str, object]:
    heroes, bonds, starts = view.heroes(view.state), report.bonds, report.session_starts
    every = max(1, ceil(len(starts) / MOST_SESSION_GUIDES))
    return {
        "game": view.game.title,
        "status": view.place(view.state),
        "sheets": [view.sheet_in(view.state, hero) for hero in heroes],
        "heroes": heroes,
        "entries": counted(report.length, "entry", "entries"),
        "recaps": report.recaps,
        "length": report.length,
        "guides": dict(list(starts.items())[::every]),
        "tracks": report.charts,
        "bonds": bonds,
        "grid": _bond_grid(bonds, [hero.name for hero in heroes]),
        "book": report.book,
        "index": _index(report.book),
        "anchors": _anchors(report.book),
        "bond_between": {(bond.who, bond.other): bond for bond in bonds},
        "threads_of": lambda known: [report.book.threads[each.entry] for each in known.threads + known.closed_threads],
        "by_scene": lambda lines: groupby(lines, attrgetter("session", "scene")),
        "by_who": lambda bonds: groupby(bonds, attrgetter("who")),
        "most_lines": MOST_LINES,
        "kinds": subjects.KINDS,
        "statistics": report.statistics,
        "charts": charts,
        "stats": stats,
        "explained": explained,
        "linked": _linked,
    }
