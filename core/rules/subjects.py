"""Finding a subject by what was typed. Those without a sheet are matched just as characters are."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...projections.state import AnyState
from ...projections.subjects import NOTED
from . import names

KEYS = ("name", "kind", "summary", "aliases", "same_as", "description", "notes")  # of a subject without a sheet


def sheet_keys_among(keys: Iterable[str]) -> list[str]:
    """Those of some keys that only a character has."""
    return [key for key in keys if key.rstrip("+-") not in KEYS]


def among(state: AnyState, *texts: str) -> AnyState:
    """A state to match names in, whose cast also has the sheetless subjects that these texts could mean.

    A text that is only the start of a subject's word yields to any character whom it fits.
    """
    subjects, found = state.records.subjects, dict[str, None]()
    if not subjects.named:
        return state
    for typed in (part.strip() for text in texts for part in text.split(",")):
        if typed in subjects.by_id:
            found[subjects.today(typed)] = None
        elif typed and not names.is_name(state, typed):
            keys = names.candidates(typed, names.narrowed(typed, list(subjects.named)))
            if keys and names.called(state, typed):
                keys = [key for key in keys if set(names.words_of(typed)).issubset(names.words_of(key))]
            found |= dict.fromkeys((*map(subjects.named.__getitem__, keys), *names.aliased(state, typed)))
    stand_ins = {id: state.create(id, subjects[id].name, {"kind": "npc"}) for id in found if id not in state.characters}
    return replace(state, characters=state.characters | stand_ins) if stand_ins else state


def subject(state: AnyState, typed: str) -> str:
    """The id of the subject meant."""
    return typed if state.exists(typed) and typed[:1] == "@" else names.character(among(state, typed), typed)


def whole_name(state: AnyState, typed: str) -> str | None:
    """The id of the subject that has just this name, or else just this alias."""
    subjects, key = state.records.subjects, names.identity(typed)
    found = names.namesakes(state, typed) or (
        [subjects.named[key]] if key in subjects.named else subjects.aliased.get(key, ())
    )
    if len(found) > 1:
        names.the_only(typed, [state.name_of(id) or "" for id in found])
    return next(iter(found), None)


def reference(state: AnyState, id: str) -> str:
    """How a note stores a subject. One that only notes have made goes by its name, since any of them may be undone."""
    return state.records.subjects[id].name if id.startswith(NOTED) else id


def only_noted(state: AnyState, keys: Iterable[str]) -> list[str]:
    """The ids of those of these names that only notes and threads have made subjects."""
    named = state.records.subjects.named
    return [named[key] for key in keys if named.get(key, "").startswith(NOTED)]
