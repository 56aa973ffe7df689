"""Stat blocks pasted from a book: where each starts, and whose it is."""

import re
import string
from collections.abc import Iterator

from msgspec import Struct

from ....projections.blue_rose.character import FOCUS, IMPROVED_FOCUS
from ...errors import Refusal
from ...rules import names
from ...rules.importer import Record
from . import block_figures, block_tokens, book_cells
from .block_paragraphs import LISTS, THREAT, is_prose, read_paragraphs
from .block_tokens import Token, count

LONGEST_BLOCK = 100_000
_LEVEL = r"(?i)\blevel:? ?(\d{1,2})\b|\b(\d{1,2})(?:st|nd|rd|th)[ -]level\b"
_CLASS = r"(?i)\b(?:adept|expert|warrior)\b"
_RACE = r"(?i)\b(?:human|night[ -](?:person|people)|rhydan|sea-?folk|vata(?:['’](?:an|sha))?)\b"


class _Block(Struct):
    """Where a block's abilities and figures lie in the text."""

    abilities: list[Token]
    figures: list[Token]

    @property
    def parts(self) -> list[list[Token]]:
        """Those two in the order of the text."""
        return sorted(filter(None, (self.abilities, self.figures)), key=lambda part: part[0].start)

    @property
    def start(self) -> int:
        return self.parts[0][0].start

    @property
    def end(self) -> int:
        return self.parts[-1][-1].end


def holds_blocks(text: str) -> bool:
    return any(count(run, "number") for run in block_tokens.runs(block_tokens.cleaned(text)))


def blocks(text: str, kind: str) -> Iterator[Record]:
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
            read_paragraphs(record, before if index == 1 else "")
        except Refusal as fault:
            raise Refusal(f"{record.place}: {fault.message}", fault.hint) from None
        keys = dict(record.cells)
        if not kind and "armor_penalty" in keys and "threat" not in keys:
            record.hero_for = "an Armor Penalty and no Threat"
        record.cells.append(("kind", "pc" if record.hero_for else "npc"))
        yield record


def _found(text: str) -> list[_Block]:
    """Each block's abilities and figures, whichever comes first."""
    found: list[_Block] = []
    for run in block_tokens.runs(text):
        parts = block_tokens.parted(_without_title(text, run))
        for part in parts:
            if block_tokens.has_abilities(part):
                if not found or found[-1].abilities or (part is parts[0] and any(map(block_tokens.has_figures, parts))):
                    found.append(_Block([], []))
                found[-1].abilities = part
            elif count(part, "label") and found and not found[-1].figures:
                found[-1].figures = part
            elif count(part, "label") and (len(parts) > 1 or not _is_quality(text, part, bool(found))):
                found.append(_Block([], part))
    return found


def _is_quality(text: str, figures: list[Token], in_block: bool) -> bool:
    """Whether figures only say what changes in some case, as after `In mail:`."""
    before = text[max(0, figures[0].start - 80) : figures[0].start].rpartition("\n")[2]
    return count(figures, "label") <= block_tokens.FEWEST_LABELS or (in_block and before.rstrip().endswith(":"))


def _without_title(text: str, tokens: list[Token]) -> list[Token]:
    """The tokens without a number or bracket that ends the title, as in `Guard 2` or `Level 3`."""
    while tokens[0].kind in ("number", "aside"):
        first = tokens[0]
        ends_title = text[first.start - 1 : first.start] == " " and text[first.end : first.end + 1] == "\n"
        if not (first.kind == "aside" or ends_title):
            break
        tokens = tokens[1:]
    return tokens


def _titled(gap: str) -> tuple[str, str, str]:
    """The text before a block, as what precedes its name, the name, and what stands under the name."""
    lines = re.sub(THREAT, "\\g<0>\n", re.sub(r"(?im)^name: *+", "", gap)).rstrip(" \n#:-").split("\n")
    filled = [index for index, line in enumerate(lines) if re.search(r"[^\W\d]", line)][-8:]
    could_be: list[int] = []
    for index in reversed(filled):
        line = lines[index]
        if re.search(rf"(?i)\b(?:{LISTS}) ?:|^#?special qualities", line) or (
            could_be and (re.search(THREAT, line) or is_prose(line))
        ):
            break
        if not (":" in line or is_prose(line)):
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
    if _is_subtitle(first) or (re.search(_CLASS, first) and not is_prose(first)):
        for key, pattern in (("level", _LEVEL), ("class", _CLASS), ("race", _RACE)):
            if found := re.search(pattern, first):
                record.cells.append((key, found[1] or found[2] if key == "level" else found[0].title()))
                first = first.replace(found[0], "")
        subtitle = f"{first.strip(' ,#')}\n{rest}"
    read_paragraphs(record, subtitle)


def _read(record: Record, text: str, block: _Block, tail: str) -> None:
    abilities = block_figures.abilities(block.abilities)
    figures, others = block_figures.figures(block.figures)
    record.cells += abilities + figures
    record.unplaced += others

    def bonus(ability: str, focus: str) -> int:
        score, _, own = next(cell for key, cell in abilities if key.startswith(ability.lower())).partition(" ")
        owned = {names.plain(name): improved for name, improved in book_cells.focuses_in(own)}
        improved = owned.get(names.plain(focus))
        return int(score[:9]) + (0 if improved is None else IMPROVED_FOCUS if improved else FOCUS)

    first, second = block.parts
    read_paragraphs(record, text[first[-1].end : second[0].start], bonus)
    read_paragraphs(record, tail, bonus)
