"""Sheets to print: one page for each character. A game lays out its own part in `cli/<game>/templates/sheet.html`."""

from collections.abc import Callable, Sequence

from ...core import Refusal
from ...core.prose import counted, listed
from ...core.queries.view import View
from ...core.rules.game import GAMES, provided
from ...core.transfer.stamps import Stamp, save_text
from ...projections.state import AnyState, Character
from ..framework.app import Answer
from ..render import output
from . import environment


def answer(view: View, characters: Sequence[Character], path: str, force: bool) -> Answer:
    if hidden := [each.name for each in characters if not view.sees(each)]:
        raise Refusal(f"Players may not see the sheet of {listed(hidden)}.", "Add --narrator to print it for yourself.")
    stamp = Stamp("page of sheets", view.seal, view.players, characters=[each.id for each in characters])
    size = save_text(path, [page(view, characters)], stamp, view, force=force)
    names = [each.name for each in characters]
    lines = [f"Wrote {counted(len(names), 'sheet')} to {path}: {listed(names)}. Print it from a browser."]
    if not view.players:
        lines.append("  It holds the secrets: keep it from the players.")
    data = {"file": path, "bytes": size, "view": "players" if view.players else "narrator", "characters": names}
    return Answer(lambda: data, lambda: output.kept_out_of(path, lines))


def page(view: View, characters: Sequence[Character]) -> str:
    package = f"{__name__.rpartition('.pages')[0]}.{GAMES[view.game.system]}"
    extras: Callable[[AnyState, Character], object] = provided(view.game.system, "cli.paper", "extras", lambda *_: {})
    sheets = [(view.sheet_in(view.state, each), extras(view.state, each)) for each in characters]
    template = environment(package).get_template("sheet.html")
    return template.render(sheets=sheets, place=view.place(view.state), narrator=not view.players)
