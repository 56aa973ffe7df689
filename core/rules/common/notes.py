"""The rules for notes and threads."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ....events import common as c
from ....projections.state import AnyState
from ....projections.subjects import noted_id
from ...errors import Refusal
from ...prose import listed
from .. import links, names, subjects
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()
W = TypeVar("W", bound=c.Writing)


def _meant(state: AnyState, typed: str, new: bool) -> Iterator[str]:
    """The subjects that one --about stands for, as they are stored. A word that names nothing is a new one."""
    if typed[:1] == "@" and state.exists(typed):
        yield typed
        return
    wide, parts = subjects.among(state, typed), [part.strip() for part in typed.split(",") if part.strip()]
    group = [id for id, _, group in names.shortlist(state, typed) if group and names.plain(group) == names.plain(typed)]
    if new or names.is_name(wide, typed) or state.records.subjects[noted_id(typed)].into:
        yield _named(state, typed, wide)
    elif parts[1:] and all(names.called(wide, part) for part in parts):
        yield from (each for part in parts for each in _meant(state, part, new))
    elif group:
        yield from group
    elif len(found := names.called(wide, typed)) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or', most=12)}.", "Type more of the name, or add --new.")
    else:
        yield _stored(state, names.character(wide, typed), typed) if found else names.new_name(typed, "subject")


def _stored(state: AnyState, id: str, typed: str) -> str:
    """A subject that an alias found keeps its id, by which an open line is checked for giving away a disguise."""
    by_alias = state.records.subjects[id].aliases and not names.candidates(typed, [state.name_of(id) or ""])
    return id if by_alias else subjects.reference(state, id)


def _named(state: AnyState, typed: str, wide: AnyState | None = None) -> str:
    """The subject of just this name or alias, which may be new.

    The name that notes gave to one who has since been added stays, so that the players keep what they had of them.
    """
    earlier = state.records.subjects[noted_id(typed)]
    if earlier.into and not names.is_name(state, typed):
        return earlier.name
    found = names.character(wide, typed) if wide and names.is_name(wide, typed) else subjects.whole_name(state, typed)
    return _stored(state, found, typed) if found else names.new_name(typed, "subject")


def _is_called(state: AnyState, subject: str, name: str) -> bool:
    """Whether this is a stored subject's own name. A link by an alias is hidden, since that may be a disguise."""
    return names.identity(state.name_of(subject) or subject) == names.identity(name)


def _distinct(references: Iterator[str]) -> tuple[str, ...]:
    return tuple({names.identity(each): each for each in references}.values())


@RULES.resolves(c.Note, c.OpenThread)
def _resolve_writing(state: AnyState, command: W) -> W:
    about = _distinct(each for typed in command.about for each in _meant(state, typed, command.new))
    if isinstance(command, c.Note) and command.file:  # its links were settled when the file was read
        return replace(command, about=about)
    source = command.source if command.source and links.as_read(command.source) == command.text else command.text
    text, linked = links.as_read(source), dict.fromkeys(links.links_in(source))
    found = [(_named(state, each.target), each) for each in linked]
    shown = _distinct(subject for subject, link in found if not link.hidden and _is_called(state, subject, link.target))
    hidden = tuple(each for each in _distinct(subject for subject, _ in found) if each not in shown + about)
    command = replace(
        command, text=text, source="" if text == source else source, about=about, links=shown, hidden=hidden
    )
    if isinstance(command, c.OpenThread) and isinstance(command.due, str):
        from .days import read_day

        return replace(command, due=read_day(state, command.due))
    return command


@RULES.spells_out(c.OpenThread, when=lambda typed: isinstance(typed.due, str))
def _dated(state: AnyState, command: c.OpenThread) -> c.OpenThread:
    """Resolving has made a number of the day, from one that may be secret."""
    return command


def _use_subjects(ruling: AnyRuling, command: c.Writing) -> tuple[str, ...]:
    """Tie the entry to its subjects, and give those that are not hidden.

    What an entry uses comes on stage, so it uses neither a hidden subject nor the many that a file links to.
    """
    every, state = c.subjects_of(command), ruling.state
    used = command.about if getattr(command, "file", None) else (*command.about, *command.links)
    ruling.uses += [ruling.subject(id) for id in used if id.startswith("@")]
    if every and ruling.reports:
        ruling.result["about"] = [state.name_of(state.records.subjects.today(each)) or each for each in every]
    return tuple(dict.fromkeys((*command.about, *command.links)))


@RULES.decides(c.Note)
def _note(ruling: AnyRuling, command: c.Note) -> None:
    if not (command.text.strip() or command.source or command.file):
        raise Refusal("The note is empty.", 'Type it like `rosebook note "The bridge gives way"`.')
    about, hidden = _use_subjects(ruling, command), command.hidden
    if command.aliases and command.about:
        # An entry with a hidden subject marks where the players' story may differ, as it does in these aliases.
        own, known = command.about[0], ruling.state.records.subjects
        id = own if own.startswith("@") else known.named.get(names.identity(own)) or noted_id(own)
        ruling.emit(c.Noted(about, hidden or (own,)), c.Disguised(id, command.aliases))
    elif about or hidden:
        ruling.emit(c.Noted(about, hidden))


@RULES.decides(c.OpenThread)
def _open_thread(ruling: AnyRuling, command: c.OpenThread) -> None:
    if not command.text.strip():
        raise Refusal("The thread has no text.", 'Type it like `rosebook thread open "Bring back her son"`.')
    due = None if command.due is None else int(command.due)
    ruling.emit(c.ThreadOpened(ruling.entry, _use_subjects(ruling, command), command.hidden, due))
    if due is not None:
        ruling.result["due"] = due


@RULES.decides(c.CloseThread)
def _close_thread(ruling: AnyRuling, command: c.CloseThread) -> None:
    entry = names.creator(command.thread)
    if command.thread != f"{c.THREAD}{entry}" or not ruling.state.records.holds(command.thread):
        raise Refusal("That thread is not open.", "`rosebook thread` lists those that are.")
    ruling.uses.append(command.thread)
    ruling.emit(c.ThreadClosed(entry))
    ruling.result["thread"] = entry
