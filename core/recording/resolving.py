"""From a command as it was typed to the command as it is stored. An open one never spells out a secret."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from ...events.base import Command, followed
from ...events.common import Add, AddMany, CloseThread, Writing
from ...events.entry import Position
from ...projections.cast import Cast
from ...projections.records import Records
from ...projections.state import AnyState
from ...projections.subjects import Subject
from ..clock import Clock
from ..errors import Refusal
from ..history import causes
from ..history.blanks import blanked
from ..history.codec import encode, validated
from ..history.timeline import Timeline
from ..prose import listed, quoted
from ..rules import common, names, party, people

_WORD = re.compile(r"[^\W\d_]+")
_ID = re.compile(r"@s[0-9a-f]{12}|@[0-9]+(?:\.[0-9]+)?")
_OTHER_NAMES = ("New", "Other", "Another", "Further")


class Resolved(NamedTuple):
    """A command as it will be stored. It is taken `openly` if it would have meant something else with the secrets."""

    command: Command
    openly: bool = False


def resolve(
    timeline: Timeline,
    position: Position,
    state: AnyState,
    command: Command,
    secret: bool,
    clock: Clock,
    known: Collection[int] = (),
) -> Resolved:
    """Resolve a command on the state just before its position.

    `known` are the tests that it rested on before an amendment.
    """
    story, game, results = timeline.story, timeline.game, causes.StoryResults(timeline.story)
    typed, command = command, people.identify(state, command)
    if isinstance(command, CloseThread):
        from ..history.notebook import thread_meant

        command = thread_meant(story, state, command)
    command = causes.pinned(story, state, position, command, secret, known)

    def on(state: AnyState, command: Command) -> Command:
        return validated(common.resolve(game, state, command, secret, clock=clock, results=results))

    first_secret = None if secret else story.log.first_secret()
    if first_secret is None or first_secret > position[0]:
        return Resolved(on(state, command))
    line = _OpenLine(timeline, position, state, command, on)
    resolved = line.resolve()
    if state.records.subjects.aliased:
        line.check_aliases(typed, resolved.command)
    return resolved


class _OpenLine:
    """An open command in a story that has secrets, held against what it would mean in the players' story."""

    def __init__(
        self,
        timeline: Timeline,
        position: Position,
        state: AnyState,
        typed: Command,
        resolve: Callable[[AnyState, Command], Command],
    ) -> None:
        self.timeline, self.position, self.state, self.typed, self._resolve = timeline, position, state, typed, resolve
        self._spell = common.rules_for(timeline.game, type(typed)).speller(typed)

    def resolve(self) -> Resolved:
        try:
            ours = self._resolve(self.state, self.typed)
        except Refusal:
            theirs = self._in_full(self._players_state(self.typed), self.typed) if self._spell else None
            if theirs and self._in_full(self.state, theirs) == theirs:
                return Resolved(theirs, openly=True)
            raise
        if party.is_meant(ours) or getattr(ours, "is_a_night", False):
            party.check_open(self.state, self._players_state(ours), ours)
        if ours.is_always_secret() or (self._spell and self._spell(self.state, ours) is None):
            return Resolved(ours)
        untyped = _words(ours) - _words(self.typed)
        if not (self._spell or untyped) or (followed(ours) and self.timeline.story.secret(followed(ours))):
            return Resolved(ours)
        if not self._spell and (isinstance(ours, Add | AddMany) or getattr(ours, "taken", False)):
            return Resolved(ours)  # it names nothing that was not typed, or is meant to disclose
        if not self._spell and not (untyped := self._known(self.state, untyped)):
            return Resolved(ours)
        open_state = self._players_state(ours)
        theirs, full = self._in_full(open_state, self.typed), self._spell(self.state, ours) if self._spell else ours
        untyped -= _words(theirs) if theirs else self._known(open_state, untyped)
        if _alike(theirs, full) if self._spell else not untyped:
            return Resolved(ours)
        if isinstance(ours, Add | AddMany):
            raise self._numbered_on(full, theirs)
        if theirs and self._in_full(self.state, theirs) == theirs:
            return Resolved(theirs, openly=True)
        untyped = self._known(self.state, untyped) - self._known(open_state, untyped) or untyped
        shown = [text for text in _texts(to_builtins(full)) if not untyped.isdisjoint(_WORD.findall(text.casefold()))]
        if shown:
            message = f"That would show the players {listed(shown)}, which only secret entries name."
            raise Refusal(message, f"If they may know, type it in full: {quoted(shown[0])}. Otherwise add --secret.")
        message = "That would show the players an amount, or a character, that only secret entries give."
        raise Refusal(message, "If they may know, type each count and name. Otherwise add --secret.")

    def check_aliases(self, typed: Command, resolved: Command) -> None:
        """Refuse a secret alias of someone whom the players know: the entry would say who is under the disguise."""
        ids, open_state = set(_ID.findall(repr(resolved))), None
        fields = {*people.people_of(type(typed)), "holder", "giver", "about"}
        texts = _texts([to_builtins(getattr(typed, field, None)) for field in fields])
        for word in (part.strip() for text in texts for part in text.split(",") if text[:1] != "@"):
            for id in ids.intersection(names.aliased(self.state, word)):
                open_state, name = open_state or self._players_state(Command()), self.state.name_of(id) or ""
                if (
                    open_state.exists(id)
                    and id not in names.aliased(open_state, word)
                    and not names.candidates(word, [name])
                ):
                    hint = f"If they may know, type {quoted(name)}. Otherwise add --secret."
                    raise Refusal(f"That would show the players that {word} is {name}.", hint)

    def _in_full(self, state: AnyState, command: Command) -> Command | None:
        try:
            resolved = self._resolve(state, command)
        except Refusal:
            return None
        return self._spell(state, resolved) if self._spell else resolved

    def _players_state(self, command: Command) -> AnyState:
        """Their state, with a blank for each secret subject that a command holds by its id."""
        timeline = Timeline(self.timeline.story.for_players(), self.timeline.snapshot_store)
        state = timeline.state() if self.position[0] > timeline.story.head else timeline.seek(self.position)[0]
        strangers = [id for id in _ID.findall(repr(command)) if id in self.state.characters and not state.holds(id)]
        for id in _ID.findall(repr(command)):
            if self.state.records.holds(id) and not state.exists(id):
                state.records.subjects.put(id, Subject(self.state.name_of(id) or ""))
        return blanked(state, strangers, self.state)

    def _known(self, state: AnyState, words: set[str]) -> set[str]:
        """Those words that a state could have supplied to the line, as against the rules' tables."""
        sheets = [state.characters.get(id) for id in people.named(self.typed)] or state.characters.heroes()
        noted = list(state.records.subjects.named) if isinstance(self.typed, Writing) else []
        text = encode((sheets, noted, replace(state, characters=Cast(), records=Records()))).decode().casefold()
        return {word for word in words if word in text}

    def _numbered_on(self, ours: Command | None, theirs: Command | None) -> Refusal:
        sheets, open_sheets = (getattr(each, "sheets", ()) for each in (ours, theirs))
        group = next(sheet.name for sheet in sheets if not any(_alike(sheet, each) for each in open_sheets))
        others = (f"{word} {group}" for word in _OTHER_NAMES)
        free = next((name for name in others if not names.starting(self.state, name)), "NAME")
        return Refusal(
            f"The numbers of these would tell the players that {group} has secret members.",
            f"Call them something else, such as {quoted(free)}, or add --secret.",
        )


def _alike(one: Command | None, other: Command | None) -> bool:
    """Whether two commands differ in no more than letter case."""
    return repr(one).casefold() == repr(other).casefold()


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield "" if _ID.fullmatch(value) else value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _words(data: Any) -> set[str]:
    return set(_WORD.findall(" ".join(_texts(to_builtins(data))).casefold()))
