"""The live table."""

import click

from ..framework.app import App
from ..framework.command_types import command
from ..framework.fields import Holds
from ..framework.params import flag, option


@command(
    "serve",
    "serve --open\nserve --lan\nserve --lan --renew Aria",
    option(
        "--port", Holds("number", "N"), "The port to listen on; 0 takes any free one.", type=click.IntRange(0, 65535)
    ),
    flag("--lan", "Let phones on this network in. Without it, only this computer can connect."),
    flag("--open browse", "Open the Narrator's page in your browser."),
    option("--renew", "LINK", "Replace a link: a character's name, narrator, players or all.", multiple=True),
)
def serve(app: App, port: int | None, lan: bool, browse: bool, renew: tuple[str, ...]) -> None:
    """Open a live table: pages for you and each player.

    It prints a link for the Narrator, one for each player character, and one for a shared screen. The links stay
    the same from one evening to the next. In a folder without a campaign, the first page starts one.
    Ctrl-C stops it."""
    if app.prompting:
        raise click.UsageError("The live table needs a terminal of its own. Run `rosebook serve` in another.")
    from ..serve.server import run

    run(app, port, lan, renew, browse)
