"""Adding characters, and changing their sheets."""

import click
from msgspec.structs import asdict

from ...core import FileTrouble, Refusal
from ...core.rules import game as games
from ...events import common as c
from ...events.base import Command
from ..framework import registry
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values
from ..framework.params import ENCODING, FILE, NAME, NUMBER, WHO, argument, option, pairs, read_pair
from ..framework.root import DEFAULT_GAME


class KeysRecording(Recording):
    """A recording whose help lists the keys, and has the examples, of the campaign's game."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        try:
            game = ctx.obj.campaign.game
        except Refusal:
            game = games.load(DEFAULT_GAME)
        with formatter.section(f"Keys in {game.title}"):
            formatter.write_text(", ".join(game.keys))
        with formatter.section("Examples"):
            for example in registry.game_commands(game.system).examples:
                formatter.write(f"  rosebook {example}\n" if example.startswith(f"{self.name} ") else "")


def _named(fields: Values) -> Values:
    if "=" not in fields.get("name", ""):
        return fields
    if "path" not in fields:
        raise click.UsageError("The name comes first, before KEY=VALUE.")
    key, value = read_pair(fields.pop("name"))
    return fields | {"keys": {key: value, **fields.get("keys", {})}}


class AddRecording(KeysRecording):
    """The `add` command. With --from, it holds the file's characters, and `places` says where in it each one was."""

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        encoding = fields.pop("encoding", None)
        if encoding and "path" not in fields:
            raise click.UsageError("--encoding goes with --from FILE.")
        if "path" in fields:
            from ...core.transfer.sheet_import.sheets import chosen, read_sheets

            game, path = ctx.obj.campaign.game, ctx.obj.locate(fields.pop("path"))
            in_file = read_sheets(path, game, encoding, ctx.obj.notices.append)
            places = ctx.meta["places"] = chosen(in_file, game, **fields)
            sheets = tuple(places.values())
            fields = {"sheets": sheets} if len(sheets) > 1 else asdict(sheets[0])
        return fields, remarks

    def build(self, fields: Values) -> Command:
        if "sheets" in fields:
            return c.AddMany(**fields)
        if "name" not in fields:
            raise click.UsageError("Missing argument 'NAME'. Give one, or --from FILE.")
        return super().build(fields)

    def invoke(self, ctx: click.Context) -> Answer:
        try:
            return super().invoke(ctx)
        except Refusal:
            _find_culprit(ctx.obj, ctx.meta.get("places", {}))
            raise


def _find_culprit(app: App, places: dict[str, c.Add]) -> None:
    """The rules refuse a file's characters as one. Tried singly, the first at fault is refused with its row."""
    from ...core.transfer.text_files import located

    for place, sheet in places.items():
        try:
            app.campaign.record(sheet, dry_run=True)
        except FileTrouble:
            return
        except Refusal as refusal:
            raise located(place, refusal) from None


add = AddRecording(
    "add",
    c.Add,
    """Add a character, or a group of NPCs.

    `kind` is pc (the default), npc, or major: an NPC who dies as player characters do.
    A list has commas between its items. A key can be shortened.

    --from reads a TOML, JSON or CSV file with the same keys, and `name` and `count`. It adds them all, or only
    NAME; any KEY=VALUE applies to each.""",
    "add Wren kind=npc",
    [
        argument("name", NAME, required=False),
        pairs(),
        option("--count", NUMBER, "Add so many NPCs, numbered. `b3` then names Bandit 3."),
        option("--from path", FILE, "Read a character, a party or a bestiary from this file.", "File"),
        ENCODING,
    ],
    shape=_named,
)

set_ = KeysRecording(
    "set",
    c.Set,
    """Change a character's sheet from here on.

    KEY+=VALUE and KEY-=VALUE change a list or a number by so much.
    To mend a mistake in the sheet as it was added, amend that entry instead.""",
    "set Aria player=Sam",
    [WHO, pairs(required=True)],
)
