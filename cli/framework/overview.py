"""What bare `rosebook` says: the lines of an evening, and what to type next."""

from collections.abc import Iterator

from ...core import Refusal
from ...core.wording.columns import table
from . import registry
from .app import App, campaigns_here

_FIRST = {"session start": "Begin the evening", 'scene "The old mill"': "Start a scene"}
_LAST = {
    'note "The miller lied"': "Write something down",
    "give party 50 gold": "Hand out items or money",
    "status": "See where things stand",
    "undo": "Take back the last line",
    "session end": "End the evening",
    "recap": "Tell what happened",
}


def evening(system: str) -> dict[str, str]:
    """A dozen lines, each with what it does."""
    return {**_FIRST, **registry.game_commands(system).evening, **_LAST}


def lines(app: App, system: str) -> Iterator[str]:
    yield f"An evening of {registry.game_commands(system).title}, with `rosebook` before each line:"
    yield from ("", *table(list(evening(system).items()), "  "), "")
    yield _next(app, system)
    yield "`rosebook --help` lists every command, and `rosebook COMMAND --help` has examples."


def _next(app: App, system: str) -> str:
    if not (app.named_path() or campaigns_here()):
        return "Next: `rosebook demo` plays a short campaign, and `rosebook new` starts your own."
    try:
        state = app.state()
    except Refusal as trouble:
        return str(trouble)
    if not state.characters.hero_ids:
        return f"Next, add each hero, like `rosebook {registry.game_commands(system).examples[0]}`."
    if not state.in_session:
        return "Next: `rosebook session start`."
    return f"Session {state.session} is going. Next: `rosebook status`, or `rosebook play` for a prompt."
