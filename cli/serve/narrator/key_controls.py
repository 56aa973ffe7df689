"""The controls for the keys of a sheet or a definition."""

from collections.abc import Mapping
from contextlib import suppress

from ....core import Refusal
from ....core.rules.sheet_keys import Key
from ....events.common import TEXTS
from ...prompt.tokenizer import split
from ..forms.catalog import game_forms, spoken
from ..forms.controls import Control, Widget
from ..forms.values import Filled, parts

_PROSE = ("description", "notes", "text")
_APART = ("name", "kind", "presence", "same_as", "like")  # a form that takes one of these has a control for it
_NOTES = {"summary": "one line, which players read", "aliases": "other names, with commas"}


def _reads(key: Key, text: str) -> object:
    with suppress(Refusal):
        return key.read(text)
    return None


def examples_in(line: str) -> dict[str, str]:
    return dict(word.split("=", 1) for word in split(line) if "=" in word)


def key_control(name: str, key: Key | None, text: str, example: str = "") -> Control:
    if key and _reads(key, "yes") is True:
        return Control("select", f"keys:{name}", spoken(name), [text], {"": "–", "yes": "Yes", "no": "No"})
    widget: Widget = "area" if name in _PROSE or "\n" in text else "text"
    return Control(
        widget, f"keys:{name}", spoken(name), [text], note=_NOTES.get(name, ""), example=example and f"e.g. {example}"
    )


def key_controls(system: str, keys: Mapping[str, Key], filled: Filled, example: str = "") -> list[Control]:
    """A control for each key, and for any other that is filled in. `example` is a line whose values are shown."""
    examples, given, forms = examples_in(example), parts(filled, "keys"), game_forms(system)
    groups: dict[tuple[bool, str], list[Control]] = {}
    for name in (name for name in dict.fromkeys((*keys, *given)) if name not in _APART):
        key = keys.get(name)
        short = name in ("player", *forms.short_keys) or bool(key and _reads(key, "1") == 1)
        unusual = name in (*TEXTS, "state", "aliases", *forms.seldom_keys)
        seldom = unusual or (name.startswith("max_") and name not in given)
        control = key_control(name, key, given.get(name, ""), examples.get(name, ""))
        groups.setdefault((seldom, "short" if short else "wide"), []).append(control)
    return [Control("group", width, members=groups[seldom, width], seldom=seldom) for seldom, width in sorted(groups)]


def as_typed(value: object) -> str:
    """A key's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {rank}" for name, rank in value.items())
    return ", ".join(value) if isinstance(value, list | tuple) else "" if value is None else str(value)


def as_filled(now: Mapping[str, str]) -> Filled:
    return {f"keys:{key}": [text] for key, text in now.items()}


def remembered(now: Mapping[str, str]) -> list[Control]:
    """The hidden controls by which `only_changed` knows what the keys held when a form was opened."""
    return [Control("hidden", f"was:{key}", values=[text]) for key, text in now.items()]


def only_changed(filled: Filled) -> Filled:
    """A form without the keys that were left alone, since play may have changed those meanwhile."""
    was, now = parts(filled, "was"), parts(filled, "keys")
    changed = {key: now.get(key, "") for key in was | now if was.get(key) != now.get(key)}
    if not changed:
        raise Refusal("Nothing has been changed.")
    return {name: texts for name, texts in filled.items() if ":" not in name} | as_filled(changed)
