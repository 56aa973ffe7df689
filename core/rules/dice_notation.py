"""Dice notation: `[N]dM`, `kh[N]`, `kl[N]`, `+`, `-`, whole numbers and `[label]`."""

import re
from functools import lru_cache

from msgspec import Struct

from ...events.base import MOST, MOST_DICE, Faces
from ..errors import Refusal

MOST_TERMS = 100
MINUS = str.maketrans("−–", "--")

_TERM = (
    r"\s*+(?P<sign>\+\s*+-|[+-]\s++[+-]|[+-])?\s*+"  # two signs as in `1d6 + -1`, but never `--`
    r"(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9})(?:(?P<keep>kh|kl)(?P<kept>\d{0,9}))?|(?P<number>\d{1,9}))"
    r"\s*+(?:\[(?P<label>[^\]]*)\]\s*+)?"
)


class Term(Struct, frozen=True):
    """One term of an expression. A whole number has no sides, and its value in `count`."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0  # the highest so many; if negative, the lowest
    label: str = ""

    def split(self, faces: Faces) -> tuple[Faces, Faces]:
        """The faces kept and those dropped, each in the order rolled."""
        if not self.keep:
            return faces, ()
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        kept, dropped = sorted(ranked[: abs(self.keep)]), sorted(ranked[abs(self.keep) :])
        return tuple(faces[i] for i in kept), tuple(faces[i] for i in dropped)


@lru_cache(maxsize=1024)
def parse(expression: str) -> tuple[Term, ...]:
    if expression.isascii() and expression.isdigit() and len(expression) < len(str(MOST)):
        return (Term(1, int(expression)),)
    text, at, terms = expression.translate(MINUS), 0, list[Term]()
    while at < len(text) or not terms:
        found = re.compile(_TERM, re.IGNORECASE | re.ASCII).match(text, at)
        if not found or (not found["sign"] if terms else len(found["sign"] or "") > 1):
            where = f" from '{text[at : at + 20]}' on" if at else ""
            raise Refusal(f"Cannot read '{text[:60]}' as dice{where}.", "Write it like 8, 3d6+2, 2d20kh or 1d8[fire].")
        terms.append(_term(found))
        at = found.end()
        if len(terms) > MOST_TERMS or sum(term.count for term in terms if term.sides) > MOST_DICE:
            raise Refusal(f"One roll takes at most {MOST_DICE:,} dice in {MOST_TERMS} terms.", "Split it into several.")
    return tuple(terms)


def _term(found: re.Match[str]) -> Term:
    sign, label = -1 if (found["sign"] or "").count("-") == 1 else 1, found["label"] or ""
    if int(found["number"] or found["sides"]) > MOST:
        raise Refusal(f"'{found[0].strip()[:60]}' is too large.", f"The limit is {MOST:,}.")
    if found["number"]:
        return Term(sign, int(found["number"]), label=label)
    count, sides = int(found["count"] or 1), int(found["sides"])
    if not count or not sides:
        raise Refusal(f"There is nothing to roll in '{found[0].strip()}'.", "Try 1d6 or 3d6+2.")
    if not found["keep"]:
        return Term(sign, count, sides, label=label)
    kept = int(found["kept"] or 1)
    if not 1 <= kept <= count:
        raise Refusal(f"Cannot keep {kept} of {count} dice.", f"Keep between 1 and {count}.")
    return Term(sign, count, sides, kept if found["keep"].lower() == "kh" else -kept, label)
