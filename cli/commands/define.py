"""Defining arcana, talents and the like, and listing the definitions."""

from collections.abc import Iterable, Iterator, Mapping

import click
from msgspec.structs import asdict

from ...core.rules import names, sheet_keys
from ...core.rules.common import definitions
from ...events.base import Command, Value
from ...events.common.definitions import PREPARED_KINDS, Define, DefineMany
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values
from ..framework.fields import Holds, PartialCommand
from ..framework.params import ENCODING, FILE, PLAYERS, argument, choice, option, read_pair
from .characters import take_source, text_from

Listing = dict[str, Mapping[str, Mapping[str, Value]]]


def _words(typed: str | Iterable[str]) -> list[str]:
    return [typed] if isinstance(typed, str) else list(typed)


def _choices(draft: PartialCommand) -> Iterable[str]:
    """The keys of the kind that has been typed."""
    game = draft.view.game
    return definitions.kinds(game)[definitions.kind_name(game, str(draft.typed.get("kind", "")))].keys


def name_and_keys(fields: Values) -> Values:
    """The words before the first KEY=VALUE are the name."""
    words = _words(fields.pop("keys", ()))
    first = next((index for index, word in enumerate(words) if "=" in word), len(words))
    pairs = [read_pair(word) for word in words[first:]]
    if len(dict(pairs)) < len(pairs):
        raise click.UsageError("A key is given twice. Put a list's items in one value, with commas.")
    if "=" in fields.get("kind", ""):  # in an amendment, which needs neither the kind nor the name
        pairs.insert(0, read_pair(fields.pop("kind")))
    found = {"name": " ".join(words[:first]), "keys": dict(pairs)}
    return fields | {field: value for field, value in found.items() if value}


def _list(app: App, fields: Values) -> Answer | None:
    """Without keys, the line asks what is defined."""
    players = fields.pop("players", False)
    if "keys" in fields or "definitions" in fields:
        if players:
            raise click.UsageError("--players goes with listing definitions.")
        return None
    game, state = app.campaign.game, app.campaign.view(players=players).state
    kinds = definitions.kinds(game)
    unlisted = ("scene",) if state.records.bestiary else PREPARED_KINDS  # `prep` lists the scenes
    every = [kind for kind in kinds if kind not in unlisted]
    asked = [definitions.kind_name(game, fields["kind"])] if "kind" in fields else every
    found: Listing = {kind: kinds[kind].defined(state) for kind in asked}
    hints = [f"`rosebook define {kind} {kinds[kind].example}`" for kind in asked]
    if "name" in fields:
        name = names.match(fields["name"], found[asked[0]], asked[0], f"Define one with its keys: {hints[0]}.")
        found = {asked[0]: {name: found[asked[0]][name]}}
    nothing = ["Nothing is defined yet. For example:", *(f"  {hint.strip('`')}" for hint in hints)]
    return Answer(lambda: {"definitions": found}, lambda: list(_lines(found)) or nothing)


def _lines(found: Listing) -> Iterator[str]:
    for kind, theirs in found.items():
        for name in sorted(theirs, key=names.plain):
            yield (
                f"{'NPC' if kind == 'npc' else kind.capitalize()} {name}".strip()
                + f": {sheet_keys.written(theirs[name]) or 'no keys'}"
            )


class DefineRecording(Recording):
    """The `define` command."""

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        path, encoding = take_source(fields)
        if path is None:
            return fields, remarks
        if "players" in fields:
            raise click.UsageError("--players goes with listing definitions.")
        from ...core.transfer.sheet_import.definitions import read_definitions

        source, text = text_from(ctx.obj, path, "definition file", encoding)
        found = read_definitions(text, ctx.obj.campaign.game, source, **fields)
        return {"definitions": found} if len(found) > 1 else asdict(found[0]), remarks

    def build(self, fields: Values) -> Command:
        if "definitions" in fields:
            return DefineMany(**fields)
        if "kind" not in fields:
            raise click.UsageError("The kind and the name come first, before KEY=VALUE.")
        return super().build(fields)


define = DefineRecording(
    "define",
    Define,
    """Define something from your own books once, such as an arcanum or an NPC.

    Defining it again changes those keys from here on, and KEY= takes one away. To mend a mistake, amend the entry.
    Without keys, it lists the definitions.

    An npc has the keys of `add`, which then makes copies of it. Players never see it. --from reads what `add` does.
    An arcanum has test, tn, fatigue_tn, fatigue_test, action, sorcery, vs, damage, heal, penetrating, lasts and text.
    A talent has test, on, attack, damage, with, defense, armor, speed, stunt_points, offered and text.""",
    """define arcanum Cure test=healing tn=11 fatigue_tn=11 heal=2d6+wil
    define talent Scouting test=1 on=Stealth
    define""",
    [
        argument("kind", choice(lambda draft: definitions.kinds(draft.view.game)), required=False),
        argument(
            "keys", Holds("keys", "NAME KEY=VALUE", choices=_choices, after_a_name=True), "Name and keys", nargs=-1
        ),
        option("--from path", FILE, "Read definitions from this TOML, JSON or CSV file.", "File"),
        ENCODING,
        PLAYERS,
    ],
    shape=name_and_keys,
    instead=_list,
)
