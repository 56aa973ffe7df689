"""Pairing a stat block's numbers with its abilities and figures. Numbers that fit in no one way are refused."""

import re

from msgspec import Struct

from ....projections.blue_rose.character import ABILITIES
from ...errors import Refusal
from ...prose import counted, listed
from ...rules.importer import Cells
from .block_tokens import MOVEMENT, Token, count

_FIGURES = {"speed": "Speed", "health": "Health", "defense": "Defense", "armor": "Armor Rating"}
MEND = "Mend the text, and add it again."


class _Cell(Struct):
    """A name or a number, with the brackets that follow it."""

    is_number: bool
    text: str
    aside: str = ""


def _cells(tokens: list[Token], join_dashes: bool) -> list[_Cell]:
    cells: list[_Cell] = []
    for token in tokens:
        text = " ".join(token.text.split())
        if token.kind == "aside" and cells:
            cells[-1].aside += f" ({text[1:-1]})" if text[0] in "([" else f" ({text})"
        elif join_dashes and text.isdecimal() and cells and cells[-1].text == "-":
            cells[-1].text += text
        elif token.kind not in ("aside", "heading"):
            cells.append(_Cell(token.kind in ("number", "dash"), text.lower()))
    return cells


def _without_bullets(tokens: list[Token], names: int) -> list[Token]:
    """A dash for every name is a list's bullet, or stands between the name and its number."""
    bullets = count(tokens, "dash") >= names - 1 and count(tokens, "number") >= names
    return [token for token in tokens if not (bullets and token.kind == "dash")]


def _paired(cells: list[_Cell], pattern: str) -> list[tuple[str, str]] | None:
    """Each name with its number, if the order of names (A) and numbers (1) fits the pattern."""
    names, numbers = [each for each in cells if not each.is_number], [each for each in cells if each.is_number]
    order = "".join("1" if each.is_number else "A" for each in cells)
    if len(names) != len(numbers) or not re.fullmatch(pattern, order):
        return None
    return [(name.text, number.text + number.aside + name.aside) for name, number in zip(names, numbers, strict=True)]


def abilities(tokens: list[Token]) -> Cells:
    cells = _cells(_without_bullets(tokens, count(tokens, "ability")), join_dashes=True)
    named = [each.text.removesuffix("s") for each in cells if not each.is_number]
    if odd := [name.capitalize() for name in named if name not in ABILITIES]:
        raise Refusal(f"Blue Rose has no ability called {odd[0][:40]}.", "Convert the block, or type it with `add`.")
    if missing := [name.capitalize() for name in ABILITIES if name not in named]:
        raise Refusal(f"Its abilities lack {listed(missing)}, or other words interrupt them.", MEND)
    if len(named) > len(ABILITIES):
        twice = next(name for name in ABILITIES if named.count(name) > 1)
        raise Refusal(f"It gives {twice.capitalize()} twice.", MEND)
    pairs = _paired(cells, r"(?:1A)++|(?:A1)++|A++1++|1++A++")
    if pairs is None:
        scores = counted(len(cells) - len(named), "score")
        raise Refusal(f"Its {scores} cannot be paired with its nine abilities.", "Put each score beside its ability.")
    for name, score in pairs:
        if score.partition(" ")[0] == "-":
            raise Refusal(f"Its {name.capitalize()} is a dash.", "Put a number there.")
    return [(name.removesuffix("s"), score) for name, score in pairs]


def _figure(label: str) -> str:
    if "penalty" in label or label == "ap":
        return "armor_penalty"
    return next(key for key in _FIGURES if key[:2] == label[:2])


def figures(tokens: list[Token]) -> Cells:
    """Speed, Health, Defense, Armor Rating and perhaps Armor Penalty."""
    labels = [_figure(token.text.lower()) for token in tokens if token.kind == "label"]
    if missing := [name for key, name in _FIGURES.items() if key not in labels]:
        raise Refusal(f"It has no {listed(missing, 'or')}.", MEND)
    tokens, pattern = _without_bullets(tokens, len(labels)), r"(?:A1)++|A++1++"
    pairs = _paired(_cells(tokens, False), pattern) or _paired(_cells(tokens, True), pattern)
    if pairs is None or len(set(labels)) < len(labels):
        headings = listed(_FIGURES.get(label, "Armor Penalty") for label in labels)
        numbers = counted(count(tokens, "number"), "number")
        raise Refusal(f"Its {numbers} cannot be placed under {headings}.", "Give one number for each, in that order.")
    cells = []
    for key, (_, figure) in zip(labels, pairs, strict=True):
        number, space, aside = figure.partition(" ")
        if key != "speed" and re.search(rf"(?i){MOVEMENT}:? ?\d", aside):
            raise Refusal("Its other movement is mixed up with its figures.", "Write it like: 6 (Flying 12)")
        if number == "-" and key in ("health", "defense"):
            raise Refusal(f"Its {_FIGURES[key]} is a dash.", "Put a number there.")
        cells.append((key, f"{'0' if number == '-' else number}{space}{aside}"))
    return cells
