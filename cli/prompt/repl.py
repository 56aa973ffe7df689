"""The prompt that stays open for the evening. Each line is a command of its own, saved before it is answered."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from ...core import Refusal
from ..framework.app import App, replacement_notice
from ..render import output
from .tokenizer import split

LEAVING = ("quit", "exit")
NOT_AT_THE_PROMPT = ("new", "demo", "import", "serve")


def run_prompt(app: App) -> int:
    """Answer lines until the user leaves, and return the exit status.

    Lines that are piped in have nobody to see a refusal, so there it counts.
    """
    app.choose(app.campaign.path)
    interactive = sys.stdin.isatty()
    lines: Iterable[str] = (line.removeprefix("\ufeff") for line in sys.stdin)
    if interactive:
        from .terminal import typed_lines  # piped lines need no prompt_toolkit

        output.say([f"{app.campaign.view().state.name}. Tab completes, `help` lists the commands, Ctrl-D leaves."])
        lines = typed_lines(app, LEAVING, NOT_AT_THE_PROMPT)
    app.prompting, json, failed = True, app.json, False
    app.campaign.close()
    for line in lines:
        _follow(app)
        if line.strip().lower() in LEAVING:
            break
        app.json = json
        failed |= bool(answer(app, line))
        app.campaign.close()  # on Windows, a sync tool cannot replace a file that is held open
    _follow(app)
    return int(failed and not interactive)


def _follow(app: App) -> None:
    """Take up the file that is there now, and say if it is another copy."""
    campaign = app.campaign
    with suppress(Refusal):  # the line itself will meet it, unless it needs no campaign
        campaign.follow()
    output.say([replacement_notice(campaign.path, lost) for lost in campaign.replacements], sys.stderr)
    campaign.replacements.clear()


def answer(app: App, line: str) -> int:
    """Run one line, and print what comes of it. Returns its exit status."""
    try:
        words = split(line)
        _check(words)
        return output.execute(app, words) if words else 0
    except Refusal as refusal:
        return output.complain(app, refusal)
    except BrokenPipeError:
        raise
    except (KeyboardInterrupt, OSError) as error:
        output.say([output.system_trouble(error)], sys.stderr)
        return 1


def _check(words: list[str]) -> None:
    name = next((word.lower() for word in words if word != "--json"), "")
    if name in NOT_AT_THE_PROMPT and not {"-h", "--help"} & set(words):
        raise Refusal(f"`{name}` does not work at the prompt.", f"Run `rosebook {name}` in another terminal.")
