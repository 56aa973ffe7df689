"""Reading the KEY=VALUE pairs of `add`, `set` and sheet files."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ...events.base import LONGEST_NAME, LONGEST_TEXT, MOST, Value
from ...events.common.characters import TEXTS
from ...events.common.subjects import SHEETLESS
from ...projections.state import AnyState, Kind, Presence
from ..errors import Refusal
from ..prose import listed
from . import names, subjects
from .dice_notation import MINUS

MOST_ITEMS = 200
LONGEST_SUMMARY = 300
_LONGEST_SAID = 40  # of a text in a line of the log


class Key(Struct, frozen=True):
    """One key of a sheet. `read` turns typed text into the stored value, and must accept what it returned, too."""

    read: Callable[[str], Value]
    relative: bool = False  # whether += and -= apply
    recent: bool = False  # format 1 did not have it, so it yields to an older key with the same prefix
    person: bool = False  # it holds a character's id, or the name of someone who is no character


def recent(key: Key) -> Key:
    return replace(key, recent=True)


def person() -> Key:
    def read(typed: str) -> str:
        if typed.lower() in ("", "none"):
            return ""
        return typed if typed.startswith("@") and names.creator(typed) else names.new_name(typed)

    return Key(read, person=True)


def identified(state: AnyState, values: Mapping[str, Value], known: Mapping[str, Key]) -> dict[str, Value]:
    """Keys that have been read, with an id in the place of each name that fits a character."""
    found = dict(values)
    for key, value in values.items():
        is_person = key in known and known[key].person
        if key == "same_as":
            found[key] = subjects.subject(state, str(value))
        elif is_person and isinstance(value, str) and (value.startswith("@") or names.called(state, value)):
            found[key] = names.character(state, value)
    return found


def whole(text: str, least: int = -MOST, most: int = MOST) -> int:
    digits = text.translate(MINUS).replace(" ", "").removesuffix(".0")
    unsigned = digits[1:] if digits[:1] in ("+", "-") else digits
    if not (unsigned.isascii() and unsigned.isdigit() and len(unsigned) < 20):
        raise Refusal(f"'{text[:40]}' is not a whole number.", "Write it like 3 or -1.")
    if not least <= int(digits) <= most:
        raise Refusal(f"{digits} is out of range.", f"Give a number from {least:,} to {most:,}.")
    return int(digits)


def number(least: int = -MOST, most: int = MOST) -> Key:
    return Key(lambda text: whole(text, least, most), relative=True)


def text(longest: int = LONGEST_NAME) -> Key:
    def read(typed: str) -> str:
        if len(typed) > longest:
            raise Refusal("That text is too long.", f"The limit is {longest:,} characters.")
        return typed

    return Key(read)


def choice(what: str, *options: str) -> Key:
    return Key(lambda typed: names.match(typed, options, what))


def flag() -> Key:
    answers = {"yes": True, "no": False, "true": True, "false": False, "1": True, "0": False}
    return Key(lambda typed: names.pick(typed, answers, "answer"))


def split_list(typed: str) -> list[str]:
    """The items of a list. Commas, semicolons and line ends part them, except inside a pair of brackets."""
    parts = re.findall(r"(?:\([^()]*+\)|\[[^\[\]]*+\]|[^,;\n])++", typed)
    return [part.strip() for part in parts if part.strip()]


def items(read: Callable[[str], str | tuple[str, ...]] = names.new_name) -> Key:
    """A list. `read` may make several items of one, as of `Fighting (Heavy Blades, Spears)`."""
    return Key(lambda typed: read_items(typed, read), relative=True)


def read_items(typed: str, read: Callable[[str], str | tuple[str, ...]]) -> tuple[str, ...]:
    found: list[str] = []
    for part in split_list(typed):
        if part.lower() != "none":
            item = read(part)
            found += [item] if isinstance(item, str) else item
        if len(found) > MOST_ITEMS:
            raise Refusal("That list is too long.", f"The limit is {MOST_ITEMS} items.")
    return tuple(dict.fromkeys(found))


def _kind(typed: str) -> str:
    """A character's kind comes first, as `kind=p` is a player character."""
    with_sheet = get_args(Kind)
    return names.match(typed, with_sheet if names.by_start(typed, with_sheet) else (*with_sheet, *SHEETLESS), "kind")


COMMON = {
    "name": Key(names.new_name),
    "kind": Key(_kind),
    "player": text(),
    "presence": recent(choice("presence", *get_args(Presence))),
    "summary": recent(text(LONGEST_SUMMARY)),
    "aliases": recent(items()),
    "same_as": recent(Key(str, person=True)),
    "like": recent(text()),
    **dict.fromkeys(TEXTS, recent(text(LONGEST_TEXT))),
}


def read(typed: Iterable[tuple[str, Value]], known: Mapping[str, Key], aliases: Mapping[str, str]) -> dict[str, Value]:
    """Keys by their full names, with their values checked. A key may end in + or -."""
    keys: dict[str, Value] = {}
    for written, value in typed:
        sign = written[-1:] if written.endswith(("+", "-")) else ""
        name = full_name(written.removesuffix(sign), known, aliases)
        words = ", ".join(value) if isinstance(value, tuple | list) else str(value)
        if name + sign in keys:
            raise Refusal(f"{name} is given twice.", "Give each key once.")
        if sign and not known[name].relative:
            raise Refusal(f"{name} cannot be added to or taken from.", f"Use {name}=VALUE.")
        try:
            keys[name + sign] = known[name].read(words[: LONGEST_TEXT + 1].strip())
        except Refusal as fault:
            raise Refusal(f"{name}: {fault.message}", fault.hint) from None
    return keys


def check_maxima(values: Mapping[str, Value], *gauges: str) -> None:
    """Refuse a value that is given together with a maximum below it."""
    for key in gauges:
        now, most = values.get(key), values.get(f"max_{key}")
        if isinstance(now, int) and isinstance(most, int) and now > most:
            raise Refusal(
                f"{key} cannot be {now} while max_{key} is {most}.", f"Give max_{key}={now}, or leave it out."
            )


def full_name(typed: str, known: Iterable[str], aliases: Mapping[str, str]) -> str:
    """The key that was meant. A prefix that fits only one of the older keys means that one."""
    if isinstance(known, Mapping) and typed not in known:
        older = [name for name in names.by_start(typed, known) if not known[name].recent]
        typed = aliases.get(names.plain(typed)) or (older[0] if len(older) == 1 else typed)
    return aliases.get(names.plain(typed)) or names.match(typed, known, "key")


def written(keys: Mapping[str, Value], namer: Callable[[str], str] = str) -> str:
    """Keys in words: `level 3, focuses +Riding`."""
    parts = ((key.rstrip("+-"), key, value) for key, value in keys.items())
    return ", ".join(
        f"{name.replace('_', ' ')} {key[len(name) :]}{said(name, value, namer)}" for name, key, value in parts
    )


def said(key: str, value: Value, namer: Callable[[str], str]) -> str:
    """A key's value in words."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed((namer(each) if each[:1] == "@" else each for each in value), most=MOST_ITEMS) or "none"
    if key in (*TEXTS, "text") and len(str(value)) > _LONGEST_SAID:
        return " ".join(str(value).split())[:_LONGEST_SAID].rstrip() + "…"
    if isinstance(value, str) and re.fullmatch(r"@[\d.]+|@s[0-9a-f]{12}", value):
        return namer(value)
    return "none" if value == "" else str(value)
