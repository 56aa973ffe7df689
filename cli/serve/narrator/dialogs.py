"""The Narrator's dialogs, by their keys. Some are forms, and the others only show things and lead to forms."""

from functools import partial

from ....core import Campaign, Refusal
from ....core.queries.view import View
from ....core.seats.table import Seats
from ....events.common import CharacterAdded
from ....events.corrections import Whole
from ...framework.app import App
from ..forms import catalog
from ..forms.command_forms import CommandForm
from ..forms.move_forms import MoveForm, key_of
from ..forms.values import Filled
from ..parts import part
from . import listings, menus
from .correction_forms import TITLES, AmendForm, CorrectionForm
from .preparation_forms import DefineForm, PasteNpcForm, PreparedForm, SceneForm, ScenePartForm
from .sheet_forms import AddForm, EditForm, JoinForm, LevelForm, PasteForm
from .table_forms import FightForm, LootForm, RevealForm, SessionEndForm

# The forms that know more than a command's definition tells, by their keys.
_OWN: dict[str, type[CommandForm]] = {
    "add": AddForm, "paste": PasteForm, "paste npc": PasteNpcForm, "level": LevelForm, "loot": LootForm,
    "reveal": RevealForm, "session end": SessionEndForm, "prep add": SceneForm, "prep start": PreparedForm,
    "prep drop": PreparedForm, "prep foes": ScenePartForm, "prep loot": ScenePartForm,
}  # fmt: skip


def form_for(campaign: Campaign, view: View, key: str, filled: Filled) -> CommandForm:
    app, (kind, _, rest), system = App(campaign, files=False), key.partition(" "), view.game.system
    if key in _OWN and (key != "level" or key in catalog.recordings(system)):
        return _OWN[key](app, view, key, filled)
    match kind:
        case "move":
            id, _, move = rest.partition(" ")
            return MoveForm(app, Seats(campaign, view), id, move, filled)
        case "amend":
            return AmendForm(app, view, rest, filled)
        case _ if kind in TITLES:
            return CorrectionForm(app, view, kind, rest, filled)
        case "edit" | "join":
            return (EditForm if kind == "edit" else JoinForm)(app, view, key, filled)
        case "define":
            return DefineForm(app, view, rest, filled)
    if key not in catalog.recordings(system):
        raise Refusal("There is no such form.", "Load the page again.")
    fight = catalog.game_forms(system).fight
    return (FightForm if fight and key == fight.start else CommandForm)(app, view, key, filled)


def dialog(campaign: Campaign, view: View, key: str, filled: Filled) -> str:
    kind, _, rest = key.partition(" ")
    match kind:
        case "moves":
            return _moves(Seats(campaign, view), rest)
        case "menu":
            return part("dialogs", "menu", list(menus.everything(view.game)), listings.TITLES)
        case "list" if rest in listings.TITLES:
            return part("dialogs", "listing", listings.TITLES[rest], listings.listing(view, rest))
    return part("forms", "form", form_for(campaign, view, key, filled))


def _moves(seats: Seats, id: str) -> str:
    view, character = seats.view, seats.view.character(id)
    usual, others = menus.for_character(view, character)
    sheet, panels = view.sheet(id), seats.panels(character.id)
    return part("dialogs", "moves", view.game.system, id, sheet, panels, partial(key_of, id), usual, others)


def outcome(campaign: Campaign, entry: int) -> str:
    """An entry just recorded, or those that it closes, and the moves that can follow it."""
    seats = Seats(campaign, campaign.view())
    told = seats.view.entry(entry)
    parts = map(seats.view.entry, range(told.command.first, entry)) if isinstance(told.command, Whole) else [told]
    id = getattr(told.command, "who", None) or ""
    panels = seats.panels(id) if told.checks or getattr(told.command, "follows", None) else []
    cast, now = seats.view.state.characters, [panel for panel in panels if panel.style == "now"]
    added = [cast[each.who] for each in told.events if isinstance(each, CharacterAdded) and each.who in cast]
    return part("dialogs", "outcome", told, parts, id, now, partial(key_of, id), menus.joining(seats.view, added))
