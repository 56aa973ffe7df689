"""Markdown for a chat: users' text made inert, and a long text cut into messages."""

import re
from collections.abc import Iterator, Sequence

_INLINE = re.compile(r"[\\`*_\[\]<>#|~&@]")  # what could start a link, an image, a tag, a mention or emphasis
_BLOCK_START = re.compile(r"^(\d*(?=[-+=])(?<!\d)|\d+(?=[.)](?:\s|$)))")
# Discord finds a mention before it reads any backslash, so a zero-width space has to break it.
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d{15})")
_URL = re.compile(r"https?://[^\s<>\"`]+", re.IGNORECASE)
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>|\\.", re.IGNORECASE)
# Where a text may be cut, best first: before a heading, and between paragraphs, lines, sentences and words.
_BREAKS = (r"(\n\n)(?=#)", r"(\n\n)", r"(\n)", r"(?<=[.!?…])( )", r"( )")


def plain(text: str) -> str:
    """A text on one line, which can neither format nor mention. Its addresses stay links."""
    text, done = " ".join(text.split()), 0
    pieces: list[str] = []
    for start, url in addresses(text):
        pieces += (_escaped(text[done:start]), f"<{_MENTION.sub('%40', url)}>")
        done = start + len(url)
    return _at_line_start("".join((*pieces, _escaped(text[done:]))))


def paragraphs(text: str, indent: str = "") -> str:
    """As `plain`, with its lines and paragraphs kept. In a list, the later lines need an `indent`."""
    blocks = (filter(None, map(plain, block.splitlines())) for block in re.split(r"\n\s*\n", text.strip()))
    return f"\n\n{indent}".join(f"\n{indent}".join(lines) for lines in blocks)


def addresses(text: str) -> Iterator[tuple[int, str]]:
    """Each web address in a text and where it starts, without the punctuation of the sentence round it."""
    for found in _URL.finditer(text):
        url, end = found[0], len(found[0])
        unopened = {close: url.count(close) - url.count(open) for open, close in ("()", "[]")}
        while (last := url[end - 1]) in ".,;:!?'*|’”…" or unopened.get(last, 0) > 0:
            if last in unopened:
                unopened[last] -= 1
            end -= 1
        yield found.start(), url[:end]


def _escaped(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", _MENTION.sub("@\u200b", text))


def _at_line_start(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\", text)


def length(text: str) -> int:
    """The length in UTF-16 units, which is the most that any chat counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(markdown: str, limit: int) -> list[str]:
    """Messages of at most `limit` characters, cut at the largest breaks that allow it."""
    return _packed(list(_pieces("", markdown, limit, _BREAKS)), limit)


def _pieces(gap: str, text: str, limit: int, breaks: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The pieces of a text that each fit a message, with the space before each."""
    if length(_opening(gap, text)) <= limit:
        yield gap, text
    elif breaks:
        parts = [gap, *re.split(breaks[0], text)]
        for before, part in zip(parts[::2], parts[1::2], strict=True):
            yield from _pieces(before, part, limit, breaks[1:])
    else:
        # A link that has to be cut is no link any more, so it is escaped like any other word.
        word = _AUTOLINK.sub(lambda found: _escaped(found[1]) if found[1] else found[0], text)
        for index, letter in enumerate(re.findall(r"\\?.", word)):
            yield "" if index else gap, letter


def _opening(gap: str, text: str) -> str:
    """A piece as the start of a message. One from the middle of a line must not become a list there."""
    return text if "\n" in gap else _at_line_start(text)


def _packed(pieces: list[tuple[str, str]], limit: int) -> list[str]:
    messages: list[tuple[str, str]] = []
    for index, (gap, text) in enumerate(pieces):
        needed = gap + text
        if text.startswith("#") and "\n" not in text:  # a heading stays with what follows it
            needed += "".join(map("".join, pieces[index + 1 : index + 2]))
        if messages and length(_opening(messages[-1][0], messages[-1][1] + needed)) <= limit:
            messages[-1] = messages[-1][0], messages[-1][1] + gap + text
        else:
            messages.append((gap, text))
    return [_opening(gap, text) for gap, text in messages]
