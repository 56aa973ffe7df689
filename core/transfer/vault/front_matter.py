"""The front matter of a Markdown text, of which Rosebook takes only the aliases, and whether it is secret."""

import re
from typing import NamedTuple

import yaml

from ....events.base import LONGEST_NAME
from ...rules.sheet_keys import MOST_ITEMS

LONGEST = 20_000  # characters
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_KEY = re.compile(r"\s*[\w-]+[ \t]*[:=]")
_SECRET = ("secret", "private", "gm-only")


class Parted(NamedTuple):
    """A text without its front matter, and the aliases in that. Front matter with a `fault` gives none."""

    body: str
    aliases: tuple[str, ...] = ()
    fault: str = ""
    other_keys: tuple[str, ...] = ()  # that have a value
    secret: bool = False


def parted(text: str) -> Parted:
    """Front matter that is never closed is taken to end at a blank line, since it may hold a disguise."""
    if not (opening := _OPENING.match(text)):
        return Parted(text)
    rest = text[opening.end() :]
    closing = re.search(rf"(?m)^(?:{re.escape(opening[1])}|\.\.\.)[ \t]*$", rest)
    if not closing:
        body = re.split(r"\n[ \t]*\n|\Z", rest.lstrip(), maxsplit=1)[1]
        return Parted(body, fault="is never closed") if _KEY.match(rest) else Parted(text)
    front, body = rest[: closing.start()], rest[closing.end() :]
    if len(front) > LONGEST:
        return Parted(body, fault=f"is longer than {LONGEST:,} characters")
    try:
        root = yaml.compose(front, yaml.SafeLoader)  # nodes alone: no tag is run, and no alias is expanded
    except (yaml.YAMLError, RecursionError, ValueError):
        return Parted(body, fault="is not valid YAML")
    if root is None:
        return Parted(body)
    if not isinstance(root, yaml.MappingNode):
        return Parted(body, fault="has no keys")
    given = next((value for key, value in root.value if _is_aliases(key.value)), None)
    aliases = _texts(given) if given else ()
    others = {key.value: value.value for key, value in root.value if isinstance(key.value, str) and value.value}
    secret = any(key.lower() in _SECRET and value in ("true", "True", "yes") for key, value in others.items())
    if aliases is None:
        return Parted(body, fault=f"has aliases that are not a list of up to {MOST_ITEMS} names", secret=secret)
    return Parted(body, aliases, "", tuple(key for key in others if not _is_aliases(key)), secret)


def _is_aliases(key: object) -> bool:
    return isinstance(key, str) and key.lower() in ("aliases", "alias")


def _texts(node: yaml.Node) -> tuple[str, ...] | None:
    """One text or a list of them, each as it is written: `no` and `007` are names."""
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(items) > MOST_ITEMS or any(
        not isinstance(each.value, str) or len(each.value) > LONGEST_NAME for each in items
    ):
        return None
    return tuple(each.value for each in items if not each.tag.endswith(":null"))
