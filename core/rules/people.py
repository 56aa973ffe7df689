"""The characters that a command or event holds, and the words that stand for several."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.base import AND, FAILED, GROUP, PARTY, PASSED, Command, Data, is_plural
from ...events.common import Set
from ...projections.state import AnyState
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from . import names, subjects
from .names import called, character, plain, shortlist, starting

D = TypeVar("D", bound=Data)

# Gives, for a test's entry, who passed it and who did not. Those who made it as one are a word for several.
Results = Callable[[int], Mapping[str, bool]]

_PARTY = ("party", "the party", "all", PARTY)
JOINING = ("and", "&")  # before the last name of a list


def no_results(test: int) -> Mapping[str, bool]:
    return {}


def parts(who: str) -> list[str]:
    """The ids and words of a list."""
    return who.split(AND) if AND in who and is_plural(who) else [who]


def by_result(word: str) -> bool:
    """Whether a word is for those who failed or passed a test."""
    return word.startswith((FAILED, PASSED))


def test_of(word: str) -> int:
    """The entry of the test that a word goes by, or 0."""
    return int(word.partition("#")[2] or 0) if by_result(word) else 0


def characters(state: AnyState, typed: str) -> str:
    """The id of the character meant, or the stored word for several."""
    if typed in state.characters or names.is_name(state, typed):
        return character(state, typed)
    found = names.by_start(typed, {group or name for _, name, group in shortlist(state, typed)})
    if not (found or starting(state, typed)) and (word := _word(state, typed)):
        return word
    groups = groups_called(state, typed)
    if plain(typed) not in map(plain, found):
        found = [group for group in groups if plain(group) in names.singulars_of(typed)] or found
    if not found:
        near = {group or name for _, name, group in shortlist(state, typed, anywhere=True)}
        found = sorted({*names.candidates(typed, near), *groups})
    if (len(found) == 1 or groups) and (members := state.characters.group(names.the_only(typed, found))):
        newest = names.creator(members[-1])
        return str(next(id for id in members if names.creator(id) == newest)) + GROUP
    return character(state, typed)


def groups_called(state: AnyState, typed: str) -> list[str]:
    """The groups whose name, or whole words of it, this is the plural of: `wolves`, or `hounds` for Mire Hound."""
    found = set()
    for singular in names.singulars_of(typed):
        if words := set(names.words_of(singular)):
            near = {group for _, _, group in shortlist(state, singular, anywhere=True)}
            found |= {group for group in near if words.issubset(names.words_of(group))}
    return sorted(found)


def items_of(typed: str) -> list[str]:
    """The names in `Aria,Kel` or `Aria, Kel and Wren`; none, if it is no list."""
    items = re.split(rf"(?i),|\s(?:{'|'.join(JOINING)})\s", typed)
    return [item.strip() for item in items if item.strip()] if len(items) > 1 else []


def _word(state: AnyState, typed: str) -> str:
    """The stored form of a list, or of a word that is nobody's name."""
    if (items := items_of(typed)) and (AND in typed or not called(state, typed)):
        return AND.join(dict.fromkeys(characters(state, item) for item in items))
    if plain(typed) in _PARTY:
        return PARTY
    if re.fullmatch(r"\*?(failed|passed)(#[1-9][0-9]{0,8})?", plain(typed)):
        return "*" + plain(typed).removeprefix("*")
    return typed if is_plural(typed) and typed.removesuffix(GROUP) in state.characters else ""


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


def with_fields(data: D, **fields: Any) -> D:
    """A copy with fields that only some commands have."""
    return replace(data, **fields)


def identify(state: AnyState, command: D) -> D:
    """The command with ids in place of names."""
    # A subject may be named Party, but a sheet's keys can only be for the heroes.
    if isinstance(command, Set) and not (plain(command.who) in _PARTY and subjects.sheet_keys_among(command.keys)):
        state = subjects.among(state, command.who)

    def many(typed: str) -> list[str]:
        return parts(characters(state, typed))

    if isinstance(command, Command) and command.aimed:
        aims = {name: getattr(command, name) for name in command.aimed}
        rest = map_people(with_fields(command, **dict.fromkeys(aims)), lambda typed: _one(state, typed), many)
        return with_fields(rest, **{name: typed and characters(state, typed) for name, typed in aims.items()})
    if not (isinstance(command, Command) and command.several):
        return map_people(command, lambda typed: _one(state, typed), many)
    typed = actor(command)
    others = map_people(with_fields(command, who=None), lambda typed: _one(state, typed), many)
    alone = len(starting(state, typed)) == 1 and not groups_called(state, typed)
    fields: dict[str, Any] = {"who": character(state, typed) if alone else characters(state, typed)}
    if rolls := getattr(command, "each", ()):
        fields["each"] = tuple(identify(state, roll) for roll in rolls)
    return replace(others, **fields)


def _one(state: AnyState, typed: str) -> str:
    if typed not in state.characters and not starting(state, typed):
        try:
            word = _word(state, typed)
        except Refusal:  # no list, but perhaps one name with a comma in it
            word = ""
        if is_plural(word):
            raise Refusal(f"That takes one character, and '{typed[:60]}' stands for several.", "Name one of them.")
    return character(state, typed)


def actor(command: Command) -> str:
    """Whom a command is for: an id, a word for several, or nothing."""
    return getattr(command, "who", None) or ""


def members(state: AnyState, who: str, results: Results = no_results) -> list[str]:
    """The ids that an id, a list or a word stands for. Only those who failed or passed may be nobody."""
    if not is_plural(who):
        return [who]
    return list(dict.fromkeys(id for part in parts(who) for id in _members(state, part, results)))


def _members(state: AnyState, word: str, results: Results) -> list[str]:
    if not is_plural(word):
        return [word]
    if by_result(word):
        alike = (who for who, passed in results(test_of(word)).items() if passed == word.startswith(PASSED))
        ids = (id for who in alike for id in (state.members(who) if is_plural(who) else [who]))
        return [id for id in ids if id in state.characters and not state.characters[id].gone]
    if found := state.members(word):
        return found
    if word == PARTY and (away := state.away()):
        hint = Hint("Name those whom it concerns, or type {}.", f"back {quoted(away[0].name)}")
        raise Refusal("Everyone is away.", hint)
    if word == PARTY:
        raise Refusal("There is no living player character in the party.", "Name those whom it concerns.")
    raise Refusal(f"Every {state.name_of(word) or 'one'} is dead.", "Add more with `rosebook add NAME --count N`.")


def expanded(state: AnyState, command: D, results: Results = no_results) -> D:
    """The command with the members in place of each word for several, except in `who`."""
    return map_people(command, str, lambda word: members(state, word, results))


def spoken(who: str, name: Callable[[str], str], numbered: bool = True) -> str:
    """A list, or those who failed or passed, in words. Anything else is for the state to name, and gives nothing."""
    if len(items := parts(who)) > 1:
        if len(heads := {item.partition("#")[0] for item in items}) == 1 and by_result(who):  # the answers to a call
            tests = listed(f"#{test_of(item)}" for item in items)
            return f"those who {heads.pop()[1:]}" + (f" {tests}" if numbered else "")
        return listed(dict.fromkeys(map(name, items)) if any(map(by_result, items)) else map(name, items))
    if not by_result(who):
        return ""
    return f"those who {who[1:].partition('#')[0]}" + (f" #{test_of(who)}" if numbered else "")


def holds_several(data: Data) -> bool:
    """Whether a command holds any list, or any word for several."""
    for field in people_of(type(data)):
        value = getattr(data, field)
        if isinstance(value, str):
            if is_plural(value):
                return True
        elif value:
            for item in value:
                if is_plural(item) if isinstance(item, str) else holds_several(item):
                    return True
    return False


def plurals(data: Data) -> list[str]:
    """The words for several that a command holds."""
    return [who for who in _people(data) if is_plural(who)]


def singles(data: Data) -> list[str]:
    """The characters that a command holds by their own ids."""
    return [who for who in _people(data) if not is_plural(who)]


def causes(command: Command) -> tuple[int, ...]:
    """The tests that a command rests on."""
    tests = {test_of(who) for who in _people(command)} | {command.because.entry if command.because else 0}
    return tuple(sorted(tests - {0}))


def named(*data: Data) -> list[str]:
    """The characters that commands or events hold. A group is held by one of its members, and the party by none."""
    ids = []
    for each in data:
        for who in _people(each):
            if who[:1] != "*":
                ids.append(who.removesuffix(GROUP))
    return ids


def others(command: Command) -> list[str]:
    """The characters that a command holds besides its `who`, such as opponents and helpers."""
    return named(with_fields(command, who=None))


def _people(data: Data) -> list[str]:
    ids: list[str] = []
    for field in people_of(type(data)):
        value = getattr(data, field)
        if isinstance(value, str):
            ids += parts(value) if AND in value else (value,)
        elif value:
            for item in value:
                ids += parts(item) if isinstance(item, str) else _people(item)
    return ids
