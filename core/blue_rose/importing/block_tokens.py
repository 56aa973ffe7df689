"""The tokens of a pasted stat block, and the runs of them that hold its abilities and figures."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from ....projections.blue_rose.character import ABILITIES

Kind = Literal["heading", "ability", "label", "number", "dash", "aside", "word"]

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe58\ufe63\uff0d", "-"))
ABILITY = "|".join(ABILITIES)
BRACKET = r"[(\[](?:[^()\[\]]|\([^()]{0,80}+\)){0,400}+[)\]]"
MOVEMENT = r"(?:fly|flying|flight|swim|swimming|climb|climbing|burrow|burrowing|glide|gliding)"
FEWEST_ABILITIES, FEWEST_LABELS = 5, 3  # prose seldom names so many in a row

_HEADINGS = (
    "Abilities", "Speed", "Health", "Defense", "Defence", "Armor", "Armour", "Rating", "Penalty", "Weapon", "Attack",
    "Damage", "Special", "Qualities", "Favored", "Favoured", "Talents", "Arcana", "Equipment", "Languages", "Threat",
    *(ability.capitalize() for ability in ABILITIES),
)  # fmt: skip
_RUN_TOGETHER = f"(?<=[a-z0-9])(?={'|'.join(_HEADINGS)})|(?<=[A-Za-z0-9])(?={'|'.join(_HEADINGS).upper()})"
_TOKEN = rf"""(?ix)
    (?P<heading>abilities(?:\s*+(?:\(\s*+focuses\s*+\)|(?:and|&)\s++focuses))?(?![a-z]))
  | (?P<ability>(?:{ABILITY}|communications|cunning|magic)(?![a-z]))
  | (?P<label>(?:speed|health|defen[cs]e|(?:armou?r\s*+)?penalty|armou?r(?:\s*+rating)?|ar|ap)(?![a-z]))
  | (?P<aside>{BRACKET}|{MOVEMENT}:?\s*+\d++)
  | (?P<number>(?<!\d)[+-]?\d++(?!d\d|[.,]\d))
  | (?P<dash>-)
  | (?P<word>[^\W_][\w'’]*+)
"""


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


def cleaned(text: str) -> str:
    """Pasted text without its Markdown, ligatures and blank margins, and with run-together headings parted.

    A Markdown heading keeps one `#`, since it is the likeliest name."""
    text = re.sub("[\u00ad\u200b\u2060\ufeff]|\x1b\\[[0-9;]*+m", "", unicodedata.normalize("NFKC", text))
    text = re.sub(r"(?i)<br\s*+/?>|&nbsp;|[|•]", " ", text)
    lines = (line.lstrip("> \t") for line in re.sub(r"[*`\\]|(?<![^\W_])_++|_++(?![^\W_])", "", text).splitlines())
    kept = (" ".join(line.split()) for line in lines if not re.fullmatch(r"(?=.*?[-=]{2}|.*?:-|.*?-:)[-=:\s]++", line))
    return re.sub(_RUN_TOGETHER, "\n", re.sub(r"(?m)^#++ *+", "#", "\n".join(kept)))


def count(run: list[Token], kind: Kind) -> int:
    return sum(token.kind == kind for token in run)


def has_abilities(run: list[Token]) -> bool:
    if any(token.kind == "heading" and "(" in token.text for token in run):
        return True
    return count(run, "ability") >= FEWEST_ABILITIES and count(run, "number") > 0


def has_figures(run: list[Token]) -> bool:
    return count(run, "label") >= FEWEST_LABELS and count(run, "number") > 0


def runs(text: str) -> Iterator[list[Token]]:
    """The stretches between ordinary words that hold a block's abilities, its figures, or both."""
    run: list[Token] = []
    for found in re.finditer(_TOKEN, text.translate(DASHES) + " end"):
        token = Token(cast(Kind, found.lastgroup), found[0], found.start(), found.end())
        if token.kind in ("word", "heading"):
            if has_abilities(run) or has_figures(run):
                yield run
            run = []
        if token.kind != "word":
            run.append(token)
