"""Splitting a typed line into words, for the prompt, scripts, demos and the browser.

It is like a shell's splitting, but forgives what people type: apostrophes, curly quotes, and the dash that a
word processor makes of `--`.
"""

import re

from ...core import Refusal
from ..framework import secret_flag

LONGEST_LINE = 100_000

# A single quote closes only at the end of a word: within one it is an apostrophe, and so it is with no partner.
# In a Windows path, a backslash escapes nothing. A folder's may stand just before the closing quote.
_WINDOWS_PATH = r"(?:[A-Za-z]:|\.\.?|~|\\(?!\\\\))\\"
_QUOTED = rf"""
    "(?P<quoted_path>{_WINDOWS_PATH}[^"]*+|[^"]*+(?<=[^\\]\\)(?="(?:\s*+$|\s++--?[a-z])))"
  | "(?P<double>(?:[^"\\]|\\.)*+)"
  | [“”„](?P<curly>[^“”„"]*+)[”“"]
  | '(?P<literal>[^']*+)'(?=[\s"]|$)
  | ['\u2018](?P<single>(?:[^'\u2018’]|(?<=\w)['’](?=\w))*+)['’](?!\w)
  | "(?P<half_curly>[^"“”]*+)”
"""
_UNQUOTED = rf"""(?P<open>["“„]) | (?P<path>{_WINDOWS_PATH}\S*+) | (?P<bare>(?:\\["'\\]|\\\s(?!-)|[^\s=])++=?|=)"""
_PIECE = re.compile(f"{_QUOTED} | {_UNQUOTED}", re.VERBOSE | re.DOTALL)
_ESCAPE = re.compile(r"""\\([\s"'\\])""")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SPACE = re.compile(r"\s*")
_PLAIN = re.compile(r"[\w ,.=+:()/-]*")
_DASHED = re.compile(r"^(?:[–—]-?|-[–—])(?=[a-z]{2})")
_PROGRAM = re.compile(r"\s*+(?:\$\s++)?(?:rosebook(?:\s++|$))?", re.IGNORECASE)
# The text of a note or a title runs up to its first option.
_PROSE = re.compile(
    r"(?:(?:amend|insert)\s++(?:--\S++\s++)*+\S++\s++)?(?:note|scene)\s++(?:--(?:secret|json)\s++)*+(?![-–—]+[a-z])",
    re.IGNORECASE,
)
_OPTION = re.compile(r"--[a-z]|-c$|[-–—]+(?:secret|why|overrule)\b", re.IGNORECASE)

Word = tuple[str, int, int]  # with where it starts and ends in its line


def split(line: str) -> list[str]:
    """The words of a line, without a leading `rosebook`. A blank line or a comment has none."""
    if len(line) > LONGEST_LINE:
        raise Refusal("That line is too long.", f"The limit is {LONGEST_LINE:,} characters.")
    if _UNDECODED.search(line):
        raise Refusal("That line is not UTF-8.", "Use `rosebook play FILE`, with --encoding for its code page.")
    line = line[_skip(_PROGRAM, line, 0) :].rstrip("\r\n")
    prose = _PROSE.match(line)
    if not prose and _PLAIN.fullmatch(line):
        return line.split()
    if line.startswith("#"):
        return []
    words, unclosed = _scan(line)
    if unclosed:
        raise Refusal(f"A quote is never closed: {line[words[-1][1] :][:40]}", 'End it with ".')
    if prose:
        words = _as_written(line, words, prose.end())
    comment = next((index for index, (_, start, end) in enumerate(words) if line[start:end] in ("#", "##")), None)
    texts = [text for text, _, _ in words]
    if comment is not None and secret_flag.take_flag(texts[comment:])[1]:
        return [*texts[:comment], secret_flag.FLAG]
    return texts[:comment]


def unfinished(line: str) -> tuple[list[str], str, int]:
    """A line that is still being typed: its finished words, the one in hand, and where that starts."""
    words, unclosed = _scan(line)
    last = words.pop() if words and (unclosed or words[-1][2] == len(line)) else ("", len(line), len(line))
    start = _skip(_PROGRAM, line, 0)
    return [text for text, at, _ in words if at >= start], last[0], last[1]


def _skip(pattern: re.Pattern[str], line: str, at: int) -> int:
    found = pattern.match(line, at)
    return found.end() if found else at


def _scan(line: str) -> tuple[list[Word], bool]:
    """A quote opens only at the start of a word, after =, or after another quote."""
    words: list[Word] = []
    at, commented = 0, False
    while (start := _skip(_SPACE, line, at)) < len(line):
        pieces, at = list[str](), start
        while (found := _PIECE.match(line, at)) and (kind := found.lastgroup):
            if kind == "open" and (at == start or line[at - 1] == "=") and not commented:
                return [*words, ("".join(pieces) + line[found.end() :], start, len(line))], True
            pieces.append(_unquoted(kind, found[kind], first=at == start))
            at = found.end()
            if kind != "bare" and _OPTION.match(line, at):  # the space after a closing quote was left out
                break
        words.append(("".join(pieces), start, at))
        commented = commented or line[start:at] == "#"
    return words, False


def _unquoted(kind: str, text: str, first: bool) -> str:
    if kind == "double":
        return re.sub(r'\\(["\\])', r"\1", text)
    if kind == "bare":
        return _ESCAPE.sub(r"\1", _DASHED.sub("--", text) if first else text)
    return text


def _as_written(line: str, words: list[Word], start: int) -> list[Word]:
    """Prose that is not one quoted word keeps its own quotes, dashes and # signs. A last `secret` stays a word."""
    before = [word for word in words if word[1] < start]
    rest = words[len(before) :]
    count = next((index for index, (_, at, end) in enumerate(rest) if _OPTION.match(line[at:end])), len(rest))
    if count and secret_flag.is_bare_flag(line[rest[count - 1][1] : rest[count - 1][2]]):
        count -= 1
    if count < 2 or (rest[1][0] == "#" and rest[0][0] != line[start : rest[0][2]]):
        return words
    end = rest[count - 1][2]
    return [*before, (line[start:end], start, end), *rest[count:]]
