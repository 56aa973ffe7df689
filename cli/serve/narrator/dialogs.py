"""The Narrator's dialogs, by their keys. Some are forms, and the others only show things and lead to forms."""

from functools import partial

from ....core import Campaign, Refusal
from ....core.queries.view import View
from ....core.rules import names
from ....core.seats.table import Seats
from ....events.common import CharacterAdded
from ...framework import root
from ...framework.app import App
from ...render import recap
from ..forms import catalog
from ..forms.command_forms import CommandForm
from ..forms.move_forms import MoveForm, key_of
from ..forms.values import Filled
from ..parts import part
from . import listings, menus
from .correction_forms import TITLES, AmendForm, CorrectionForm
from .sheet_forms import AddForm, DefineForm, EditForm, PasteForm
from .table_forms import FightForm, SessionEndForm

MOST_FOUND = 60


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
    if key not in catalog.recordings(view.game.system):
        raise Refusal("There is no such form.", "Load the page again.")
    fight = catalog.game_forms(view.game.system).fight
    own: dict[str, type[CommandForm]] = {
        "add": AddForm,
        "session end": SessionEndForm,
        fight.start if fight else "": FightForm,
    }
    return own.get(key, CommandForm)(app, view, key, filled)


def dialog(campaign: Campaign, view: View, key: str, filled: Filled) -> str:
    kind, _, rest = key.partition(" ")
    match kind:
        case "moves":
            return _moves(Seats(campaign, view), rest)
        case "menu":
            return part("dialogs", "menu", list(menus.everything(view.game)), listings.TITLES)
        case "everyone":
            return _everyone(view, "".join(filled.get("name", ())))
        case "recap":
            told = campaign.recap(narrator=rest == "secrets")
            return part("dialogs", "recap", told, "\n".join(recap.answer(told).lines()), rest == "secrets")
        case "list" if rest in listings.TITLES:
            return part("dialogs", "listing", listings.TITLES[rest], listings.listing(view, rest))
        case "stats":
            answer = root.run(App(campaign, files=False), ["stats"])
            return part("dialogs", "statistics", list(answer.lines() if answer else ()))
    return part("forms", "form", form_for(campaign, view, key, filled))


def _moves(seats: Seats, id: str) -> str:
    view, character = seats.view, seats.view.character(id)
    usual, others = menus.for_character(view.game.system, character.name, character.kind == "pc")
    sheet, panels = view.sheet(id), seats.panels(character.id)
    return part("dialogs", "moves", view.game.system, id, sheet, panels, partial(key_of, id), usual, others)


def _everyone(view: View, typed: str) -> str:
    cast, wanted = view.state.characters, names.plain(typed)
    found = [id for id, name in zip(cast, cast.names(), strict=True) if not wanted or wanted in names.plain(name)]
    shown = cast.in_order(found[-MOST_FOUND:])[::-1]
    return part("dialogs", "everyone", shown, len(found) - len(shown), typed)


def outcome(campaign: Campaign, entry: int) -> str:
    """An entry just recorded, and the moves that can follow it."""
    seats = Seats(campaign, campaign.view())
    told = seats.view.entry(entry)
    id = getattr(told.command, "who", None) or ""
    panels = seats.panels(id) if told.checks or getattr(told.command, "follows", None) else []
    cast, now = seats.view.state.characters, [panel for panel in panels if panel.style == "now"]
    added = [cast[each.who] for each in told.events if isinstance(each, CharacterAdded) and each.who in cast]
    return part("dialogs", "outcome", told, id, now, partial(key_of, id), menus.joining(seats.view, added))
