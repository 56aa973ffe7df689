"""The rules for notes and threads."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ....events import common as c
from ....projections.state import AnyState
from ...errors import Refusal
from ...prose import listed
from .. import names
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()


def known_subjects(state: AnyState, typed: str | None = None) -> dict[str, str]:
    """Every subject by its name: a character's id, or for a place or thing the name again.

    With `typed`, some whom it cannot mean are left out.
    """
    cast, places = state.characters, list(state.records.subjects)
    if typed is None:
        people = dict(zip(cast.names(), cast, strict=True))
    else:
        near = {*names.shortlist(state, typed), *names.shortlist(state, typed, anywhere=True)}
        people = {name: id for id, name, _ in sorted(near, key=lambda each: cast.roster.places[each[0]])}
        places = names.narrowed(typed, places)
    taken = set(map(names.plain, people)) if places else set()
    return people | {name: name for name in places if names.plain(name) not in taken}


def subject(state: AnyState, typed: str, *, new: bool = False) -> str:
    """The subject meant. A word that names nothing is a new one, as with `new` is any that is not a whole name."""
    if typed in state.characters:
        return typed
    known = known_subjects(state, typed)
    found = [typed] if typed in known else names.candidates(typed, known)
    if new:
        found = [name for name in found if names.plain(name) == names.plain(typed)]
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or', most=12)}.", "Type more of the name, or add --new.")
    return known[found[0]] if found else names.new_name(typed, "subject")


def singly(state: AnyState, about: Iterable[str]) -> Iterator[str]:
    """Subjects as typed, with `Aria,Kel` and the whole name of a group taken as each of those characters."""
    for typed in about:
        plain, parts = names.plain(typed), [part for part in typed.split(",") if part.strip()]
        members = [id for id, _, group in names.shortlist(state, typed) if group and names.plain(group) == plain]
        if typed in state.records.subjects or names.is_name(state, typed):
            yield typed
        elif len(parts) > 1 and all(names.called(state, part) for part in parts):
            yield from singly(state, map(str.strip, parts))
        else:
            yield from members or [typed]


@RULES.resolves(c.Note, c.OpenThread)
def _resolve_subjects(state: AnyState, command: c.Note | c.OpenThread) -> c.Note | c.OpenThread:
    about = command.about if command.new else singly(state, command.about)
    subjects = (subject(state, typed, new=command.new) for typed in about)
    return replace(command, about=tuple({each.casefold(): each for each in subjects}.values()))


def _use_characters(ruling: AnyRuling, subjects: tuple[str, ...]) -> None:
    ruling.uses += [ruling.who(id).id for id in subjects if id.startswith("@")]
    if subjects and ruling.reports:
        ruling.result["about"] = [ruling.state.name_of(each) if each[0] == "@" else each for each in subjects]


@RULES.decides(c.Note)
def _note(ruling: AnyRuling, command: c.Note) -> None:
    if not command.text.strip():
        raise Refusal("The note is empty.", 'Type it like `rosebook note "The bridge gives way"`.')
    _use_characters(ruling, command.about)
    if command.about:
        ruling.emit(c.Noted(command.about))


@RULES.decides(c.OpenThread)
def _open_thread(ruling: AnyRuling, command: c.OpenThread) -> None:
    if not command.text.strip():
        raise Refusal("The thread has no text.", 'Type it like `rosebook thread open "Bring back her son"`.')
    _use_characters(ruling, command.about)
    ruling.emit(c.ThreadOpened(ruling.entry, command.about))


@RULES.decides(c.CloseThread)
def _close_thread(ruling: AnyRuling, command: c.CloseThread) -> None:
    entry = names.creator(command.thread)
    if command.thread != f"{c.THREAD}{entry}" or not ruling.state.records.holds(command.thread):
        raise Refusal("That thread is not open.", "`rosebook thread` lists those that are.")
    ruling.uses.append(command.thread)
    ruling.emit(c.ThreadClosed(entry))
    ruling.result["thread"] = entry
