"""The log and its search, from the read model."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, json

from ..errors import Refusal
from ..rules import names, subjects
from ..rules.names import plain_text
from ..store.tables import marks
from .viewpoint import Viewpoint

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
    where = "m.subject = ? AND m.role IN ('kept', 'met', 'dealt') AND e.id = m.entry"
    return _by_number(view, view.model.select(_COLUMNS, "mentions m", where, view.character(who).id, session=session))


def matching(view: Viewpoint, texts: Iterable[str], session: int | None) -> list[Listed]:
    """The standing entries that hold all of these texts."""
    wanted = {plain_text(text): text.strip() for text in texts if text.strip()}
    if not wanted:
        raise Refusal("There is nothing to search for.", "Type it like `rosebook search miller`.")
    conditions, values = ["e.id = w.id"], list[str]()
    for plain, typed in wanted.items():
        spellings, ids = _spellings(view, typed)
        # A text of only hyphens has no plain spelling.
        holds = ["instr(w.plain, ?)" if plain else "instr(e.line, ?)"] * len(
            spellings := dict.fromkeys((plain or typed, *spellings))
        )
        if ids:
            holds.append(
                f"w.id IN (SELECT entry FROM mentions WHERE subject IN ({marks(ids)}) AND role IN ('filed', 'links'))"
            )
        conditions.append(f"({' OR '.join(holds)})")
        values += (*spellings, *ids)
    return _by_number(view, view.model.select(_COLUMNS, "words w", " AND ".join(conditions), *values, session=session))


def _spellings(view: Viewpoint, typed: str) -> tuple[Iterable[str], list[str]]:
    """If a text is whole words of a subject's name or alias: all their names, and the ids that they have had."""
    state, known, words = view.state, view.state.records.subjects, set(names.words_of(typed))
    if not known.by_id:
        return (), []
    wide = subjects.among(state, typed)
    called = [name for name in names.called(wide, typed) if words.issubset(names.words_of(name))]
    ids = [*(names.character(wide, name) for name in called), *names.aliased(state, typed)]
    if len(set(ids)) != 1:
        return (), []
    id = ids[0]
    return map(plain_text, (state.name_of(id) or "", *known[id].aliases)), known.joined_to(id)
