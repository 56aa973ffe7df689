"""Characters' sheets, on the terminal or as a page to print."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from ...core import Refusal
from ...core.rules import names, people
from ...events.base import is_plural
from ...projections.state import Sheet
from ..framework.app import Answer, App
from ..framework.command_types import command
from ..framework.params import CHARACTERS, FILE, VIEW, argument, flag, option
from ..render import sheets
from .destinations import FORCE, check_ending

if TYPE_CHECKING:
    from ...core.queries.view import View


@command(
    "sheet",
    "sheet Aria\nsheet party -o sheets.html",
    argument("name", CHARACTERS, nargs=-1, required=False),
    option("-o --output", FILE, "Write a page to print, with a sheet for each. It shows what players may see."),
    flag("--narrator", "On that page, include the secrets and the NPCs' numbers."),
    FORCE,
    *VIEW,
)
def sheet(
    app: App, name: tuple[str, ...], output: str | None, narrator: bool, force: bool, players: bool, **when: Any
) -> Answer:
    """Show the sheet of a character or of several, or write them to print."""
    if narrator and players:
        raise click.UsageError("Give --narrator or --players, not both.")
    if not (name or output):
        raise click.UsageError("Missing argument 'NAME'.")
    if output:
        check_ending(output, "html")
    view = app.campaign.view(players=players or bool(output and not narrator), **when)
    ids, several = _meant(app, view, name or ("party",))
    if output:
        from ..pages.paper import answer

        return answer(view, [view.state.characters[id] for id in ids], output, force)
    shown = [view.sheet(id) for id in ids]
    data = {"each": {each["name"]: each for each in shown}} if several else shown[0]
    return Answer(lambda: data, lambda: _lines(view.game.system, shown))


def _meant(app: App, view: "View", words: Sequence[str]) -> tuple[list[str], bool]:
    """The ids of those named, and whether they were named as several. Words that spell one name are that name."""
    state, whole = view.state, " ".join(words)
    if names.called(state, whole):
        words = [whole]
    else:
        words = [part.strip() for word in words for part in word.split(",") if part.strip()] or [whole]
    meant = [who for word in words for who in people.parts(people.characters(state, word))]
    ids: list[str] = []
    for who in meant:
        if people.by_result(who):
            ids += filter(state.characters.__contains__, app.campaign.members(who, players=view.players))
        else:
            ids += state.members(who) if is_plural(who) else [who]
    if not ids:
        raise Refusal(f"'{whole[:40]}' stands for nobody now.", "Name the characters one by one.")
    return list(dict.fromkeys(ids)), len(meant) > 1 or is_plural(meant[0])


def _lines(system: str, shown: Sequence[Sheet]) -> Iterator[str]:
    for index, each in enumerate(shown):
        if index:
            yield ""
        yield from sheets.sheet_lines(system, each)
