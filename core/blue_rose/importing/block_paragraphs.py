"""The paragraphs around a stat block's figures: `Label: list`, the weapon table, and prose."""

import re

from ...rules.importer import Record
from . import book_cells
from .block_tokens import BRACKET
from .block_weapons import TABLE_HEADING, Bonus, read_weapons, starts_with_figures

LISTS = (
    r"favou?red\s++stunts?|talents?|speciali[sz]ations?|weapons?\s++(?:groups?|training)|arcana|equipment|"
    r"class\s++(?:abilities|powers|features)|languages?"
)
THREAT = r"(?i:threat(?:\s++level)?(?:\s*+:\s*+|\s++(?=minor|moderate|major|dire|legendary))(?P<threat>[a-z]++))"
_LABEL = (
    rf"#?(?:\b{THREAT}|\b(?i:special\s++(?:qualities|features))\b:?|\b(?P<list>(?i:{LISTS}))\s*+:"
    rf"|\b(?P<table>{TABLE_HEADING})|^#?(?P<alone>(?i:{LISTS}|attacks|weapons))$(?!\s*+(?i:attack|to hit|roll))"
    rf"|^(?:- )?(?P<other>[A-Z][\w'’+-]*+(?: [\w'’()+&-]++){{0,4}}+) ?:)"
)
_TEXT_KEYS = ("languages", "race", "background", "calling", "destiny", "fate", "goals")  # a sheet has one of each


def is_prose(line: str) -> bool:
    stretches = re.sub(BRACKET, "", line).split(",")
    return any(len(stretch.split()) > 6 for stretch in stretches) or bool(re.search(r"(?: \S++){3}(?<=[.!?])$", line))


def read_paragraphs(record: Record, text: str, bonus: Bonus | None = None) -> None:
    """Put a text's lists into a record, and the rest into its notes. With a `bonus`, weapons are read too."""
    labels = [
        label
        for label in re.finditer(_LABEL, text, re.MULTILINE)
        if not (bonus and label["other"] and starts_with_figures(text[label.end() : label.end() + 40]))
    ]
    starts = [*(label.start() for label in labels), len(text)]
    prose, given = [_after_weapons(record, text[: starts[0]], bonus)], {key for key, _ in record.cells}
    for label, end in zip(labels, starts[1:], strict=True):
        heading = " ".join((label["list"] or label["alone"] or label["other"] or "").split())
        key, body = book_cells.paragraph_key(heading), text[label.end() : end]
        if label["threat"]:
            record.cells.append(("threat", label["threat"].capitalize()))
        elif label["table"]:
            body = _after_weapons(record, label["table"] + body, bonus)
        elif key and key != "weapons" and not (key in _TEXT_KEYS and key in given):
            items, body = _list_and_prose(body, last=end == len(text))
            record.cells.append((key, items))
            given.add(key)
        elif heading:
            record.unplaced.append((heading, _unwrapped(_after_weapons(record, body, bonus if key else None))))
            body = ""
        prose.append(body)
    record.unplaced += [("", _unwrapped(each)) for each in prose if re.search(r"[^\W\d]", each)]


def _after_weapons(record: Record, text: str, bonus: Bonus | None) -> str:
    """What is left of a text once the weapons at its start are in the record."""
    if bonus is None:
        return text
    weapons, unplaced, rest = read_weapons(text, bonus)
    record.cells += [("weapons", "\n".join(weapons))] if weapons else []
    record.unplaced += unplaced
    return rest


def _list_and_prose(body: str, last: bool) -> tuple[str, str]:
    """A list, however it wraps, and the prose that follows it."""
    lines, previous = body.strip().split("\n"), ""
    for index, line in enumerate(lines):
        goes_on = not previous or re.search(r"(?:[,;(-]|\band)$", previous[-5:]) or not re.match("[A-Z#]", line)
        set_apart = last and not lines[index - 1] and "," not in line and "(" not in line
        if not goes_on and (previous.endswith(".") or line[0] == "#" or is_prose(line) or set_apart):
            return _unwrapped("\n".join(lines[:index])), "\n".join(lines[index:])
        previous = line or previous
    return _unwrapped(body), ""


def _unwrapped(text: str) -> str:
    """Lines as one, with the words whole that a line's end had split."""
    joined = re.sub(r"(?<=[a-z]-)\n++(?=[A-Z])|(?<=[a-z])-\n++(?=[a-z])", "", text)
    return " ".join(re.sub(r"(?m)^#", "", joined).split()).removesuffix(" -").lstrip(".) ")
