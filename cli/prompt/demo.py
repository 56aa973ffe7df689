"""The bundled campaigns, played through the real commands."""

import os
import sys
from collections.abc import Iterator
from importlib.resources import files
from shutil import which
from tempfile import TemporaryDirectory

from ...core import Campaign
from ...core.prose import quoted
from ...core.rules import game as games
from ..framework import root
from ..framework.app import SUFFIX, Answer, App, how_to_name
from .script import Script


def play(app: App, path: str | None, system: str) -> Answer:
    """Play a game's demo into a file. In its script, a comment that starts with `#>` is said aloud."""
    game = games.load(system)
    title, *script = (files(f"rosebook.cli.{games.GAMES[game.system]}") / "demo.txt").read_text("utf-8").splitlines()
    usual = ("demo" if game.system == root.DEFAULT_GAME else f"demo-{game.system}") + SUFFIX
    # An earlier demo may have been played on since, so it stays as it is.
    again, path = not path and os.path.lexists(usual), path or usual
    said: list[str] = []
    with (
        TemporaryDirectory() as scratch,
        Campaign.create(
            os.path.join(scratch, usual) if again else path, game.system, title[2:], clock=app.clock
        ) as campaign,
        campaign.batch(),
    ):
        player = Script(App(campaign), "The demo")
        for number, line in enumerate(script, 2):
            if line.startswith("#>"):
                said += ["", f"— {line[2:].strip()}"]
            elif answer := player.run(number, line):
                said += [f"$ rosebook {line}", *answer.lines()]
        summary = {"file": path, "system": game.system, "entries": campaign.entries, "seal": campaign.seal}
        hero = next(iter(campaign.view().status()["characters"]))
    return Answer(lambda: summary, lambda: [*said[1:], *_next_steps(path, hero, again)])


def _program() -> str:
    """How to type this program: by its name if that is on the PATH, or else as it was just started."""
    started = sys.argv[0].removesuffix(".exe")
    if which("rosebook") or not started.endswith("rosebook"):
        return "rosebook"
    return started.replace(os.path.join(os.getcwd(), ""), os.path.join(os.curdir, ""), 1)


def _next_steps(path: str, hero: str, again: bool) -> Iterator[str]:
    program = _program()
    yield ""
    yield f"— {path} was here already, and is as you left it." if again else f"— All of that is now in {path}."
    yield "  Type next:"
    looking = (f"sheet {quoted(hero)}", "log --last 10", "replay --session 1 --step", "report -o demo.html")
    for words in (*looking, "undo --dry-run", "play", "--help"):
        yield f"    {how_to_name(path, program)} {words}"
    yield "  To start a campaign of your own, type `rosebook new` in another folder."
