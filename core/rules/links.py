"""The `[[links]]` and `%%comments%%` of a note's text.

A callout such as `> [!secret]` counts as a comment, and so does a line that gives the file of a `[link][by reference]`.
Code holds neither. Where it is in doubt whether a stretch is code, its comments stay hidden.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from . import names

_OPENINGS = ("[[", "%%", "<!--", "](", "[!", "]:")
_MARKUP = (
    r"(?P<comment>%%|<!--)"
    r"|(?P<callout>^[ \t]*+(?:>[ \t]*+)++\[!(?i:secrets?|gm|dm|narrator|hidden|private)\b"
    r"(?:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|(?!\n[ \t]*\n).)*+)"
    r"|(?P<reference>^ {0,3}\[[^\[\]^%<\n]++\]:[ \t]*+(?!https?:)(?=\S*\.md\b)(?:(?!%%|<!--)\S)*+)"
    r"|(?<!\\)(?P<embeds>!?)(?:"
    r"\[\[(?!\[)(?P<wiki>(?:(?!\[\[|\]\]|%%|\n\s*\n).|%%[^%\[\n]*+%%)*+)\]\]"
    r"|\[(?P<words>(?:(?!%%|<!--)[^\[\]\n])*+)\]\((?!<?(?!obsidian:)\w+:)(?P<path><[^<>\n]*+>|(?:[^()\s]|\([^()\s]*+\))*+)"
    r'(?: "[^"\n]*+")?\))'
)
_MAY_HOLD_CODE = r"`|~~~|\t| {4}"
_NOTE_ENDING = r"\.(?i:md|markdown)$"
_BARE_NOTE = r"^(?=[A-Z]|.*[ /])[^.:]+$"  # a note's name without its ending, unlike the aside in `[15](hard)`
_ATTACHMENT = r"\.(?i:avif|base|bmp|canvas|flac|gif|jpe?g|m4a|mkv|mov|mp[34]|og[gv]|pdf|png|svg|wav|web[mp])$"


class Link(NamedTuple):
    """The name that a link leads to. It is `hidden` if a reader could not tell that from the link's words."""

    target: str
    hidden: bool


class Span(NamedTuple):
    """A stretch of a text, as it was written and as anyone may read it."""

    kind: Literal["text", "link", "comment"]
    source: str
    words: str
    links: tuple[Link, ...] = ()
    aside: str = ""  # a comment as the Narrator reads it


def has_markup(source: str) -> bool:
    return any(opening in source for opening in _OPENINGS)


def as_read(source: str, comments: bool = False) -> str:
    """A text with each link as its words, and without its comments unless they are asked for."""
    return words_of(spans(source), comments) if has_markup(source) else source


def links_in(source: str) -> list[Link]:
    return [link for span in spans(source) for link in span.links]


def words_of(stretch: Iterable[Span], comments: bool = False) -> str:
    """What a reader gets of some spans. No gap shows where one was left out."""
    read: list[str] = []
    gap, skipped = "", False  # the white space that has yet to be written, and whether a span was left out after it
    for span in stretch:
        words = (comments and span.aside) or span.words
        start = words[: len(words) - len(words.lstrip())]
        gap = max(gap, start, key=lambda each: (each.count("\n"), len(each))) if skipped else gap + start
        skipped = not words
        if words.strip():
            read += gap if read else "", words.strip()
            gap = words[len(words.rstrip()) :]
    return "".join(read)


@lru_cache(maxsize=8)
def spans(source: str) -> tuple[Span, ...]:
    found, done = list[Span](), 0
    for start, span in _marked(source) if has_markup(source) else ():
        found += Span("text", source[done:start], source[done:start]), span
        done = start + len(span.source)
    return tuple(each for each in (*found, Span("text", source[done:], source[done:])) if each.source)


def _marked(source: str) -> Iterator[tuple[int, Span]]:
    """Each link and comment, and where it starts."""
    markup, last_closing = re.compile(_MARKUP, re.DOTALL | re.MULTILINE), source.rfind("-->")
    ahead, at, in_step = [], 0, True
    if re.search(_MAY_HOLD_CODE, source):
        from .code_spans import code_in  # markdown-it is slow to import

        ahead = code_in(source)[::-1]
    while found := markup.search(source, at):
        start, at = found.span()
        while ahead and ahead[-1].end <= start:
            ahead.pop()
        code = ahead[-1] if ahead and ahead[-1].start <= start else None
        if code and code.sure and in_step:
            at = code.end
        elif opening := found["comment"]:
            closing = "%%" if opening == "%%" else "-->"
            if opening == closing or at <= last_closing:
                end = end if (end := source.find(closing, at)) >= 0 else len(source)
                inner, at = source[at:end], end + len(closing)
                hidden = tuple(Link(each.target, True) for each in links_in(inner))
                yield start, Span("comment", source[start:at], "", hidden, opening + as_read(inner, True) + closing)
                while ahead and ahead[-1].start < at:  # a fence that opens in a comment pairs the later ones wrongly
                    if ahead[-1].end > at:
                        in_step = in_step and ahead[-1].start <= start
                        break
                    ahead.pop()
        elif found["callout"] or found["reference"]:
            inner = found[0].replace("[!", "[") if found["callout"] else ""
            hidden = tuple(Link(each.target, True) for each in links_in(inner))
            yield start, Span("comment", found[0], "", hidden, f"%%{as_read(inner, True) or found[0]}%%")
        else:
            link = _link(found)
            yield start, link._replace(links=()) if code and in_step else link


def _link(found: re.Match[str]) -> Span:
    """A link of either kind. What is embedded has no words, and an attachment is no subject."""
    if found["wiki"] is None:
        from urllib.parse import unquote

        path, words = unquote(found["path"].strip("<>")), found["words"]
        file = path.partition("#")[0]
        if not re.search(f"{_NOTE_ENDING}|{_BARE_NOTE}", file):
            if not re.search(f"{_ATTACHMENT}|^obsidian:", file):
                return Span("text", found[0], found[0])
            path = ""
    else:
        path, _, words = re.sub(r"%%.*?%%", "", found["wiki"]).partition("|")
    path, heading = (*re.split(r"[#^]+", path.removesuffix("\\"), maxsplit=1), "")[:2]
    target = " ".join(re.sub(_NOTE_ENDING, "", path.rpartition("/")[2].strip()).split())
    words = "" if found["embeds"] else words.strip() or target or heading.strip()
    if not target or re.search(_ATTACHMENT, target):
        return Span("link", found[0], words)
    return Span("link", found[0], words, (Link(target, names.plain(words) != names.plain(target)),))
