"""Small conversions for the templates."""

from datetime import date

from ...core.wording import phrasing
from ...core.wording.entry_view import EntryView
from ...core.wording.layout import Row
from ...events import common, corrections
from ...events.entry import Check

_GENRES = {
    common.Begin: "session",
    common.StartSession: "session",
    common.EndSession: "close",
    common.Scene: "scene",
    common.Note: "note",
}


def share(figure: object) -> tuple[str, str] | None:
    """The two numbers of a figure like `12/30`."""
    now, _, most = str(figure).partition("/")
    return (now, most) if now.isdecimal() and most.isdecimal() and int(most) else None


def arithmetic(row: Row) -> str:
    """A row's detail after its faces, which a page draws as dice."""
    check = row.check
    faces = phrasing.working(Check("", faces=check.faces, origin=check.origin, drama=check.drama))
    return row.detail.removeprefix(faces).lstrip(" .,")


def day(iso: str) -> str:
    when = date.fromisoformat(iso)
    return f"{when.day} {when:%B %Y}"


def genre(entry: EntryView) -> str:
    """How an entry is set, where it is not plain play."""
    return "correction" if isinstance(entry.command, corrections.Correction) else _GENRES.get(type(entry.command), "")
