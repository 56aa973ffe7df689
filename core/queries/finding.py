"""Finding the subject that `about` is asked for: by name or alias, or else by what is said of them."""

from msgspec import Struct

from ..errors import Refusal
from ..rules import names, subjects
from . import belongings
from .subjects import Dossier, Named, bonds, dossier, every_subject, holding, named
from .viewpoint import Viewpoint

_SMALL_WORDS = ("the", "a", "an", "of", "with", "who", "that")


class Subjects(Struct):
    """All subjects, or those that fit."""

    subjects: list[Named]


def about(view: Viewpoint, typed: str | None) -> Dossier | Subjects:
    if typed is None:
        return _listed(view, every_subject(view))
    typed = " ".join(typed.split())
    wide = subjects.among(view.state, typed)
    if typed in wide.characters or names.is_name(wide, typed):
        return dossier(view, names.character(wide, typed))
    # The other side of a relationship, or an item, may be no subject.
    things = [item for held in belongings.holdings(view).values() for item in held]
    called, loose = names.called(wide, typed), dict.fromkeys((*(bond["to"] for bond in bonds(view)), *things))
    others = [each for each in names.candidates(typed, loose) if not names.is_name(subjects.among(wide, each), each)]
    if others and (name := names.match(typed, [*called, *others], "subject")) in others:
        return dossier(view, "", name)
    if called:
        return dossier(view, names.character(wide, typed))
    ids = _described(view, typed)
    if not ids and any(not view.story.slot(n).events for n, *_ in holding(view, "note", [typed])):
        return dossier(view, "", typed)  # notes without a subject, as all those of a format 1 campaign are
    if not (ids := ids or _noted(view, typed)):
        every = [view.state.name_of(id) or "" for id in every_subject(view)]
        names.match(
            typed, dict.fromkeys((*every, *things)), "subject", 'Make one with `rosebook note TEXT --about "NAME"`.'
        )
        raise Refusal(f"Nothing is known about '{typed}'.")
    return _listed(view, ids) if ids[1:] else dossier(view, ids[0])


def _listed(view: Viewpoint, ids: list[str]) -> Subjects:
    return Subjects(sorted((named(view, id) for id in ids), key=lambda each: (each.kind, names.plain(each.name))))


def _wanted(typed: str) -> list[str]:
    return [word for word in names.words_of(typed) if word not in _SMALL_WORDS]


def _fits(wanted: list[str], text: str) -> bool:
    """Whether each word starts one of the text's."""
    if not wanted or wanted[0] not in names.plain_text(text):
        return False
    words = f" {' '.join(names.words_in_text(text))}"
    return all(f" {word}" in words for word in wanted)


def _described(view: Viewpoint, typed: str) -> list[str]:
    """The subjects whose summaries have these words; failing that, those whose other prose has."""
    records, wanted, ids = view.state.records, _wanted(typed), every_subject(view)
    texts = ((id, " ".join(records.texts[id].values())) for id in ids if id in records.texts)
    return [id for id in ids if _fits(wanted, records.subjects[id].summary)] or [
        id for id, text in texts if _fits(wanted, f"{records.subjects[id].summary} {text}") and view.sees_belongings(id)
    ]


def _noted(view: Viewpoint, typed: str) -> list[str]:
    """The subjects of the notes and threads that have these words."""
    wanted, state = _wanted(typed), view.state
    where = " AND ".join(
        [*["instr(t.plain, ?)"] * len(wanted), "m.entry = t.entry AND e.id = t.entry", "m.role IN ('filed', 'links')"]
    )
    rows = view.model.select("m.subject, t.text", "notes t CROSS JOIN mentions m", where, *wanted)
    ids = (state.records.subjects.today(id) for id, text in rows if _fits(wanted, text))
    return [id for id in dict.fromkeys(ids) if state.exists(id)]
