"""The live table."""

import re

import click

from ...core import Refusal
from ..framework.app import App
from ..framework.command_types import command
from ..framework.fields import Holds
from ..framework.params import flag, option

_ORIGIN = r"(https?)://([\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::(\d{1,5}))?/?"
_USUAL_PORTS = {"http": 80, "https": 443}


def read_origin(text: str) -> str:
    """An address as a browser names the origin of its pages."""
    found = re.fullmatch(_ORIGIN, text.strip().lower())
    if not found or int(found[3] or 1) not in range(1, 65536):
        raise Refusal(f"'{text[:80]}' is not the address of a site.", "Give it like https://HOST, with no path.")
    scheme, host, port = found[1], found[2], int(found[3] or _USUAL_PORTS[found[1]])
    if not host.isascii():
        raise Refusal(f"A browser spells {host[:80]} in ASCII.", "Give it as one does, with xn-- in it.")
    return f"{scheme}://{host}" + ("" if port == _USUAL_PORTS[scheme] else f":{port}")


@command(
    "serve",
    "serve --open\nserve --lan\nserve --lan --renew Aria\nserve --url https://table.example.org",
    option(
        "--port", Holds("number", "N"), "The port to listen on; 0 takes any free one.", type=click.IntRange(0, 65535)
    ),
    flag("--lan", "Let phones on this network in. Without it, only this computer can connect."),
    option(
        "--url",
        Holds("text", "URL", read_origin),
        "The address of a tunnel or reverse proxy in front of the table, for playing online. Links are given there.",
    ),
    flag("--open browse", "Open the Narrator's page in your browser."),
    option("--renew", "LINK", "Replace a link: a character's name, narrator, players or all.", multiple=True),
)
def serve(app: App, port: int | None, lan: bool, url: str | None, browse: bool, renew: tuple[str, ...]) -> None:
    """Open a live table: pages for you and each player.

    It prints a link for the Narrator, one for each player character, and one for a shared screen. The links stay
    the same from one evening to the next. In a folder without a campaign, the first page starts one.
    Ctrl-C stops it."""
    if app.prompting:
        raise click.UsageError("The live table needs a terminal of its own. Run `rosebook serve` in another.")
    from ..serve.server import run

    run(app, port, lan, url or "", renew, browse)
