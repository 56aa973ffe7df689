"""The short line for `set` by which heroes gain a level."""

import click

from ...core.blue_rose.sheet_keys import ALIASES, KEYS
from ...core.rules.sheet_keys import full_name
from ...events.common import Set
from ..framework.command_types import Recording, Values
from ..framework.name_spans import name_lengths
from ..framework.params import WHO, pairs
from ..framework.reading import Reading
from ..framework.syntax import is_dashed, is_numeric


class _Level(Recording):
    """`level`, whose names need no commas between them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = next((at for at, word in enumerate(args) if not is_dashed(word)), len(args))
        before, rest, names = args[:first], args[first:], []
        while rest and _may_be_a_name(rest[0]) and before in ([], ["--secret"]):
            count = next(iter(name_lengths(Reading(ctx.obj, self, args), rest)), 1) if rest[1:] else 1
            names.append(" ".join(rest[:count]))
            del rest[:count]
        return super().parse_args(ctx, [*before, *([",".join(names)] if names else []), *rest])


def _may_be_a_name(word: str) -> bool:
    return not ("=" in word or is_dashed(word) or is_numeric(word) or word in KEYS or word in ALIASES)


def _shape(typed: Values) -> Values:
    """Health that a level adds is added to the maximum, which raises what is left of it as much."""
    keys = typed.get("keys", {})
    meant = {key: full_name(key.rstrip("+-"), KEYS, ALIASES) for key in keys}
    if "max_health" not in meant.values():
        keys = {"max_health+" if meant[key] == "health" and key[-1] == "+" else key: keys[key] for key in keys}
    return typed | {"keys": keys if "level" in meant.values() else {"level+": 1, **keys}}


level = _Level(
    "level",
    Set,
    """Raise heroes by a level.

    It is short for `set NAME level+=1`, with any other keys. Here health+=5 raises the maximum too.""",
    "level Aria health+=5\nlevel party",
    [WHO, pairs()],
    _shape,
)
