"""Encoding and decoding between one game's structs and stored bytes."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, TypeVar

import msgspec
from msgspec.json import Decoder

from ...events import common
from ...events import corrections as c
from ...events.base import Command, Event, followed
from ...events.entry import Changes, Check, Links, Remarks, Rolled, Workings
from ...projections.state import AnyState
from ..errors import DamagedFile, Refusal
from ..rules.game import Game

T = TypeVar("T")

_CORRECTIONS = (c.Undo, c.Redo, c.Amend, c.Insert, c.InsertScript, c.Accept, c.Reveal, c.Merge, c.Whole)

encode = msgspec.json.Encoder().encode


class Codec:
    """One game's decoders. Building one takes up to a millisecond, so each is built when first used."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._plays, self._events = (*common.COMMANDS, *game.commands), (*common.EVENTS, *game.events)
        self.kinds = frozenset(self._plays)

    @cached_property
    def event_type(self) -> Any:
        return _union(self._events)

    @cached_property
    def play_type(self) -> Any:
        return _union(self._plays)

    @cached_property
    def command_type(self) -> Any:
        """Any command. An amendment or an insertion holds any that is no correction."""
        holding = (_of(kind, self.play_type) if kind in (c.Amend, c.Insert) else kind for kind in _CORRECTIONS)
        return _union((self.play_type, *holding))

    @cached_property
    def events(self) -> Decoder[list[tuple[Event, ...]]]:
        return Decoder(_of(list, _of(tuple, self.event_type, ...)))

    @cached_property
    def changes(self) -> Decoder[list[Changes[Event]]]:
        return Decoder(_of(list, _of(Changes, self.event_type)))

    @cached_property
    def command(self) -> Decoder[Command]:
        return Decoder(self.command_type)

    @cached_property
    def workings(self) -> Decoder[list[Workings[Command]]]:
        return Decoder(_of(list, _of(Workings, self.play_type)))

    @cached_property
    def state(self) -> Decoder[AnyState]:
        return Decoder(type(self.game.new_state()))

    @cached_property
    def links(self) -> Decoder[list[Links | None]]:
        return Decoder(list[Links | None])

    @cached_property
    def dice(self) -> Decoder[dict[str, Rolled]]:
        return Decoder(dict[str, Rolled])

    @cached_property
    def checks(self) -> Decoder[tuple[Check, ...]]:
        return Decoder(tuple[Check, ...])

    @cached_property
    def remarks(self) -> Decoder[Remarks]:
        return Decoder(Remarks)

    def checked(self, command: Command) -> Command:
        if type(command) not in self.kinds:
            raise Refusal(f"This campaign plays {self.game.title}, which has no such command.", "See docs/api.md.")
        # Which action a follow-up belongs to is for the rules to say, not the caller.
        unset: dict[str, Any] = {"follows": None}
        return validated(msgspec.structs.replace(command, **unset) if followed(command) else command)

    def loadable(self, events: Sequence[Event]) -> tuple[Event, ...]:
        """The events as a later fold will read them."""
        return self.events.decode(b"[%b]" % encode(events))[0]


def _of(generic: Any, *parameters: Any) -> Any:
    return generic[parameters]


def _union(kinds: Iterable[Any]) -> Any:
    return reduce(or_, kinds)


def decode(decoder: Decoder[T], stored: bytes, entry: int) -> T:
    try:
        return decoder.decode(stored)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedFile(f"The log cannot be understood at or after entry {entry} ({error}).", entry) from None


@cache
def _decoder(kind: type) -> Decoder[Any]:
    return Decoder(kind)


def validated(data: T) -> T:
    """A checked copy. A struct's constructor checks nothing, and what is stored must load again."""
    kind: type = type(data)
    try:
        checked: T = _decoder(kind).decode(encode(data))
    except UnicodeError:
        raise Refusal("That text is not valid Unicode.", "Type it again in UTF-8.") from None
    except (msgspec.ValidationError, TypeError, OverflowError) as error:
        raise _in_words(str(error)) from None
    return checked


def _in_words(error: str) -> Refusal:
    found = re.fullmatch(r"Expected `(\w+)` (of length )?([<>])= (-?\d+) - at `\$.*?(\w+)[^\w]*`", error)
    if not found:
        return Refusal(f"That command is malformed: {error}.", "See docs/api.md for its fields.")
    kind, length, sign, bound, field = found.groups()
    limit = f"at {'most' if sign == '<' else 'least'} {int(bound):,}"
    unit = "" if not length else " characters" if kind == "str" else " items"
    return Refusal(f"The {field.replace('_', ' ')} given is out of range.", f"It takes {limit}{unit}.")
