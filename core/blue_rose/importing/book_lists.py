"""The books' lists of stunts, talents, weapon groups and equipment. What is prose among them goes into the notes."""

import re
import string
from collections.abc import Iterator

from ....events.base import MOST
from ....projections.blue_rose import gear
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Record
from ...rules.item_lists import NUMBER_WORDS, leading_count
from ...rules.sheet_keys import split_list
from ..sheet_keys import KEYS
from .block_tokens import BRACKET

LONGEST_ITEM = 80  # anything longer in a list is a sentence
LONGEST_CELL = 2_000  # of an ability, or of the last item of a list
_AND = r"(?i)^and (?!another thing)"
_NOTHING = ("", "none", "-", "–", "—")


def reads(key: str, text: str) -> bool:
    try:
        KEYS[key].read(text)
    except Refusal:
        return False
    return True


def items(record: Record, key: str, text: str) -> Iterator[str]:
    """The items of a list. Sentences after it, and a long remark on an item, are kept as notes."""
    ends = re.finditer(rf"{BRACKET}|(?P<stop>(?:(?<=[A-Za-z]{{4}})|(?<=\)))\. (?=[A-Z]))", text)
    if stop := next((end for end in ends if end["stop"]), None):
        record.unplaced.append((key.title(), text[stop.end() :]))
    for item in _parted(text[: stop.start()] if stop else text):
        name, bracket, _ = item.partition("(")
        if bracket and len(name) <= LONGEST_ITEM < len(item) and key != "stunts":
            record.unplaced.append((key.title(), item))
            yield name.strip()
        else:
            yield item


def _parted(text: str) -> list[str]:
    """A list as prose has it: with `and` before the last, and perhaps a full stop.

    A comma at its end says that the last item is whole."""
    *parts, last = split_list(text.removesuffix(".")) or [""]
    if text.endswith(",") or re.match(_AND, last) or len(last) > LONGEST_CELL:
        parts.append(last)
    elif ") and " in last:
        parts += re.split(r"(?<=\)) and ", last, maxsplit=1)
    else:
        parts += re.split(r"(?i) and (?!shield style|steel\b|[^()]*+\))", last, maxsplit=1)
    bare = (re.sub(_AND, "", part).strip() for part in parts)
    return [item for item in bare if item.lower() not in _NOTHING]


def _place(record: Record, label: str, key: str, item: str) -> bool:
    """Put an item on one of a sheet's lists if that can hold it, and else into the notes."""
    fits = len(item) <= LONGEST_ITEM and reads(key, item)
    (record.cells if fits else record.unplaced).append((key if fits else label.title(), item))
    return fits


def read_names(record: Record, key: str, text: str) -> None:
    for item in items(record, key, text):
        _place(record, key, "talents" if key == "class abilities" else key, item)


def read_groups(record: Record, key: str, text: str) -> None:
    """Weapon groups. Other books have some, such as Spears, whose weapons Blue Rose files under another."""
    for item in items(record, key, text):
        if _place(record, key, "trained", item) and not names.candidates(item, gear.GROUPS):
            read = KEYS["trained"].read(item)
            if isinstance(read, tuple) and read[0] in gear.GROUPS:
                record.unplaced.append((key.title(), item))
                record.omitted.append(f"has the weapon group {item}, which Blue Rose lacks: it is taken as {read[0]}")


def read_stunts(record: Record, key: str, text: str) -> None:
    """Stunts, each perhaps with its cost and a remark in brackets, after which a comma may be missing."""
    for item in items(record, key, re.sub(rf"({BRACKET}) (?=[^\W\da-z])", r"\1, ", text)):
        name, _, inside = (part.strip() for part in item.removesuffix(")").partition("("))
        cost = re.search(r"(?i)(?:^|[,;] )([1-9]\d?)\+? ?(?:SP\b|stunt points?|$)(?=$|[,;:.])", inside)
        if _place(record, key, key, f"{name} {cost[1]}" if cost else name) and inside != (cost[0] if cost else ""):
            record.unplaced.append((name, inside))


def add_item(record: Record, name: str, count: int) -> None:
    if len(name) > LONGEST_ITEM or not 0 < count <= MOST or not name[:1].isalpha() or not name.isprintable():
        record.unplaced.append(("Equipment", name if count == 1 else f"{count} {name}"))
    else:
        record.items[name] = min(MOST, record.items.get(name, 0) + count)


def read_equipment(record: Record, key: str, text: str) -> None:
    for item in items(record, key, re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)):
        try:
            name, count = _counted(item.lower() if item.isupper() else item)
        except Refusal:
            record.unplaced.append(("Equipment", item))
        else:
            add_item(record, string.capwords(name) if item.isupper() else name, count)


def _counted(item: str) -> tuple[str, int]:
    """An item's name and count. A list starts with a capital, so `Two daggers` counts, though `Two Rivers` does not."""
    first, *rest = item.split()
    starts_sentence = first in ("A", "An") or (first.lower() in NUMBER_WORDS and "".join(rest[:1]).islower())
    count, words = leading_count([first.lower() if starts_sentence else first, *rest])
    name = " ".join(words)
    if count and (measure := re.fullmatch(r"(?i)(feet|foot|ft|yards?|days?|lbs?)\.? (?:of )?(.++)", name)):
        return f"{measure[2]} ({count} {measure[1]})", 1
    if after := re.fullmatch(r"(.{1,80}?) (?:\([x×]?(\d{1,6})\)|[x×] ?(\d{1,6}))", name):
        return after[1], (count or 1) * int(after[2] or after[3])
    return (name, count or 1) if name else (item, 1)
