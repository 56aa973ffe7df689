"""The characters that a command or event holds, and the words that stand for several."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.base import GROUP, PARTY, Data, is_plural
from ...projections.state import AnyState
from ..errors import Refusal
from .names import candidates, character, creator, plain

D = TypeVar("D", bound=Data)


def characters(state: AnyState, typed: str) -> str:
    """The id of the character meant, or the stored word for a group or the party."""
    if typed in state.characters or (is_plural(typed) and state.name_of(typed)):
        return typed
    everyone = state.characters.values()
    found = candidates(typed, {person.group or person.name for person in everyone})
    members = [person.id for person in everyone if [person.group] == found]
    if members and not any(plain(person.name) == plain(typed) for person in everyone):
        newest = creator(members[-1])
        return str(next(id for id in members if creator(id) == newest)) + GROUP
    if plain(typed) in ("party", "the party", "all") and not found:
        return PARTY
    return character(state, typed)


@cache
def people_of(kind: type[Data]) -> tuple[str, ...]:
    return tuple(field for field in kind.people if field in kind.__struct_fields__)


def map_people(data: D, one: Callable[[str], str], many: Callable[[str], Iterable[str]]) -> D:
    """A copy with each character passed through `one`, or through `many` where there may be several."""
    changed: dict[str, Any] = {}
    for field in people_of(type(data)):
        value = getattr(data, field)
        if isinstance(value, str):
            changed[field] = one(value)
        elif value and isinstance(value[0], str):
            changed[field] = tuple(dict.fromkeys(id for item in value for id in many(item)))
        elif value:
            changed[field] = tuple(map_people(item, one, many) for item in value)
    return replace(data, **changed) if changed else data


def identify(state: AnyState, command: D) -> D:
    """The command with ids in place of names."""
    return map_people(command, lambda name: character(state, name), lambda name: [characters(state, name)])


def expanded(state: AnyState, command: D) -> D:
    """The command with the members in place of each word for several."""

    def members(who: str) -> list[str]:
        if not is_plural(who):
            return [who]
        if found := state.members(who):
            return found
        if who == PARTY:
            raise Refusal("There is no living player character.", "Name those whom it concerns.")
        raise Refusal(f"Every {state.name_of(who) or 'one'} is dead.", "Add more with `rosebook add NAME --count N`.")

    return map_people(command, str, members)


def plurals(data: Data) -> list[str]:
    """The words for several that a command holds."""
    return [who for who in _people(data) if is_plural(who)]


def named(data: Data) -> list[str]:
    """The characters that a command or event holds. A group is held by one of its members, and the party by none."""
    return [who.removesuffix(GROUP) for who in _people(data) if who[:1] != "*"]


def _people(data: Data) -> list[str]:
    ids: list[str] = []
    for field in people_of(type(data)):
        value = getattr(data, field)
        for item in (value,) if isinstance(value, str) else value or ():
            ids += [item] if isinstance(item, str) else _people(item)
    return ids
