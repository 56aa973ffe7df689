"""Adding characters, and changing their sheets."""

import click

from ...core import Refusal
from ...core import game as games
from ...events import common as c
from .. import registry
from ..kinds import Recording, Values
from ..params import NUMBER, WHO, argument, option, pairs
from ..root import DEFAULT_GAME


class WithKeys(Recording):
    """Its help lists the keys, and has the example, of the campaign's game."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        try:
            game = ctx.obj.campaign.game
        except Refusal:
            game = games.load(DEFAULT_GAME)
        with formatter.section(f"Keys in {game.title}"):
            formatter.write_text(", ".join(game.keys))
        with formatter.section("Examples"):
            for example in registry.table(game.system).examples:
                formatter.write(f"  rosebook {example}\n" if example.startswith(f"{self.name} ") else "")


def _named(fields: Values) -> Values:
    if "=" in fields.get("name", ""):
        raise click.UsageError("The name comes first, before KEY=VALUE.")
    return fields


add = WithKeys(
    "add",
    c.Add,
    """Add a character, or a group of NPCs.

    `kind` is pc (the default), npc, or major: an NPC who dies as player characters do.
    A list has commas between its items. A key can be shortened.""",
    "add Wren kind=npc",
    [argument("name"), pairs(), option("--count", NUMBER, "Add so many NPCs, numbered. `b3` then names Bandit 3.")],
    shape=_named,
)

set_ = WithKeys(
    "set",
    c.Set,
    """Change a character's sheet from here on.

    KEY+=VALUE and KEY-=VALUE change a list or a number by so much.
    To mend a mistake in the sheet as it was added, amend that entry instead.""",
    "set Aria player=Sam",
    [WHO, pairs(required=True)],
)
