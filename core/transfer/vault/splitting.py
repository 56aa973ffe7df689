"""Cutting a text that is too long for one note."""

import re
from collections.abc import Iterator

from ....events.base import LONGEST_TEXT
from ...rules.links import Span, spans

_ATOM = 2000  # characters that are never parted, at most


def parts_of(text: str) -> list[list[Span]]:
    """The spans of each note. The whole text is read first, so that no cut can open a comment or a link to view."""
    if len(text) <= LONGEST_TEXT:
        return [list(spans(text))]
    parts, part, length = list[list[Span]](), list[Span](), 0
    for atom in (atom for span in spans(text) for atom in _atoms(span)):
        if length + len(atom.source) > LONGEST_TEXT:
            cut = _best_cut(part)
            parts.append(part[:cut])
            part = part[cut:]
            length = sum(len(each.source) for each in part)
        part.append(atom)
        length += len(atom.source)
    return [*parts, part]


def _atoms(span: Span) -> Iterator[Span]:
    """A span as lines. A long comment becomes several."""
    if span.kind != "text" and len(span.source) <= _ATOM:
        yield span
    elif span.kind == "comment":
        for at, piece in enumerate(_lines(re.sub(r"%(?=%)", "% ", span.source.strip("%")))):
            yield Span("comment", f"%% {piece} %%" if "%" in piece else f"%%{piece}%%", "", () if at else span.links)
    else:
        yield from (Span("text", piece, piece) for piece in _lines(span.words))


def _lines(text: str) -> list[str]:
    """Each line with the blank ones after it. A long line is cut between words, if it has any."""
    return re.findall(rf"[^\n]{{0,{_ATOM}}}+(?:\n{{1,9}}|\Z)|[^\n]{{1,{_ATOM}}} |[^\n]{{1,{_ATOM}}}", text)[:-1]


def _best_cut(part: list[Span]) -> int:
    """After the last paragraph that ends in the later half of a note; failing that, the last line."""
    ends: dict[str, int] = {}
    left = LONGEST_TEXT // 2
    for at in range(len(part), 0, -1):
        for ending in ("\n\n", "\n"):
            if part[at - 1].source.endswith(ending):
                ends.setdefault(ending, at)
        if (left := left - len(part[at - 1].source)) < 0:
            break
    return ends.get("\n\n") or ends.get("\n") or len(part)
