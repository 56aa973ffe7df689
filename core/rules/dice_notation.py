"""Dice notation: `[N]dM`, `d%` and `d66`, dice kept or dropped, whole numbers, names, `[label]`s and arithmetic."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import MOST, MOST_DICE, Faces
from ..errors import Refusal

MOST_TERMS = 100
MOST_BRACKETS = 10  # one inside another
MOST_PRODUCT = MOST * MOST_DICE
MINUS = str.maketrans("−–×÷", "--*/")

_SIGN = r"\s*+(\+\s*+-|[+-]\s++[+-]|[+-])"  # two signs as in `1d6 + -1`, but never `--`
_TIMES = r"\s*+([*/]|x(?=\s*+[\d(]))"
_DICE = r"(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%)(?:(?P<keep>k[hl]?|d[hl]?)(?P<kept>\d{0,9}))?"
_TERM = rf"\s*+(?:{_DICE}|(?P<number>\d{{1,9}})|(?P<name>[a-z]++))(?:\s*+\[(?P<label>[^\]]*)\])?"
_NOTATION = r"[\d+*/)\[%=-]|[(.]\s*+d?\d|d[\d%]|(?:k[hl]?|d[hl]?)\d*+(?:\s|$)|x\s*+\d"


class Term(Struct, frozen=True):
    """Some dice, a whole number or a name. A number has no sides, and its value in `count`."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0  # the highest so many; if negative, the lowest
    label: str = ""
    name: str = ""  # of a value that the game supplies, in lower case
    paired: bool = False  # d66: each two of its d6 are tens and units

    def split(self, faces: Faces) -> tuple[Faces, Faces]:
        """The results kept and those dropped, each in the order rolled."""
        if self.paired:
            faces = tuple(10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True))
        if not self.keep:
            return faces, ()
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        kept, dropped = sorted(ranked[: abs(self.keep)]), sorted(ranked[abs(self.keep) :])
        return tuple(faces[i] for i in kept), tuple(faces[i] for i in dropped)

    def unpaired(self) -> "Term":
        """A d66 as format 1 rolled it: one die of 66 sides."""
        return replace(self, count=self.count // 2, sides=66, paired=False) if self.paired else self


class Chain(Struct, frozen=True):
    """A sum or a product: each part with the operator before it, from left to right."""

    parts: tuple[tuple[str, "Chain | Term"], ...]
    bracketed: bool = False


class Expression(Struct, frozen=True):
    """Notation that has been read. Without a `formula`, it is the sum of its terms."""

    terms: tuple[Term, ...]
    formula: Chain | None = None
    paired: bool = False  # one of its terms is


def parse(expression: str, named: bool = False) -> tuple[Term, ...]:
    """An expression's terms, from left to right. Only if it is `named` may it hold names, as `2d6+wil` does."""
    return read(expression, named).terms


@lru_cache(maxsize=1024)
def read(expression: str, named: bool = False) -> Expression:
    if expression.isascii() and expression.isdigit() and len(expression) < len(str(MOST)):
        return Expression((Term(1, int(expression)),))
    reader = _Reader(expression, named)
    chain = reader.sum(1, 0)
    if expression[reader.at :].strip():
        reader.refuse()
    terms = tuple(reader.terms)
    if reader.multiplies and not any(term.name for term in terms):
        _bounds(chain)
    return Expression(terms, chain if reader.multiplies else None, any(term.paired for term in terms))


def with_reason(typed: str) -> tuple[str, str]:
    """Split `3d6 keeper of the keys` into its dice and the words after them."""
    reader = _Reader(typed, False)
    reader.sum(1, 0)
    rest = reader.text[reader.at :]
    if not rest.strip():
        return typed, ""
    if not rest[0].isspace() or re.match(_NOTATION, rest.lstrip(), re.IGNORECASE):
        reader.refuse()
    return typed[: reader.at], typed[reader.at :].strip()


def worked(node: Chain | Term, values: Iterator[int]) -> tuple[int, str]:
    """A formula's total and its working, such as `(8+1)/2`, given what each term came to before its sign."""
    if isinstance(node, Term):
        value = next(values)
        return value, f"({value})" if value < 0 else str(value)
    total, working = 0, ""
    for operator, part in node.parts:
        value, text = worked(part, values)
        total = _apply(total, operator, value)
        working += text if operator == "+" and not working else operator.replace("*", "×") + text
    return total, f"({working})" if node.bracketed else working


def _apply(left: int, operator: str, right: int) -> int:
    if operator in "+-":
        return left + right if operator == "+" else left - right
    if operator == "/" and not right:
        raise Refusal("That could divide by zero.", "Divide by a number from 1 up.")
    result = left * right if operator == "*" else left // right
    if abs(result) > MOST_PRODUCT:
        raise Refusal("That could come to too much.", f"The limit of a product is {MOST_PRODUCT:,}.")
    return result


def _bounds(node: Chain | Term) -> tuple[int, int]:
    """The least and the most that a formula can come to. One that some faces would break is refused unrolled."""
    if isinstance(node, Term):
        if not node.sides:
            return node.count, node.count
        return sum(node.split((1,) * node.count)[0]), sum(node.split((node.sides,) * node.count)[0])
    ends = (0, 0)
    for operator, part in node.parts:
        least, most = _bounds(part)
        rights = (least, most, 0) if least < 0 < most else (least, most)
        results = [_apply(left, operator, right) for left in ends for right in rights]
        ends = min(results), max(results)
    return ends


class _Reader:
    """A recursive-descent reader. It stops before the first thing that does not continue the expression."""

    def __init__(self, typed: str, named: bool) -> None:
        self.text, self.named = typed.translate(MINUS), named
        self.at = self.dice = 0
        self.terms: list[Term] = []
        self.multiplies = False

    def refuse(self) -> NoReturn:
        rest = self.text[self.at :].strip()
        where = f" from '{rest[:20]}' on" if self.at and rest else ""
        hint = "Write it like 8, 3d6+2, 4d6k3, (2d6+1)/2 or 1d8[fire]."
        raise Refusal(f"Cannot read '{self.text[:60]}' as dice{where}.", hint)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sum(self, sign: int, depth: int) -> Chain:
        """`sign` is that of the bracket around it, so that each term knows whether it adds or takes away."""
        parts: list[tuple[str, Chain | Term]] = []
        while (found := self.take(_SIGN)) or not parts:
            signs = found[1] if found else ""
            if len(signs) > 1 and not parts:
                self.refuse()
            minus = signs.count("-") == 1
            parts.append(("-" if minus else "+", self.product(-sign if minus else sign, depth)))
        return Chain(tuple(parts), depth > 0)

    def product(self, sign: int, depth: int) -> Chain:
        parts = [("+", self.factor(sign, depth))]
        while found := self.take(_TIMES):
            self.multiplies = True
            parts.append(("/" if found[1] == "/" else "*", self.factor(sign, depth)))
        return Chain(tuple(parts))

    def factor(self, sign: int, depth: int) -> Chain | Term:
        if "(" in self.text and self.take(r"\s*+\("):
            if depth == MOST_BRACKETS:
                raise Refusal(f"Brackets go at most {MOST_BRACKETS} deep.", "Leave some out.")
            inner = self.sum(sign, depth + 1)
            if not self.take(r"\s*+\)"):
                self.refuse()
            return inner
        start, found = self.at, self.take(_TERM)
        if not found or (found["name"] and not self.named):
            self.at = start
            self.refuse()
        term = _term(found, sign)
        self.terms.append(term)
        self.dice += term.unpaired().count if term.sides else 0
        if len(self.terms) > MOST_TERMS or self.dice > MOST_DICE:
            raise Refusal(f"One roll takes at most {MOST_DICE:,} dice in {MOST_TERMS} terms.", "Split it into several.")
        return term


def _term(found: re.Match[str], sign: int) -> Term:
    label = found["label"] or ""
    if found["name"]:
        return Term(sign, 0, label=label, name=found["name"].lower())
    size = 100 if found["sides"] == "%" else int(found["number"] or found["sides"])
    if size > MOST:
        raise Refusal(f"'{found[0].strip()[:60]}' is too large.", f"The limit is {MOST:,}.")
    if found["number"]:
        return Term(sign, size, label=label)
    count = int(found["count"] or 1)
    if not count or not size:
        raise Refusal(f"There is nothing to roll in '{found[0].strip()[:60]}'.", "Try 1d6 or 3d6+2.")
    keep = _keep(found["keep"].lower(), int(found["kept"] or 1), count) if found["keep"] else 0
    if size == 66:
        return Term(sign, 2 * count, 6, keep, label, paired=True)
    return Term(sign, count, size, keep, label)


def _keep(how: str, some: int, count: int) -> int:
    if how.startswith("k"):
        if not 1 <= some <= count:
            raise Refusal(f"Cannot keep {some} of {count} dice.", f"Keep between 1 and {count}.")
        return -some if how == "kl" else some
    if not 1 <= some < count:
        raise Refusal(f"Cannot drop {some} of {count} dice.", "Drop at least one and keep at least one, like 4d6d1.")
    return some - count if how == "dh" else count - some
