"""Stat blocks pasted from a book: where each starts, whose it is, and the paragraphs after its figures."""

import re
import string
from collections.abc import Iterator

from msgspec import Struct

from ....projections.blue_rose.character import FOCUS, IMPROVED_FOCUS
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Cells, Record
from . import block_figures, block_tokens, book_cells
from .block_tokens import BRACKET, Token, count
from .block_weapons import read_weapons

LONGEST_BLOCK = 100_000

_LISTS = (
    r"favou?red\s++stunts?|talents?|speciali[sz]ations?|weapons?\s++(?:groups?|training)|arcana|equipment|"
    r"class\s++(?:abilities|powers|features)|languages?"
)
_THREAT = r"(?i:threat(?:\s++level)?(?:\s*+:\s*+|\s++(?=minor|moderate|major|dire|legendary))(?P<threat>[a-z]++))"
_LABEL = (
    rf"#?(?:\b{_THREAT}|\b(?i:special\s++(?:qualities|features))\b:?|\b(?P<list>(?i:{_LISTS}))\s*+:"
    rf"|^#?(?P<alone>(?i:{_LISTS}))$|^(?:- )?(?P<other>[A-Z][\w'’-]*+(?: [\w'’()-]++){{0,4}}+) ?:)"
)
_LEVEL = r"(?i)\blevel:? ?(\d{1,2})\b|\b(\d{1,2})(?:st|nd|rd|th)[ -]level\b"
_CLASS = r"(?i)\b(?:adept|expert|warrior)\b"
_RACE = r"(?i)\b(?:human|night[ -](?:person|people)|rhydan|sea-?folk|vata(?:['’](?:an|sha))?)\b"


class _Block(Struct):
    """Where a block's abilities and figures lie in the text."""

    abilities: list[Token]
    figures: list[Token]

    @property
    def start(self) -> int:
        return (self.abilities or self.figures)[0].start

    @property
    def end(self) -> int:
        return (self.figures or self.abilities)[-1].end


def holds_blocks(text: str) -> bool:
    return any(count(run, "number") for run in block_tokens.runs(block_tokens.cleaned(text)))


def blocks(text: str) -> Iterator[Record]:
    text = block_tokens.cleaned(text)
    found = _found(text)
    ends = [0, *(block.end for block in found)]
    gaps = [_titled(text[end : block.start]) for end, block in zip(ends, found, strict=False)]
    tails = [*(before for before, _, _ in gaps[1:]), text[ends[-1] :]]
    for index, (block, (before, name, subtitle), tail) in enumerate(zip(found, gaps, tails, strict=False), 1):
        record = Record(f"block {index}" + (f" ({name[:40]})" if name else ""), [("name", name)] if name else [])
        try:
            if len(tail) + block.end - block.start > LONGEST_BLOCK:
                raise Refusal("It is too long.", f"With its prose, the limit is {LONGEST_BLOCK:,} characters.")
            _read(record, text, block, tail)
            _read_subtitle(record, subtitle)
            _read_paragraphs(record, before if index == 1 else "")
        except Refusal as fault:
            raise Refusal(f"{record.place}: {fault.message}", fault.hint) from None
        keys = dict(record.cells)
        record.cells.append(("kind", "pc" if "armor_penalty" in keys and "threat" not in keys else "npc"))
        yield record


def _found(text: str) -> list[_Block]:
    found: list[_Block] = []
    for run in block_tokens.runs(text):
        split = next((index for index, token in enumerate(run) if token.kind == "label"), len(run))
        abilities, figures = run[:split], run[split:]
        while figures and figures[-1].kind == "ability":  # the start of a weapon's name
            figures.pop()
        if block_tokens.has_abilities(abilities):
            found.append(_Block(_without_title(text, abilities), figures))
        elif found and not found[-1].figures:
            found[-1].figures = figures
        elif count(run, "label") > block_tokens.FEWEST_LABELS:  # fewer are a quality that changes some figures
            found.append(_Block([], run))
    return found


def _without_title(text: str, tokens: list[Token]) -> list[Token]:
    """The tokens without a number or bracket that ends the title, as in `Guard 2` or `Level 3`."""
    while tokens[0].kind in ("number", "aside"):
        first = tokens[0]
        ends_title = text[first.start - 1 : first.start] == " " and text[first.end : first.end + 1] == "\n"
        if not (first.kind == "aside" or ends_title):
            break
        tokens = tokens[1:]
    return tokens


def _is_prose(line: str) -> bool:
    stretches = re.sub(BRACKET, "", line).split(",")
    return any(len(stretch.split()) > 6 for stretch in stretches) or bool(re.search(r"(?: \S++){3}(?<=[.!?])$", line))


def _titled(gap: str) -> tuple[str, str, str]:
    """The text before a block, as what precedes its name, the name, and what stands under the name."""
    lines = re.sub(_THREAT, "\\g<0>\n", re.sub(r"(?im)^name: *+", "", gap)).rstrip(" \n#:-").split("\n")
    filled = [index for index, line in enumerate(lines) if re.search(r"[^\W\d]", line)][-8:]
    could_be: list[int] = []
    for index in reversed(filled):
        line = lines[index]
        if re.search(rf"(?i)\b(?:{_LISTS}) ?:|^#?special qualities", line) or (
            could_be and (re.search(_THREAT, line) or _is_prose(line))
        ):
            break
        if not (":" in line or _is_prose(line)):
            could_be.append(index)
    if not could_be:
        return gap, "", ""
    headings = [index for index in could_be[:2] if lines[index].startswith("#")]
    nearest, *above = could_be[:3]
    titles = [index for index in above if "," not in lines[index] and not _is_subtitle(lines[index])]
    if not (_is_subtitle(lines[nearest]) or (titles and _describes(lines[nearest], lines[titles[0]]))):
        titles.insert(0, nearest)
    at = next((index for index in headings if index in titles), (titles or could_be)[0])
    name, subtitle = lines[at].lstrip("#").strip(), "\n".join(lines[at + 1 :])
    if (parts := re.fullmatch(r"([^,(]++)[,(](.++)", name)) and re.search(_LEVEL, parts[2]):
        name, subtitle = parts[1].strip(), f"{parts[2].rstrip(')')}\n{subtitle}"
    small_capitals = name.isupper() or name[:1].islower()
    return "\n".join(lines[:at]), string.capwords(name) if small_capitals else name, subtitle


def _is_subtitle(line: str) -> bool:
    """Whether a line only says what someone is, as `Level 3 human warrior` does."""
    rest = line
    for pattern in (_LEVEL, _CLASS, _RACE, r"(?i)\b(?:fe)?male\b"):
        rest = re.sub(pattern, "", rest)
    return not re.search(r"\w", rest) or bool(re.match(_LEVEL, line.lstrip("#")))


def _describes(line: str, above: str) -> bool:
    """Whether a line tells of the name above it, as `Vata adept of the marsh` does."""
    in_a_sentence = re.search(r"^[A-Z][^A-Z]*? (?!the\b|of\b)[a-z]{3}[^A-Z]*+$", line[:200])
    return above.istitle() and bool(in_a_sentence or (re.search(_RACE, line) and re.search(_CLASS, line)))


def _read_subtitle(record: Record, subtitle: str) -> None:
    first, _, rest = subtitle.strip().partition("\n")
    if _is_subtitle(first) or (re.search(_CLASS, first) and not _is_prose(first)):
        for key, pattern in (("level", _LEVEL), ("class", _CLASS), ("race", _RACE)):
            if found := re.search(pattern, first):
                record.cells.append((key, found[1] or found[2] if key == "level" else found[0].title()))
                first = first.replace(found[0], "")
        subtitle = f"{first.strip(' ,#')}\n{rest}"
    _read_paragraphs(record, subtitle)


def _read(record: Record, text: str, block: _Block, tail: str) -> None:
    abilities = block_figures.abilities(block.abilities)
    record.cells += abilities + block_figures.figures(block.figures)
    _read_paragraphs(record, text[block.abilities[-1].end : block.figures[0].start])

    def bonus(ability: str, focus: str) -> int:
        score, _, own = next(cell for key, cell in abilities if key.startswith(ability.lower())).partition(" ")
        owned = {names.plain(name): improved for name, improved in book_cells.focuses_in(own)}
        improved = owned.get(names.plain(focus))
        return int(score[:9]) + (0 if improved is None else IMPROVED_FOCUS if improved else FOCUS)

    labels = (each for each in re.finditer(_LABEL, tail, re.MULTILINE) if not _is_weapon(each))
    table_end = next((each.start() for each in labels), len(tail))
    weapons, unplaced, rest = read_weapons(tail[:table_end], bonus)
    record.cells.append(("weapons", "\n".join(weapons)))
    record.unplaced += unplaced
    _read_paragraphs(record, rest + tail[table_end:])


def _is_weapon(label: re.Match[str]) -> bool:
    return bool(label["other"] and re.match(r" *+\S?\d++,? \d*+d\d", label.string[label.end() : label.end() + 20]))


def _read_paragraphs(record: Record, text: str) -> None:
    labels = list(re.finditer(_LABEL, text, re.MULTILINE))
    starts = [*(label.start() for label in labels), len(text)]
    prose = [text[: starts[0]]]
    for label, end in zip(labels, starts[1:], strict=True):
        heading, body = (
            " ".join((label["list"] or label["alone"] or label["other"] or "").split()),
            text[label.end() : end],
        )
        key = book_cells.paragraph_key(heading)
        if label["threat"]:
            record.cells.append(("threat", label["threat"].capitalize()))
        elif key:
            items, body = _list_and_prose(body, last=end == len(text))
            record.cells.append((key, items))
        elif heading:
            record.unplaced.append((heading, _unwrapped(body)))
            body = ""
        prose.append(body)
    kept: Cells = [("", _unwrapped(each)) for each in prose if re.search(r"[^\W\d]", each)]
    record.unplaced += kept


def _list_and_prose(body: str, last: bool) -> tuple[str, str]:
    """A list, however it wraps, and the prose that follows it."""
    lines, previous = body.strip().split("\n"), ""
    for index, line in enumerate(lines):
        goes_on = not previous or re.search(r"(?:[,;(-]|\band)$", previous[-5:]) or not re.match("[A-Z#]", line)
        set_apart = last and not lines[index - 1] and "," not in line and "(" not in line
        if not goes_on and (previous.endswith(".") or line[0] == "#" or _is_prose(line) or set_apart):
            return _unwrapped("\n".join(lines[:index])), "\n".join(lines[index:])
        previous = line or previous
    return _unwrapped(body), ""


def _unwrapped(text: str) -> str:
    """Lines as one, with the words whole that a line's end had split."""
    joined = re.sub(r"(?<=[a-z]-)\n++(?=[A-Z])|(?<=[a-z])-\n++(?=[a-z])", "", text)
    return " ".join(re.sub(r"(?m)^#", "", joined).split()).removesuffix(" -").lstrip(".) ")
