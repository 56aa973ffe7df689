"""Users' text as Markdown that stays text, and the links between a vault's pages."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import json

_ACTIVE = r"[`\[\]$%^]|&(?=#?\w+;)|^\("  # what could make a link, an image, code, a formula or a comment
_TYPED = re.compile(rf"{_ACTIVE}|[\\*|~]|=(?==)|#(?!\d+\b)|(?<![^\W_])_|_(?![^\W_])")
_FORMATTED = re.compile(rf"\\[\"-/:;=-@\[-`{{-~]|{_ACTIVE}|\\|~(?=~~)")  # what was escaped stays so
_BLOCK_START = re.compile(r"(?m)^[^\S\n]*(\d*(?=[-+=>])(?<!\d)|\d+(?=[.)](?:\s|$)))")
_UNPRINTABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_NOT_IN_YAML = re.compile(rf"[\[\]<%`$]|{_UNPRINTABLE.pattern}")
_WORD = re.compile(r"\w+")


def escaped(text: str, formatted: bool = False) -> str:
    """Text that does nothing. If it was `formatted` as Markdown, it keeps its emphasis, lists and tables."""
    active = _FORMATTED if formatted else _TYPED
    return active.sub(lambda found: f"\\{found[0][-1]}", _UNPRINTABLE.sub(" ", text)).replace("<", "&lt;")


def with_links(texts: Sequence[str], links: Sequence[str], formatted: bool = False) -> str:
    """Texts, escaped, with a link after each but the last. An exclamation mark before a link would embed its page."""
    *before, last = (escaped(text, formatted) for text in texts)
    before = [f"{text[:-1]}&#33;" if text.endswith("!") else text for text in before]
    return "".join((*map("".join, zip(before, links, strict=True)), last))


def inline(text: str) -> str:
    """A text on one line."""
    return escaped(" ".join(text.split()))


def paragraphs(markdown: str, indent: str = "") -> str:
    """Escaped text that keeps its lines and paragraphs, and in which no line starts a list or the like."""
    lines = _BLOCK_START.sub(r"\1\\", markdown.strip())
    if "\n" not in lines:
        return lines
    blocks = (map(str.strip, block.split("\n")) for block in re.split(r"\n\s*\n", lines))
    return f"\n\n{indent}".join(map(f"  \n{indent}".join, blocks))


def item(markdown: str) -> str:
    return f"- {paragraphs(markdown, '  ')}"


def section(heading: str, blocks: Iterable[str], between: str = "\n") -> list[str]:
    """A heading and what stands under it, or nothing if nothing does."""
    body = between.join(blocks)
    return [f"## {heading}", body] if body else []


def page(properties: Mapping[str, object], blocks: Iterable[str]) -> str:
    """A page's front matter and its blocks. Properties and blocks that are empty are left out."""
    front = "".join(f"{key}: {_yaml(value)}\n" for key, value in properties.items() if value)
    return f"---\n{front}---\n\n" + "\n\n".join(filter(None, blocks)) + "\n"


def _yaml(value: object) -> str:
    """JSON is YAML. What a tool might take for a link or a comment, even there, is spelled by its code."""
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    return _NOT_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.encode(value).decode())


def link(stem: str, words: str) -> str:
    """A link to a page. Words that a link cannot hold go before it."""
    words = " ".join(words.split())
    if words == stem:
        return f"[[{stem}]]"
    return f"[[{stem}|{words}]]" if escaped(words) == words else f"{escaped(words)} ([[{stem}]])"


class Linker:
    """A finder of some subjects' names in texts. `spellings` has the id for each name, and `stems` each id's page."""

    def __init__(self, spellings: Mapping[str, str], stems: Mapping[str, str]) -> None:
        self._spellings, self._stems = spellings, stems
        self._lengths: dict[str, set[int]] = {}  # of the names that start with a word
        for name in spellings:
            if first := _WORD.match(name):
                self._lengths.setdefault(first[0], set()).add(len(name))

    def linked(self, text: str) -> tuple[str, list[str]]:
        """A text, escaped, with a link where it first names each subject; and their ids."""
        texts, done, found = list[str](), 0, dict[str, str]()
        for start, name in self._names_in(text) if self._lengths else ():
            if (id := self._spellings[name]) not in found:
                texts.append(text[done:start])
                done, found[id] = start + len(name), link(self._stems[id], name)
        return with_links([*texts, text[done:]], list(found.values())), list(found)

    def _names_in(self, text: str) -> Iterator[tuple[int, str]]:
        done = 0
        for word in _WORD.finditer(text):
            if word[0] in self._lengths and (start := word.start()) >= done:
                for length in sorted(self._lengths[word[0]], reverse=True):
                    name = text[start : start + length]
                    if name in self._spellings and not _WORD.match(text[start + length : start + length + 1]):
                        yield start, name
                        done = start + length
                        break
