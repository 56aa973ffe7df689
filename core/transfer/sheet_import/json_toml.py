"""Sheets in JSON and TOML: one character, a list of them, or tables under their names."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ...errors import Refusal
from ...rules.importer import Record
from ..text_files import located
from .records import Columns

DEEPEST = 8
# What a file may say of itself, beside its characters.
_ABOUT = ("title", "name", "campaign", "system", "game", "description", "version", "$schema")
# The keys of a table under one of these stand for themselves.
_GROUPS = ("abilities", "approaches", "attributes", "skills", "stats", "keys")
# What people write outside a text, and neither format allows: a sign, a no-break space, and in JSON a comment.
_TEXT = r"""(?P<text>"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+')"""
_SLIPS = rf"{_TEXT}|(?P<minus>[−–](?=\d))|\+(?=\d)|[^\S \t\r\n]"
_JSON_SLIPS = (rf"{_SLIPS}|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)", rf"{_TEXT}|,(?=\s*+[]}}])")
# tomllib's time grows with the square of a dotted key's length.
_DEEP_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){32}""", re.M
)


def records(parsed: Any, columns: Columns) -> Iterator[Record]:
    return _records(parsed or [], columns, [])


def from_json(text: str) -> Any:
    return _parsed(lambda text: json.loads(text, object_pairs_hook=_unique), text, "JSON", _JSON_SLIPS)


def from_toml(text: str) -> Any:
    if _DEEP_KEY.search(text):
        raise _too_deep()
    return _parsed(tomllib.loads, text, "TOML", (_SLIPS,))


def _parsed(parse: Callable[[str], Any], text: str, format: str, slips: tuple[str, ...]) -> Any:
    """The text's data, without the fence that a chat puts around it, and if need be with its slips mended."""
    text = re.sub(r"\A\s*+```\w*+|```\s*+\Z", "", text)
    try:
        with suppress(ValueError):
            return parse(text)
        for slip in slips:
            text = re.sub(slip, _mended, text)
        return parse(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal(f"It is not valid {format}: {error}.", "Check its quotes, commas and brackets there.") from None


def _mended(found: re.Match[str]) -> str:
    """What is dropped leaves blanks, so that a fault keeps its line and column."""
    return found["text"] or ("-" if found.lastgroup == "minus" else re.sub(r"[^\n]", " ", found[0]))


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Refusal(f"'{key[:40]}' is given twice in one object.", "Give each key once.")
        table[key] = value
    return table


def _too_deep() -> Refusal:
    return Refusal("It is nested too deeply.", f"The limit is {DEEPEST} levels.")


def _records(node: Any, columns: Columns, path: list[str]) -> Iterator[Record]:
    if len(path) >= DEEPEST:
        raise _too_deep()
    place = " ".join(path) or "the sheet"
    if isinstance(node, list):
        for index, item in enumerate(node, 1):
            yield from _records(item, columns, [*(path or [columns.noun]), f"#{index}"])
    elif not isinstance(node, dict):
        raise Refusal(f"{place}: '{str(node)[:40]}' is not a {columns.noun}.", "Give a table of keys, with a `name`.")
    elif _is_sheet(node, columns):
        try:
            cells = list(_cells(node, columns))
            named = any(columns.key(key) == "name" for key, _ in cells)
        except Refusal as refusal:
            raise located(place, refusal) from None
        heading = [("name", path[-1])] if path and not named and not path[-1].startswith("#") else []
        yield Record(place, heading + cells, path)
    else:
        for key, value in node.items():
            if isinstance(value, dict | list) or key.lower() not in _ABOUT:
                yield from _records(value, columns, [*path, key])


def _is_sheet(table: dict[str, Any], columns: Columns) -> bool:
    """Otherwise it holds sheets, and perhaps a title."""
    own = {key for key, value in table.items() if not _holds_tables(value) or _is_group(key, value, columns)}
    return len(own) == len(table) or any(key.lower() not in _ABOUT for key in own)


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value))


def _is_group(key: str, value: Any, columns: Columns) -> bool:
    """Only a character has tables of its own: an arcanum may well be called Heal."""
    return (
        columns.noun == "character"
        and isinstance(value, dict)
        and (key.lower() in _GROUPS or key.lower() in columns.keys)
    )


def _cells(table: dict[str, Any], columns: Columns) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict) and key.lower() in _GROUPS and not columns.knows(key):
            yield from ((inner, _text(inner, each)) for inner, each in value.items())
        elif isinstance(value, dict):
            yield key, ", ".join(f"{inner} {_scalar(inner, each)}" for inner, each in value.items())
        else:
            yield key, _text(key, value)


def _text(key: str, value: Any) -> str:
    return ", ".join(_scalar(key, item) for item in value) if isinstance(value, list) else _scalar(key, value)


def _scalar(key: str, value: Any) -> str:
    if isinstance(value, dict | list):
        raise Refusal(f"{key[:40]} is nested too deeply.", "Give a number, a text, or a list of texts.")
    return "" if value is None else str(value)
