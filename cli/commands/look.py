"""Looking at a campaign, now or at any point of its past."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict, replace

from ...core.wording import phrasing
from ...core.wording.entry_view import EntryView
from ...core.wording.layout import line
from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.params import (
    ANYONE,
    CHARACTER,
    ENTRY,
    NUMBER,
    SESSION,
    VIEW,
    argument,
    choice,
    flag,
    option,
    ties,
    tracks,
)
from ..render import output
from ..render.asking import read_view

if TYPE_CHECKING:
    from ...core.queries.listing import Listed

TRACK = choice(lambda draft: (*tracks(draft), *ties(draft), *draft.state.records.items.get(draft.actor.id, ())))


def listing(entries: "Iterable[EntryView | Listed]", empty: str = "No entries.") -> Answer:
    """An answer that lists entries."""

    def lines() -> Iterator[str]:
        entry = None
        for entry in entries:
            yield line(entry) if isinstance(entry, EntryView) else entry.line
        if entry is None:
            yield empty

    return Answer(lambda: {"entries": (entry.summary() for entry in entries)}, lines)


@command(
    "log",
    "log --last 5\nlog --session 1 --who Aria",
    SESSION,
    option("--who", CHARACTER, "Only entries about this character."),
    option("--last", NUMBER, "Only the last so many."),
    flag("--all everything", "Also undone entries, and the corrections."),
    *VIEW,
)
def log(app: App, session: int | None, who: str | None, last: int | None, everything: bool, **view: Any) -> Answer:
    """List the entries, by their numbers."""
    if everything or view["as_played"] or view["at"] or session is not None or last is not None:
        return listing(app.campaign.view(**view).log(session, who, last, everything))
    return listing(read_view(app, **view).lines(who=who))


@command(
    "replay",
    "replay --session 1",
    SESSION,
    option("--scene", "TITLE", "Only this scene."),
    flag("--step", "Wait for a key after each entry; q stops."),
    *VIEW,
)
def replay(app: App, session: int | None, scene: str | None, step: bool, **view: Any) -> Answer:
    """Tell the story entry by entry, with each change to a sheet."""
    entries = app.campaign.view(**view).replay(session, scene)
    return Answer(listing(entries).data, lambda: _replayed(entries, step))


def _replayed(entries: Iterable[EntryView], step: bool) -> Iterator[str]:
    scene = None
    for entry in entries:
        if scene is not None and scene != (entry.session, entry.scene):
            yield ""
        scene = (entry.session, entry.scene)
        yield line(replace(entry, changes=()) if entry.changes else entry)
        for effect in entry.effects:
            yield f"    {effect}"
        if step and not _goes_on():
            return


def _goes_on() -> bool:
    sys.stdout.flush()
    try:
        key = click.getchar() if sys.stdin.isatty() else sys.stdin.readline()
    except EOFError:
        return False
    return key.strip().lower() not in ("q", "\x1b")


@command("show", "show 3", argument("entry", ENTRY), *VIEW)
def show(app: App, entry: int, **view: Any) -> Answer:
    """Show one entry in full: dice, modifiers, events and versions."""
    from ..framework.entry_line import line_of

    seen = app.campaign.view(**view)
    shown = seen.show(entry) | {"line": line_of(app, seen, entry)}
    return Answer(lambda: shown, lambda: _shown(shown))


def _shown(shown: dict[str, Any]) -> Iterator[str]:
    yield f"#{shown['entry']} {shown['text']}"
    place = [f"session {shown['session']} ({shown['date']})" if shown["session"] else "", shown["scene"]]
    seat = f"from {shown['seat']}'s seat" if shown["seat"] else ""
    merged = "merged from another copy" if shown["merged"] else ""
    marks = [merged, "secret" if shown["secret"] else "", "" if shown["standing"] else "UNDONE"]
    yield "  " + ", ".join(filter(None, (f"Recorded {shown['time'][:16].replace('T', ' ')}", *place, seat, *marks)))
    if shown["line"]:
        yield f"  Line: {shown['line']}"
    for roll in shown["rolls"]:
        yield "  " + ", ".join(filter(None, (roll["character"], phrasing.capital(roll["what"]))))
        rows = [["dice", f"{' '.join(map(str, roll['faces']))} ({roll['origin']})"]] if roll["faces"] else []
        rows += [["dropped", " ".join(map(str, roll["dropped"]))]] if roll["dropped"] else []
        for each in roll["modifiers"]:
            rows.append([f"{each['amount']:+}", each["source"] + (f", from #{each['entry']}" if each["entry"] else "")])
        rows += [
            [label, str(roll[key])] for label, key in (("total", "total"), ("against", "tn")) if roll[key] is not None
        ]
        yield from output.table(rows, "    ")
    versions = shown.get("versions", [])
    for heading, lines in (
        ("Events", [phrasing.capital(each) for each in shown["consequences"]]),
        ("Follow-ups", [f"#{n}" for n in shown["follow_ups"]]),
        (
            "Versions",
            [f"from #{v['by']}{' (shown)' if v['shown'] else ''}: {v['text']}" for v in versions if len(versions) > 1],
        ),
        (
            "Corrections",
            [f"#{c['entry']} {'' if c['standing'] else '(undone) '}{c['text']}" for c in shown["corrections"]],
        ),
    ):
        if lines:
            yield f"  {heading}"
            yield from (f"    {each}" for each in lines)


@command(
    "why",
    "why Aria health\nwhy Aria Kel",
    argument("name", ANYONE),
    argument("track", TRACK, nargs=-1, required=True),
    *VIEW,
)
def why(app: App, name: str, track: tuple[str, ...], **view: Any) -> Answer:
    """List every change to one number of a sheet.

    TRACK is such as health or conviction, an item, or the other side of a relationship. NAME may be `party`."""
    from ...core.queries.histories import why
    from ..render.histories import history_lines

    history = why(read_view(app, **view), name, " ".join(track))
    return Answer(lambda: asdict(history), lambda: history_lines(history))
