"""Reading a list of items as it is typed: `4 gold 6 silver`, `rope, a lamp`, `bolts x12`, `1 "10 foot pole"`.

A word with a space in it was quoted, since that is all that a shell tells of quotes.
"""

import re
from collections.abc import Iterator, Sequence

from ...events.common.items import MOST_LOTS, Lot
from ..errors import Refusal
from ..prose import quoted
from . import sheet_keys

_SMALL = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
NUMBER_WORDS = {
    "a": 1,
    "an": 1,
    **{word: number for number, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
}
_FIGURE = re.compile(r"[-+−]?\.?\d[\d.,/]*k?")  # whatever looks like a count, though it may be no good as one
_COINS = re.compile(r"(\d[\d,]*)([csg]p)", re.IGNORECASE)
_TIMES = re.compile(r"[x×](\d[\d,]*)|(\d[\d,]*)[x×]", re.IGNORECASE)
_DICE = re.compile(r"\d*d\d+(?:[-+*x×]\d+)*", re.IGNORECASE)
_COMMA = re.compile(r"(;|,(?!\d{3}(?!\d))|(?<!\d),)")  # not that of 1,000
_SEPARATORS = (",", ";")
_AND = ("and", "&")
_LENGTHS = ("ft", "foot", "feet", "m", "yd", "inch")  # `50 ft rope` may be one rope


def words_in(text: str) -> list[str]:
    """The words of a page's box or of a key's value, as a shell would split them."""
    return [f"{within}{comma}" or word for within, comma, word in re.findall(r'["“]([^"“”]+)["”](,?)|(\S+)', text)]


def leading_count(words: list[str]) -> tuple[int | None, list[str]]:
    """The count that some words start with, in digits or in lower-case words, and the words after it."""
    first, *rest = words or [""]
    if coins := _COINS.fullmatch(first):
        return _number(coins[1]), [coins[2], *rest]
    if times := _TIMES.fullmatch(first):
        return _number(times[1] or times[2]), rest
    if _FIGURE.fullmatch(first):
        while rest and re.fullmatch(r"\d{1,3}(,\d{3})*", first) and re.fullmatch(r"\d{3}([csg]p)?", rest[0]):
            first, rest = f"{first},{rest[0][:3]}", [*filter(None, [rest[0][3:]]), *rest[1:]]
        multiple = {**_MULTIPLES, "x": 1, "×": 1}.get("".join(rest[:1]))
        return (multiple * _number(first), rest[1:]) if multiple else (_number(first), rest)
    return _in_words(words)


def _number(figure: str) -> int:
    groups = figure.split(",")
    return sheet_keys.whole("".join(groups) if all(len(group) == 3 for group in groups[1:]) else figure, 1)


def _in_words(words: list[str]) -> tuple[int | None, list[str]]:
    """`twelve`, `twenty-five`, `a dozen`, `two hundred and fifty`"""
    done, count, taken = 0, 0, 0
    for word in words:
        parts = word.split("-")
        if word in _MULTIPLES and count:
            count *= _MULTIPLES[word]
            done, count = (done + count, 0) if word == "thousand" else (done, count)
        elif word == "and" and taken and words[taken - 1] in _MULTIPLES:
            pass
        elif all(part in NUMBER_WORDS for part in parts) and _goes_on(count, NUMBER_WORDS[parts[0]]):
            count += sum(NUMBER_WORDS[part] for part in parts)
        else:
            break
        taken += 1
    return (done + count, words[taken:]) if taken else (None, words)


def _goes_on(count: int, number: int) -> bool:
    """Whether a number can be the next part of one in words. `two ten foot poles` are two."""
    return count % 100 == 0 or (count % 10 == 0 and count % 100 >= 20 and number < 10)


def read(words: Sequence[str]) -> list[Lot]:
    """The items that some words list. Words that could be read in two ways are refused with both."""
    groups = [group for group in _grouped(list(_tokens(words))) if group]
    if not groups:
        raise Refusal("No item is named.", "Type it like `30 gold, rope`.")
    if len(groups) > MOST_LOTS:
        raise Refusal("That list is too long.", f"The limit is {MOST_LOTS} items.")
    return [_lot(group, before) for before, group in zip([[], *groups], groups, strict=False)]


def _is_quoted(word: str) -> bool:
    return " " in word


def _in_digits(word: str) -> bool:
    return any(pattern.fullmatch(word) for pattern in (_FIGURE, _COINS, _DICE))


def _is_count(word: str) -> bool:
    return _in_digits(word) or bool(_TIMES.fullmatch(word)) or all(part in NUMBER_WORDS for part in word.split("-"))


def _tokens(words: Sequence[str]) -> Iterator[str]:
    """The words, with each comma as one of its own. A quoted name stays whole, but a quoted list comes apart."""
    counted = False
    for word in filter(None, (" ".join(word.split()) for word in words)):
        first = word.partition(" ")[0]
        if _is_quoted(word) and (counted or first[0] in "+-" or not _is_count(first)):
            yield from (word[:-1], ",") if word.endswith(_SEPARATORS) else (word,)
        else:
            yield from (token for part in word.split() for token in _COMMA.split(part) if token)
        counted = _is_count(word) and not _COINS.fullmatch(word)


def _grouped(tokens: list[str]) -> Iterator[list[str]]:
    """The words of each item."""
    group: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        named = not all(_is_count(word) or word in _MULTIPLES for word in group) or any(map(_COINS.fullmatch, group))
        counted_last = named and _TIMES.fullmatch(group[-1])
        within_number = bool(group) and group[-1] in _MULTIPLES
        if token in _SEPARATORS or (token in _AND and not within_number and (not group or _is_count(following))):
            yield group
            group = []
        elif counted_last or (named and _in_digits(token) and token[0] not in "+-" and group[-1].lower() != "of"):
            yield group
            group = [token]
        else:
            group.append(token)
    yield group


def _lot(words: list[str], before: list[str]) -> Lot:
    typed = " ".join(map(quoted, words))
    if words[0][0] == "+" and _FIGURE.fullmatch(words[0]) and words[1:]:
        raise _two_readings(typed, f"{typed[1:]}", f'"{" ".join(words)}"')
    count, name, roll = None, words[1:], words[0].lower().replace("x", "*").replace("×", "*")
    if not (_DICE.fullmatch(words[0]) and name):
        (count, name), roll = leading_count(words), ""
    if len(name) > 1 and (times := _TIMES.fullmatch(name[-1])):
        if count or roll:
            raise Refusal(f"`{typed[:80]}` has two counts.", "Give one, before the item.")
        count, name = _number(times[1] or times[2]), name[:-1]
    if not name and before:
        earlier = " ".join(before)
        raise _two_readings(f"{earlier} {typed}", f"{typed} {earlier}", f'"{earlier} {typed}"')
    if not name:
        raise Refusal(f"{typed[:40]} of what?", f"Name the item after its number, like `{count} gold`.")
    if name[1:] and _FIGURE.fullmatch(name[0]) and name[0][0] != "+":
        hint = f'Give one. If the second is part of the name, type `{roll or count} "{" ".join(name)[:80]}"`.'
        raise Refusal(f"`{typed[:80]}` has two counts.", hint)
    if count and name[1:] and name[0].lower().rstrip(".") in _LENGTHS and name[1] != "of":
        whole = " ".join(name)
        raise _two_readings(typed, f'1 "{count} {whole}"', f"{count} {name[0]} of {' '.join(name[1:])}")
    _refuse_two_names(words, name)
    return Lot(" ".join(name), count, roll)


def _refuse_two_names(words: list[str], name: list[str]) -> None:
    """`gold and rope` and `"Bell key" rope` may each be two items."""
    start = words[: len(words) - len(name)]
    at = next((at for at, word in enumerate(name) if word in _AND), 0)
    if at or (len(name) > 1 and any(map(_is_quoted, name))):
        first, second = (name[:at], name[at + 1 :]) if at else (name[:1], name[1:])
        typed, one, other = (" ".join(map(quoted, part)) for part in (words, [*start, *first], second))
        raise _two_readings(typed, f"{one}, {other}", " ".join((*start, f'"{" ".join(name)}"')))


def _two_readings(typed: str, one: str, other: str) -> Refusal:
    return Refusal(f"`{typed[:80]}` could be `{one[:80]}` or `{other[:80]}`.", "Type the one that you mean.")


def written(lots: Sequence[Lot]) -> list[str]:
    """The words that `read` takes as these items."""
    words: list[str] = []
    for lot in lots:
        words[-1:] = [f"{word}," for word in words[-1:]]
        words += filter(None, (lot.roll or str(lot.count or _one_before(lot.item)), lot.item))
    return words


def _one_before(name: str) -> str:
    return "1" if _is_count(name.partition(" ")[0]) else ""
