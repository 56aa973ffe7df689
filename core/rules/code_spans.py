"""The stretches of a Markdown text that are code."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

_ADMONITION = "ad-"  # the start of the language of a fence that Obsidian shows as prose


class Code(NamedTuple):
    """A stretch of code. It is not `sure` if a slip could have made it: an indent, a stray backtick, an open fence."""

    start: int
    end: int
    sure: bool


@cache
def _block_parser() -> MarkdownIt:
    return MarkdownIt("zero").enable(["blockquote", "code", "fence", "heading", "hr", "list"]).disable("inline")


def code_in(source: str) -> list[Code]:
    """All code, in order."""
    line_starts = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", source)), len(source), len(source)]
    found: list[Code] = []
    for token in _block_parser().parse(f"{source}\n"):
        first, last = token.map or (0, 0)
        start, end = line_starts[first], line_starts[last]
        if token.type == "inline":
            found += _between_backticks(source, start, end)
        elif token.type in ("fence", "code_block"):
            closed = token.type == "fence" and last - first == token.content.count("\n") + 2
            found.append(Code(start, end, closed and not token.info.strip().startswith(_ADMONITION)))
    return found


def _between_backticks(source: str, start: int, end: int) -> Iterator[Code]:
    """The code within one block. markdown-it gives the places of blocks alone."""
    runs = [each.span() for each in re.compile("`+").finditer(source, start, end)]
    later: defaultdict[int, deque[int]] = defaultdict(deque)  # by its length, where each run to come ends
    for first, last in runs:
        later[last - first].append(last)
    done = start
    for first, last in runs:
        (alike := later[last - first]).popleft()
        if first >= done and alike and source[first - 1 : first] != "\\":
            done = alike[0]
            yield Code(first, done, "\n" not in source[first:done] and not source[first - 1 : first].isalnum())
