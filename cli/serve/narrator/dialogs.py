"""The Narrator's dialogs, by their keys. Some are forms, and the others only show things and lead to forms."""

import re
from itertools import islice
from typing import Any

from ....core import Campaign, Refusal
from ....core.queries.view import View
from ....core.rules import names
from ....core.seats.table import Seats
from ... import pages
from ...framework import root
from ...framework.app import App
from ...render import recap
from . import menus, wording
from .command_forms import CommandForm
from .correction_forms import TITLES, AmendForm, CorrectionForm
from .move_forms import MoveForm, key_of
from .sheet_forms import AddForm, DefineForm, EditForm, PasteForm
from .values import Filled

MOST_FOUND = 60
MOST_LINES = 300
LISTS = {
    "items": "Items",
    "thread": "Open threads",
    "define": "Definitions",
    "rule": "House rules",
    "stats": "Statistics",
}


def part(template: str, macro: str, *values: Any) -> str:
    module = pages.environment(__name__.rsplit(".", 2)[0]).get_template(f"narrator-{template}.html").module
    return str(getattr(module, macro)(*values))


def form_for(campaign: Campaign, view: View, key: str, filled: Filled) -> CommandForm:
    app, (kind, _, rest) = App(campaign, files=False), key.partition(" ")
    match kind:
        case "move":
            id, _, move = rest.partition(" ")
            return MoveForm(app, Seats(campaign, view), id, move, filled)
        case "amend":
            return AmendForm(app, view, rest, filled)
        case _ if kind in TITLES:
            return CorrectionForm(app, view, kind, rest, filled)
        case "paste":
            return PasteForm(app, view, filled)
        case "edit":
            return EditForm(app, view, rest, filled)
        case "define":
            return DefineForm(app, view, rest, filled)
    if not (definition := menus.recordings(view.game.system).get(key)):
        raise Refusal("There is no such form.", "Load the page again.")
    return (AddForm if key == "add" else CommandForm)(app, view, key, definition, filled)


def dialog(campaign: Campaign, view: View, key: str, filled: Filled) -> str:
    kind, _, rest = key.partition(" ")
    match kind:
        case "moves":
            return _moves(Seats(campaign, view), rest)
        case "menu":
            return part("dialogs", "menu", list(menus.everything(view.game)), LISTS)
        case "everyone":
            return _everyone(view, "".join(filled.get("name", ())))
        case "recap":
            told = campaign.recap(narrator=rest == "secrets")
            return part("dialogs", "recap", told, "\n".join(recap.answer(told).lines()), rest == "secrets")
        case "list" if rest in LISTS:
            return _listing(campaign, rest)
    form = form_for(campaign, view, key, filled)
    return part("forms", "form", form, form.controls())


def _listing(campaign: Campaign, name: str) -> str:
    """What a command prints, without the lines that it suggests typing."""
    answer = root.run(App(campaign, files=False), [name])
    lines = (
        line for line in islice(answer.lines() if answer else (), MOST_LINES) if not line.startswith("  rosebook ")
    )
    said = (re.sub(r" (For example:|[^.]*`rosebook .*)$", "", line) for line in lines)
    return part("dialogs", "listing", LISTS[name], list(map(wording.plain, said)))


def _moves(seats: Seats, id: str) -> str:
    view, character = seats.view, seats.view.character(id)
    usual, others = menus.for_character(view.game.system, character.name, character.kind == "pc")
    sheet, panels = view.sheet(id), seats.panels(character.id)
    return part("dialogs", "moves", view.game.system, id, sheet, panels, key_of, usual, others)


def _everyone(view: View, typed: str) -> str:
    cast, wanted = view.state.characters, names.plain(typed)
    found = [id for id, name in zip(cast, cast.names(), strict=True) if not wanted or wanted in names.plain(name)]
    shown = cast.in_order(found[-MOST_FOUND:])[::-1]
    return part("dialogs", "everyone", shown, len(found) - len(shown), typed)


def outcome(campaign: Campaign, entry: int, always: bool) -> str:
    """An entry just recorded, and the moves that can follow it. Unless `always`, only one that changed a sheet."""
    seats = Seats(campaign, campaign.view())
    told = seats.view.entry(entry)
    if not (always or told.changes):
        return ""
    id = getattr(told.command, "who", None) or ""
    panels = seats.panels(id) if told.checks or getattr(told.command, "follows", None) else []
    return part("dialogs", "outcome", told, id, [panel for panel in panels if panel.style == "now"], key_of)
