"""Small conversions for the templates."""

from datetime import date

from msgspec.structs import replace

from ...core.wording import phrasing
from ...core.wording.entry_view import EntryView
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


def arithmetic(check: Check) -> str:
    """A roll in words, between its faces and its result."""
    faces = phrasing.check_text(Check("", faces=check.faces, origin=check.origin, drama=check.drama))
    return phrasing.check_text(replace(check, says="", asides=())).removeprefix(faces).strip()


def day(iso: str) -> str:
    when = date.fromisoformat(iso)
    return f"{when.day} {when:%B %Y}"


def genre(entry: EntryView) -> str:
    """How an entry is set, where it is not plain play."""
    return "correction" if isinstance(entry.command, corrections.Correction) else _GENRES.get(type(entry.command), "")
