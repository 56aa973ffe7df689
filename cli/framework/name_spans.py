"""Where a character's name starts and ends among the words of a short line."""

import re

from ...core.rules import names
from ...core.rules.people import JOINING, groups_called
from ...events.common import SHEETLESS
from .reading import Reading, Unclear
from .syntax import PEOPLE

LONGEST_NAME = 8  # words
LONGEST_LIST = 100  # words
KINDS = ("pc", "npc", "major", *SHEETLESS)
AMOUNTS = ("dice", "number")


def name_lengths(reading: Reading, words: list[str]) -> list[int]:
    """How many words may make the name, or a list of names that ends in `and NAME`."""
    counts = _lengths(reading, words)
    joined = []
    for count in counts:
        if len(words) > count + 1 and words[count].lower() in JOINING and not reading.is_someone(words[count]):
            joined += [count + 1 + last for last in _lengths(reading, words[count + 1 :])]
    # Any words can name an item, so the shorter reading would always fit: `give Aria and Kel 3 gold`.
    return joined if joined and any(slot.name == "item" for slot in reading.slots) else joined + counts


def _lengths(reading: Reading, words: list[str]) -> list[int]:
    """Words that together spell a name are that name."""
    state = reading.state
    if words[0].endswith(",") and len(words) > 1 and reading.is_someone(words[0]):
        return [1 + count for count in _lengths(reading, words[1:LONGEST_LIST])] or [1]
    before, _, first = words[0].rpartition(",")
    starting = names.called(state, first)
    for count in range(min(len(words), LONGEST_NAME), 1, -1):
        typed = " ".join((first, *words[1:count])).partition(",")[0]
        if typed.count(" ") < count - 1 or any("=" in word or word[:1] in "+-/" for word in words[:count]):
            continue
        if names.plain(typed) == "the party" or groups_called(state, typed):
            return [count]
        if names.identity(typed) in state.records.subjects.aliased and not names.is_name(state, typed):
            return [count, 1] if names.is_name(state, first) else [count]
        if names.is_keyword(first):
            if _is_whole_name(reading, typed, first):
                return [count]
            continue
        whole = set(names.words_of(words[count - 1].partition(",")[0]))
        spelled = [name for name in names.candidates(typed, starting) if whole <= set(names.words_of(name))]
        if whole and spelled and (names.plain(words[count - 1]) not in names.KEYWORDS or names.is_name(state, typed)):
            alone = not before and len(names.starting(state, first)) == 1 and not words[1].isdecimal()
            alone = alone and names.starting(state, first)[0] not in spelled
            return [count, 1] if alone or names.plain(first) in map(names.plain, starting) else [count]
    exact = any(name == words[0] for _, name, _ in names.shortlist(state, words[0]))
    return [1] if exact or (reading.is_someone(words[0]) and "=" not in words[0] and words[0][0] != "-") else []


def _is_whole_name(reading: Reading, typed: str, keyword: str) -> bool:
    """Whether words that start with a keyword are all of a name, such as Failed Experiment."""
    known = (each for _, name, group in names.shortlist(reading.state, typed) for each in (name, group))
    name = next((each for each in known if names.plain(each) == names.plain(typed)), "")
    if name and keyword in ("party", "all") and reading.slots and reading.slots[0].repeats:
        rest = typed.removeprefix(keyword).strip()
        hint = f"Put quotes round the name, or type `{keyword} and {rest}`."
        raise Unclear(f"That could be {name} alone, or the party and {rest}.", hint)
    return bool(name)


def new_name_length(reading: Reading, words: list[str]) -> int:
    """A new name is its first word; with a sheet after it, also the capitalised words that follow: `Old Witch hp=9`."""
    if words[0].isdecimal():  # a count: `3 Rats`
        return 1
    game = reading.app.campaign.game
    known = {*game.aliases, *map(names.plain, game.keys), *KINDS}
    is_thing = any(word.lower().removeprefix("kind=") in SHEETLESS for word in words[1:])
    for count, word in enumerate(words[:LONGEST_NAME]):
        if count and ("=" in word or names.plain(word) in known or re.fullmatch(r"(?i)x\d+", word)):
            return count
        if (
            not re.fullmatch(r"[\w'’.-]+", word)
            or (count and not (is_thing or word[0].isupper()))
            or reading.syntax.dashless(word)
        ):
            break
    return 1


def check_amount(reading: Reading, name: list[str], after: list[str]) -> None:
    """`damage Bandit 2` is refused: the 2 may be the amount for all of them."""
    amount_next = any(slot.holds.kind in AMOUNTS for slot in reading.slots[1:2])
    has_amount = any(word.lstrip("+d(")[:1].isdecimal() for word in after[:1])
    group = " ".join(name[:-1]).rpartition(",")[2].strip() or name[0]
    exact = names.is_name(reading.state, group)
    if any(slot.name == "item" for slot in reading.slots) and after and not (has_amount or exact or after[0][0] == "-"):
        raise Unclear(
            f"That could be {group} {name[-1]} alone, or {name[-1]} for every {group}.",
            f'Type "{group} {name[-1]}" in quotes for the one, or `{group} each {name[-1]}` for all.',
        )
    if amount_next and not (has_amount or exact or (reading.slots[0].repeats and after)):
        raise Unclear(
            f"That could be {group} {name[-1]} alone, or every {group} and an amount of {name[-1]}.",
            f"Type {group[0].lower()}{name[-1]} for the one, or +{name[-1]} for the amount.",
        )


def option_for_a_name(reading: Reading) -> str:
    """The option that a bare name is for: the target, or else the only one that takes a character."""
    flags = {each.opts[0]: each for each in reading.syntax.options.values() if each.holds.kind in PEOPLE}
    flag = next((f for f, each in flags.items() if f in ("--target", "--who") or each.required), "")
    return flag if flag and (flags[flag].multiple or not reading.is_given(flag)) else ""
