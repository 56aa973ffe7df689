"""The fold for subjects. Two of one name are joined, if at most one has a sheet, as a merge may bring about."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...events import common as c
from ...events.base import Value
from ..fold import Fold
from ..state import AnyState
from ..subjects import Subject, identity, noted_id
from .items import gain
from .texts import write_texts

FOLD = Fold()


def name_noted(state: AnyState, name: str) -> None:
    """Make a subject of a name that a note gives, unless it is one."""
    subjects = state.records.subjects
    if identity(name) not in subjects.named and (id := noted_id(name)) not in subjects.by_id:
        subjects.put(id, Subject(name))
        _join_to_character(state, id)


@FOLD.on(c.SubjectAdded)
def _added(state: AnyState, event: c.SubjectAdded) -> None:
    subjects = state.records.subjects
    namesake = subjects.named.get(identity(event.name))
    subjects.put(event.who, Subject(event.name))
    _describe(state, event.who, event.name, event.keys)
    if namesake:
        _join(state, namesake, event.who)
    _join_to_character(state, event.who)


@FOLD.on(c.KeptApart)
def _kept_apart(state: AnyState, event: c.KeptApart) -> None:
    state.records.subjects.named.pop(identity(event.name), None)


@FOLD.on(c.CharacterAdded)
def _character_added(state: AnyState, event: c.CharacterAdded) -> None:
    if "summary" in event.keys or "aliases" in event.keys:
        _describe(state, event.who, event.name, event.keys)
    if (named := state.records.subjects.named) and (namesake := named.get(identity(event.name))):
        _join(state, namesake, event.who)


def before_sheets(state: AnyState, event: c.SheetSet) -> None:
    """The part of a `set` that is about who a subject is. It needs a character's name as it was."""
    id, subjects = state.records.subjects.today(event.who), state.records.subjects
    if not (was := state.name_of(id)):
        return
    name = str(event.keys.get("name", was))
    _describe(state, id, name, event.keys)
    if name != was:
        namesake = subjects.named.get(identity(name), id)
        if id not in state.characters:
            subjects.put(id, replace(subjects[id], name=name))
        subjects.add_aliases(id, (was,), name)
        if namesake != id:
            _join(state, namesake, id)


def _describe(state: AnyState, id: str, name: str, keys: Mapping[str, Value]) -> None:
    subjects = state.records.subjects
    if id not in state.characters:
        write_texts(state, id, keys)
        if "kind" in keys:
            subjects.put(id, replace(subjects[id], kind=str(keys["kind"])))
    if "summary" in keys:
        subjects.put(id, replace(subjects[id], summary=str(keys["summary"])))
    for key, aliases in keys.items():
        if key.startswith("aliases") and isinstance(aliases, tuple):
            gone = set(map(identity, aliases if key.endswith(("+", "-")) else subjects[id].aliases))
            subjects.put(
                id, replace(subjects[id], aliases=tuple(a for a in subjects[id].aliases if identity(a) not in gone))
            )
            subjects.add_aliases(id, () if key.endswith("-") else aliases, name)


@FOLD.on(c.Disguised)
def _disguised(state: AnyState, event: c.Disguised) -> None:
    if not state.records.for_players and (name := state.name_of(event.who)):
        state.records.subjects.add_aliases(state.records.subjects.today(event.who), event.aliases, name)


@FOLD.on(c.SubjectsJoined)
def _joined(state: AnyState, event: c.SubjectsJoined) -> None:
    who, into = map(state.records.subjects.today, (event.who, event.into))
    if who != into and who not in state.characters and state.exists(who) and state.exists(into):
        _join(state, who, into)


def _join_to_character(state: AnyState, id: str) -> None:
    cast, name = state.characters, state.records.subjects[id].name
    if name in (names := cast.names()):
        _join(state, id, cast.roster.ids[names.index(name)])


def _join(state: AnyState, who: str, into: str) -> None:
    """Let one subject have all that another had. What both have stays as the one that is kept has it."""
    records, subjects = state.records, state.records.subjects
    old, kept = subjects[who], subjects[into]
    subjects.put(who, Subject(old.name, into=into))
    kind = kept.kind or (old.kind if kept.name else "")
    subjects.put(into, replace(kept, kind=kind, summary=kept.summary or old.summary))
    subjects.add_aliases(into, (old.name, *old.aliases), state.name_of(into) or "")
    for item, count in records.items.pop(who, {}).items():
        gain(records, into, item, count)
    if texts := records.texts.pop(who, None):
        records.texts[into] = texts | records.texts.get(into, {})
