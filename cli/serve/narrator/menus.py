"""Which commands the Narrator's page offers where."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import fields, replace

from ....core.queries.view import View
from ....core.rules.common import definitions
from ....core.rules.common.calls import call_rules
from ....core.rules.game import Game
from ....projections.state import Character
from ...framework import registry
from ...framework.fields import fields_of
from ...framework.syntax import PEOPLE
from ..forms.catalog import Button, button, game_forms, path_of, recordings, sections
from ..forms.people import is_for
from ..forms.values import BARE
from .sheet_forms import ADD_A_PLACE

FEW = 6  # of its own commands, on the toolbar of a game that names none
_USUAL = ("give", "spend", "loot", "note", "dismiss", "away", "back", "level")


def with_cast(system: str, path: str, names: Sequence[str], word: str = "") -> Button:
    """The button of a command whose first argument is its cast. A `word` stands for the names, if it takes one."""
    field = next(iter(fields_of(recordings(system)[path]).values()))
    if field.holds.kind == "by character":
        return button(system, path, {f"{field.name}:{name}": [BARE] for name in names})
    return button(system, path, {field.name: [word] if word else list(names)})


def toolbar(status: Mapping[str, Any], heroes: list[str]) -> list[Button]:
    """The controls for the table as it stands."""
    if not status["characters"]:
        return []
    system, forms = status["system"], game_forms(status["system"])
    own = (path for heading in registry.game_commands(system).menu for path in sections(system).get(heading, ()))
    paths = [*(forms.toolbar(status) if forms.toolbar else islice(own, FEW)), "note"]
    paths = paths if status["round"] else ["scene", *paths, "thread open", "give"]
    for_the_party = ("call", forms.fight and forms.fight.start)
    buttons = [] if status["in_session"] else [button(system, "session start")]
    buttons += (
        with_cast(system, each, heroes, "party") if each in for_the_party else button(system, each) for each in paths
    )
    if status["round"]:
        return buttons
    buttons.append(Button("Next day", "day", {"to": ["1" if status["day"] is None else "+1"]}))
    return [*buttons, button(system, "session end")] if status["in_session"] else buttons


def joining(view: View, characters: Iterable[Character]) -> Button | None:
    """The button that brings those of some characters who are outside a fight into it, a group as one."""
    fight, order = game_forms(view.game.system).fight, set(view.state.table()["order"]) if view.state.round else set()
    outside = [
        each.group or each.name
        for each in characters
        if not (each.gone or each.absent or order & {each.name, each.group})
    ]
    if not (fight and order and outside):
        return None
    return replace(with_cast(view.game.system, fight.join, [*dict.fromkeys(outside)]), label="Join the fight")


def for_the_rest(view: View) -> dict[int, Button | None]:
    """For each open call, the test that answers it for anyone, unless each has something left to choose."""
    found, system = {}, view.game.system
    for n, call in view.state.records.calls.items():
        rules = call_rules(view.game)
        kind, fixed = rules.test(call.what)
        values = {**fixed, rules.figure: getattr(call, rules.figure)}  # the figure tells two calls for one test apart
        form = button(system, path_of(system, kind), {name: [str(value)] for name, value in values.items() if value})
        found[n] = form if {each.name for each in fields(kind) if each.required} <= {"who", *fixed} else None
    return found


def everything(game: Game) -> Iterator[tuple[str, list[Button]]]:
    """Every command under its heading. `set` is a character's own, and `define` has a form for each kind."""
    for heading, section in sections(game.system).items():
        buttons = [button(game.system, path) for path in section if path not in ("set", "define")]
        if "define" in section:
            buttons[1:1] = button(game.system, "paste"), ADD_A_PLACE
            buttons += [button(game.system, f"define {kind}") for kind in definitions.kinds(game) if kind != "scene"]
        yield "Setting up" if heading == "Start" else heading, buttons


def for_character(view: View, character: Character) -> tuple[list[Button], list[Button]]:
    """The commands that can be about a character: the usual ones, and the others."""
    system, buttons = view.game.system, {}
    for path, definition in recordings(system).items():
        own = fields_of(definition).values()
        subjects = (f.name for f in own if f.name in ("who", "about") or (f.holds.kind in PEOPLE and not f.option))
        if (subject := next(subjects, "")) and path not in ("set", "split") and is_for(path, character):
            buttons[path] = button(system, path, {subject: [character.name]})
    if character.kind != "pc" and view.state.records.held_by(character.id):
        buttons["loot"] = button(system, "loot", {"holders": [character.id]})
    usual = (*game_forms(system).on_a_card, *game_forms(system).usual, *_USUAL)
    return [buttons.pop(path) for path in usual if path in buttons], list(buttons.values())
