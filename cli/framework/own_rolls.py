"""The rolls that a line for several gives by name, as in `--dice Aria=456`."""

from collections.abc import Mapping
from typing import Any

import click

from ...core import Refusal
from ...events.base import OwnRoll

FLAGS = ("--dice", "--total", "--drama", "--mod", "--doubles")


def take(options: Mapping[str, click.Option], words: list[str]) -> tuple[list[str], tuple[OwnRoll, ...]]:
    """The words without those rolls, and one roll for each name."""
    left: list[str] = []
    rolls: dict[str, dict[str, Any]] = {}
    for word in words:
        flag, _, given = word.partition("=") if word.startswith("--") else ("".join(left[-1:]), "", word)
        name, _, value = given.rpartition("=")
        if not (name and flag in FLAGS and flag in options):
            left.append(word)
            continue
        if given == word:
            left.pop()
        fields = rolls.setdefault(name, {})
        if flag[2:] in fields:
            raise Refusal(f"{flag} is given twice for {name[:40]}.", "Give it once.")
        fields[flag[2:]] = options[flag].type.convert(value, options[flag], None)
    return left, tuple(OwnRoll(name, **fields) for name, fields in rolls.items())
