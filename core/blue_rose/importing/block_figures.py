"""Pairing a stat block's numbers with its abilities and figures. Numbers that fit in no one way are refused."""

import re

from msgspec import Struct

from ....projections.blue_rose.character import ABILITIES
from ...errors import Refusal
from ...prose import counted, listed
from ...rules.importer import Cells
from .block_tokens import KNOWN_FOCUS, MOVEMENT, Token, count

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
        if token.kind in ("aside", "loose") and cells:
            cells[-1].aside += f" ({text[1:-1]})" if text[0] in "([" else f" ({text})"
        elif join_dashes and text.isdecimal() and cells and cells[-1].text == "-":
            cells[-1].text += text
        elif token.kind not in ("aside", "loose", "heading"):
            cells.append(_Cell(token.kind in ("number", "dash"), text.lower()))
    return cells


def _without_bullets(tokens: list[Token], names: int) -> list[Token]:
    """A dash for every name is a list's bullet, or stands between the name and its number."""
    bullets = count(tokens, "dash") >= names - 1 and count(tokens, "number") >= names
    return [token for token in tokens if not (bullets and token.kind == "dash")]


def _paired(cells: list[_Cell]) -> list[tuple[str, str]] | None:
    """Each name with its number, if they stand in rows: so many names (A) and their numbers (1), or the reverse."""
    names, numbers = [each for each in cells if not each.is_number], [each for each in cells if each.is_number]
    order = "".join("1" if each.is_number else "A" for each in cells)
    rows = re.findall("A++1*+" if order.startswith("A") else "1++A*+", order)
    if any(2 * row.count("A") != len(row) for row in rows) or len(set(rows[:-1])) > 1:
        return None
    return [(name.text, number.text + number.aside + name.aside) for name, number in zip(names, numbers, strict=True)]


def _ability(word: str) -> str:
    return next((name for name in ABILITIES if name[:3] == word[:3]), word)


def abilities(tokens: list[Token]) -> Cells:
    cells = _cells(_without_bullets(tokens, count(tokens, "ability")), join_dashes=True)
    if count(tokens, "number") == count(tokens, "ability"):  # a dash then stands for no focus
        cells = [each for each in cells if each.text != "-"]
    named = [_ability(each.text) for each in cells if not each.is_number]
    if odd := [name.capitalize() for name in named if name not in ABILITIES]:
        raise Refusal(f"Blue Rose has no ability called {odd[0][:40]}.", "Convert the block, or type it with `add`.")
    loose = [token.text for token in tokens if token.kind == "loose"]
    if loose and not any(re.match(KNOWN_FOCUS, words) for words in loose):
        raise Refusal(
            f"'{loose[0][:40]}' interrupts its abilities.", "Put a focus in brackets, and delete other words."
        )
    if missing := [name.capitalize() for name in ABILITIES if name not in named]:
        raise Refusal(f"Its abilities lack {listed(missing)}, or other words interrupt them.", MEND)
    if len(named) > len(ABILITIES):
        twice = next(name for name in ABILITIES if named.count(name) > 1)
        raise Refusal(f"It gives {twice.capitalize()} twice.", MEND)
    pairs = _paired(cells)
    if pairs is None:
        scores = counted(len(cells) - len(named), "score")
        raise Refusal(f"Its {scores} cannot be paired with its nine abilities.", "Put each score beside its ability.")
    for name, score in pairs:
        if score.partition(" ")[0] == "-":
            raise Refusal(f"Its {name.capitalize()} is a dash.", "Put a number there.")
    return [(_ability(name), score) for name, score in pairs]


def _figure(label: Token) -> str:
    word = " ".join(label.text.lower().split())
    if label.kind == "other":
        return word
    if "penalty" in word or word == "ap":
        return "armor_penalty"
    return next(key for key in _FIGURES if key[0] == word[0])


def figures(tokens: list[Token]) -> tuple[Cells, Cells]:
    """Speed, Health, Defense, Armor Rating and perhaps Armor Penalty; and any other figures among them."""
    labels = [_figure(token) for token in tokens if token.kind in ("label", "other")]
    if missing := [name for key, name in _FIGURES.items() if key not in labels]:
        raise Refusal(f"It has no {listed(missing, 'or')}.", MEND)
    tokens = _without_bullets(tokens, len(labels))
    pairs = _paired(_cells(tokens, False)) or _paired(_cells(tokens, True))
    if pairs is None or len(set(labels)) < len(labels):
        headings = listed(_FIGURES.get(label, label.replace("_", " ").title()) for label in labels)
        numbers = counted(count(tokens, "number"), "number")
        hint = "Give one number for each, in that order, with no other words among them."
        raise Refusal(f"Its {numbers} cannot be placed under {headings}.", hint)
    cells: Cells = []
    others: Cells = []
    for key, (_, figure) in zip(labels, pairs, strict=True):
        number, space, aside = figure.partition(" ")
        if key != "speed" and re.search(rf"(?i){MOVEMENT}:? ?\d", aside):
            raise Refusal("Its other movement is mixed up with its figures.", "Write it like: 6 (Flying 12)")
        if number == "-" and key in ("health", "defense"):
            raise Refusal(f"Its {_FIGURES[key]} is a dash.", "Put a number there.")
        if key in _FIGURES or key == "armor_penalty":
            cells.append((key, f"{'0' if number == '-' else number}{space}{aside}"))
        else:
            others.append((key.title(), figure))
    return cells, others
