"""The `[[links]]` and `%%comments%%` of a note's text."""

import re
from typing import NamedTuple

from . import names

_MARKUP = re.compile(
    r"(?P<code>^(?P<fence>```|~~~).*?(?:^(?P=fence)|\Z)|`[^`\n]+`)"
    r"|%%(?P<comment>.*?)(?:%%|\Z)"
    r"|(?P<embeds>!?)\[\[(?P<target>[^\[\]|#^\n]*?)(?P<heading>[#^][^\[\]|\n]*?)?(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]",
    re.DOTALL | re.MULTILINE,
)


class Link(NamedTuple):
    """The name that a link leads to. It is `hidden` if a reader could not tell that from the link's words."""

    target: str
    hidden: bool


def as_read(source: str, comments: bool = False) -> str:
    """A text with each link as its words, and without its comments unless they are asked for."""

    def read(found: re.Match[str]) -> str:
        if found["comment"] is not None:
            return f"%%{as_read(found['comment'])}%%" if comments else ""
        if found["code"] or found["embeds"]:
            return found["code"] or ""
        return (found["words"] or _target(found) or (found["heading"] or "").lstrip("#^")).strip()

    return _MARKUP.sub(read, source).strip() if has_markup(source) else source


def has_markup(source: str) -> bool:
    return "[[" in source or "%%" in source


def links_in(source: str) -> list[Link]:
    links: list[Link] = []
    for found in _MARKUP.finditer(source) if has_markup(source) else ():
        if found["comment"]:
            links += (Link(each.target, True) for each in links_in(found["comment"]))
        elif found["target"] and not found["embeds"] and (target := _target(found)):
            links.append(Link(target, names.words_of(found["words"] or target) != names.words_of(target)))
    return links


def _target(found: re.Match[str]) -> str:
    return found["target"].rpartition("/")[2].strip().removesuffix(".md")
