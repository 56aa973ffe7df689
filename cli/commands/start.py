"""Making a campaign."""

import os
import re
import sys

from ...core import Campaign, FileTrouble
from ...core.rules.game import GAMES
from ...core.rules.names import plain_text
from ..framework.app import SUFFIX, Answer, App, how_to_name
from ..framework.command_types import command
from ..framework.params import FILE, argument, one_of, option
from ..framework.root import DEFAULT_GAME

SYSTEM = option(
    "--system --game system", one_of(*GAMES), f"The game. The default is {DEFAULT_GAME}.", default=DEFAULT_GAME
)
_KEPT_SUFFIXES = (SUFFIX, ".bak", ".backup", ".db", ".sqlite", ".sqlite3")
# Windows would take `Aldis: Reborn` as a hidden stream of `Aldis`, and `Con` as a device.
_NOT_ON_WINDOWS = r'(?i)[<>:"|?*]|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)'


def with_suffix(path: str) -> str:
    """Without its suffix, a campaign would not be found in its folder. The dot of `Vol. 2` starts none."""
    name = os.path.basename(path)
    if not name.strip("."):
        raise FileTrouble(f"{path} names a folder.", f"Add the file's name: {os.path.join(path, 'aldis' + SUFFIX)}")
    if sys.platform == "win32" and re.search(_NOT_ON_WINDOWS, name):
        raise FileTrouble(f"Windows cannot call a file '{name}'.", 'Choose another name, without < > : " | ? or *.')
    return path if name.lower().endswith(_KEPT_SUFFIXES) else path + SUFFIX


@command(
    "new",
    'new aldis.rosebook --name "Thorns of Aldis"',
    argument("file", FILE, required=False),
    SYSTEM,
    option("--name", "TEXT", "The campaign's name. The default is the file's."),
)
def new(app: App, file: str | None, system: str, name: str | None) -> Answer:
    """Start a campaign in a new file."""
    stem = "-".join("".join(c if c.isalnum() else " " for c in plain_text(name or "")).split())[:60] or "campaign"
    path = with_suffix(file) if file else app.named_path() or with_suffix(stem)
    with Campaign.create(path, system, name or "", clock=app.clock) as campaign:
        game, title = campaign.game, campaign.view().state.name
    return Answer(
        lambda: {"entry": 1, "result": {"file": path, "system": game.system, "name": title}},
        lambda: [
            f"#1 {title}, a campaign of {game.title}, begins in {path}.",
            f"  Next: `{how_to_name(path)} add NAME KEY=VALUE...` for each character; `add --help` lists the keys.",
        ],
    )


@command("demo", "demo", argument("file", FILE, required=False), SYSTEM)
def demo(app: App, file: str | None, system: str) -> Answer:
    """Play a short campaign into a file, to look round in."""
    from ..prompt.demo import play

    return play(app, with_suffix(file) if file else None, system)
