"""Adding characters, and changing their sheets."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

import click
from msgspec.structs import asdict, replace

from ...core import FileTrouble, Receipt, Refusal
from ...core.prose import listed, quoted
from ...core.rules import game as games
from ...core.rules import people
from ...core.rules.names import identity
from ...events import common as c
from ...events.base import LONGEST_NAME, Command
from ..framework import registry
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values, write_short_lines
from ..framework.params import ANYONE, ENCODING, FILE, NAME, NUMBER, argument, flag, option, pairs, read_pair

_SAYS_WHOSE = {"kind", "player", "like"}  # without any of these keys, one who is added alone is a hero


class KeysRecording(Recording):
    """A recording whose help lists the keys, and has the examples, of the campaign's game."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        game = games.load(ctx.obj.system_for_help)
        with formatter.section(f"Keys in {game.title}"):
            formatter.write_text(", ".join(game.keys))
        write_short_lines(self, ctx, formatter)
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


def _with_count(words: list[str]) -> list[str]:
    """`Bandit x4` and `4 Bandits` mean `Bandit --count 4`."""
    if len(words) > 1 and words[0].isdecimal() and words[1][:1].isalpha() and "=" not in words[1]:
        name = words[1] if words[0] == "1" else _singular(words[1], words[0])
        return [name, "--count", words[0], *words[2:]]
    for index, (before, word) in enumerate(pairwise(words), 1):
        if (times := re.fullmatch(r"[xX×](\d+)|(\d+)[x×]", word)) and before not in ("--why", "--overrule", "--from"):
            return [*words[:index], "--count", times[1] or times[2], *words[index + 1 :]]
    return words


def _singular(plural: str, count: str) -> str:
    """One of a group. English leaves some endings open: zombies and harpies, foxes and axes."""
    if found := re.fullmatch(r"(?i)(.*(?:wol|\bel|dwar|thie))ves", plural[:LONGEST_NAME]):
        return f"{found[1]}f"
    if re.search(r"(?i)(?:[ivso]es|ches|shes|xes|men|[ui]s)$|s of ", plural[-60:]):
        raise click.UsageError(f"What is one of the {plural[:40]} called? Type that name first: `add NAME x{count}`.")
    return re.sub(r"(?<![sS])[sS]$", "", plural)


def text_from(app: App, path: str, what: str, encoding: str | None) -> tuple[str, str]:
    """What to call the source that --from names, and its text. At the prompt, `-` is what has been pasted."""
    from ...core.transfer.sheet_import.formats import MOST_BYTES
    from ...core.transfer.text_files import read_text

    if path == "-" and (pasted := app.pasted) is not None:
        app.pasted = None
        return "The pasted text", pasted.replace("\r\n", "\n").replace("\r", "\n")
    path = app.locate(path)
    return "Standard input" if path == "-" else path, read_text(path, what, MOST_BYTES, encoding, app.notices.append)


def take_source(fields: Values) -> tuple[str | None, str | None]:
    """The --from and --encoding of a line."""
    if "encoding" in fields and "path" not in fields:
        raise click.UsageError("--encoding goes with --from FILE.")
    return fields.pop("path", None), fields.pop("encoding", None)


def _without_keys(app: App, receipt: Receipt) -> Iterator[str]:
    """The answer to a sheet that has just been typed, which need not be said back."""
    from ...core.wording.layout import line
    from ..framework.receipts import played

    kind = {
        key: value
        for key, value in getattr(receipt.told.command, "keys", {}).items()
        if key == "kind" and value in c.SHEETLESS
    }
    yield line(replace(receipt.told, command=people.with_fields(receipt.told.command, keys=kind)))
    if isinstance(sheet := receipt.told.command, c.Add) and sheet.keys.get("like") and not sheet.count:
        yield f"  That is an NPC, copied from the defined {sheet.keys['like']}."
    elif isinstance(sheet, c.Add) and not (sheet.count or sheet.keys.keys() & _SAYS_WHOSE) and app.state().session:
        yield f"  That is a hero. For an NPC: `rosebook set {quoted(sheet.name)} kind=npc`."
    yield from islice(played(app, receipt), 1, None)


class AddRecording(KeysRecording):
    """The `add` command. With --from, it holds the file's characters, and `imported` says where each one was."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if ctx.resilient_parsing else _with_count(args))

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        path, encoding = take_source(fields)
        if path is not None:
            if fields.pop("new", False):
                raise click.UsageError("--new goes with a NAME, and not with --from.")
            from ...core.transfer.sheet_import.sheets import read_characters

            source, text = text_from(ctx.obj, path, "sheet file", encoding)
            imported = ctx.meta["imported"] = read_characters(text, ctx.obj.campaign.game, source, **fields)
            defined = ctx.obj.state().records.bestiary  # a file's sheet is whole, and no copy of its namesake
            for place, sheet in imported.sheets.items():
                if identity(sheet.name) in defined:
                    imported.sheets[place] = replace(sheet, keys={"like": "", **sheet.keys})
            fields = asdict(imported.command)
        else:
            ctx.meta["brief"] = _without_keys
        return fields, remarks

    def build(self, fields: Values) -> Command:
        if "sheets" in fields:
            return c.AddMany(**fields)
        if "name" not in fields:
            raise click.UsageError("Missing argument 'NAME'. Give one, or --from FILE.")
        return super().build(fields)

    def invoke(self, ctx: click.Context) -> Answer:
        try:
            answer = super().invoke(ctx)
        except Refusal:
            if "imported" in ctx.meta:
                _find_culprit(ctx.obj, ctx.meta["imported"].sheets)
            raise
        if "imported" not in ctx.meta:
            return answer
        notices, heroes = ctx.meta["imported"].notices, ctx.meta["imported"].taken_as_heroes
        remarks = {"unplaced": notices, "taken_as_heroes": list(heroes)}
        return Answer(
            lambda: {**answer.data(), **{key: each for key, each in remarks.items() if each}},
            lambda: (*answer.lines(), *(f"  {line}" for line in (*_guessed(heroes), *notices))),
        )


def _guessed(heroes: dict[str, str]) -> Iterator[str]:
    """What to say of those who were taken as heroes. A file has one format, so one reason serves for all."""
    if heroes:
        taken = "is taken as a hero" if len(heroes) == 1 else "are taken as heroes"
        yield f"{listed(heroes)} {taken}, for having {next(iter(heroes.values()))}."
        yield "Players see a hero's whole sheet. For an NPC, give kind=npc."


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
    A list has commas between its items. A key can be shortened. `add Bandit x4` adds a group.

    --from reads a TOML, JSON or CSV file with the same keys, and `name` and `count`. In Blue Rose it also reads stat
    blocks copied from a book, and actors exported from Foundry. It adds them all, or only NAME; any KEY=VALUE
    applies to each.""",
    "add Wren kind=npc",
    [
        argument("name", NAME, required=False),
        pairs(),
        option("--count", NUMBER, "Add so many NPCs, numbered. `b3` then names Bandit 3."),
        flag("--new", "Keep them apart from a subject of that name which notes have made."),
        option(
            "--from path",
            FILE,
            "Read a character, a party or a bestiary from this file, or - for standard input.",
            "File",
        ),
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
    [argument("who", ANYONE), pairs(required=True)],
)
