"""The log and its search, from the read model."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, json

from ...errors import Refusal
from ...rules.names import plain_text
from ..viewpoint import Viewpoint

_COLUMNS = "e.n, e.line, e.text, e.session, e.time, e.changes"


class Listed(Struct):
    """A standing entry in words. Whatever else is asked of it, such as its `checks`, is read from the log."""

    view: Viewpoint
    entry: int
    line: str
    text: str
    session: int
    time: str
    stored_changes: str
    standing: bool = True

    def summary(self) -> dict[str, Any]:
        """What `--json` gives for each entry of a list."""
        place = {"session": self.session or None, "time": self.time}
        return {
            "entry": self.entry,
            "text": self.text,
            "standing": True,
            **place,
            "changes": json.decode(self.stored_changes),
        }

    def __getattr__(self, name: str) -> Any:
        return getattr(self.view.entry(self.entry), name)


def _by_number(view: Viewpoint, rows: list[Any]) -> list[Listed]:
    return [Listed(view, *row) for row in sorted(rows)]


def listed(view: Viewpoint, session: int | None, who: str | None) -> list[Listed]:
    """The standing entries by their numbers, or those about one character."""
    if who is None:
        return _by_number(view, view.model.select(_COLUMNS, "", "e.standing", session=session))
    where = "m.subject = ? AND m.role != 'filed' AND e.id = m.entry"
    return _by_number(view, view.model.select(_COLUMNS, "mentions m", where, view.character(who).id, session=session))


def matching(view: Viewpoint, texts: Iterable[str], session: int | None) -> list[Listed]:
    """The standing entries that hold all of these texts."""
    wanted = {plain_text(text): text.strip() for text in texts if text.strip()}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    # A text of only hyphens has no plain spelling.
    where = " AND ".join(["e.id = w.id", *("instr(w.plain, ?)" if plain else "instr(e.line, ?)" for plain in wanted)])
    values = (plain or typed for plain, typed in wanted.items())
    return _by_number(view, view.model.select(_COLUMNS, "words w", where, *values, session=session))
