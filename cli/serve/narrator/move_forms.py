"""A character's moves in the Narrator's hands: a seat's form, with every further option of its command."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ....core import Refusal
from ....core.seats.moves import Input, Move
from ....core.seats.table import Seats
from ...framework import receipts
from ...framework.app import Answer, App
from ...framework.syntax import PEOPLE
from ..forms import Form
from . import menus
from .command_forms import CommandForm
from .controls import Control, Controls, choice
from .values import Filled


def key_of(id: str, move: Move) -> str:
    return f"move {id} {move.key}"


def _score(label: str) -> int:
    found = re.search(r"(?:^| )(\d+)$", label)
    return int(found[1]) if found else -1


def _start(it: Input) -> str:
    """The value at which a choice starts. One among named scores, such as `Careful 2`, starts at the best."""
    scores = {value: _score(label) for value, label in (it.choices or {}).items() if value.isalpha()}
    if scores and min(scores.values()) >= 0 and "" not in (it.choices or ()):
        return max(scores, key=scores.__getitem__)
    return it.default or ""


def attacks(seats: Seats, id: str) -> list[Move]:
    """A character's attacks: first the one that they made last, or else the one with the highest figure."""
    struct = menus.recordings(seats.view.game.system)["attack"].struct
    moves = {move.key: move for panel in seats.panels(id) for move in panel.moves if move.command is struct}
    made = (each.command for each in seats.recent.standing if isinstance(each.command, struct))
    last = next((command for command in made if getattr(command, "who", None) == id), None)

    def likelihood(move: Move) -> tuple[bool, int]:
        return all(getattr(last, field, None) == value for field, value in move.fixed.items()), _score(move.figure)

    return sorted(moves.values(), key=likelihood, reverse=True)


class MoveForm(CommandForm):
    """One move of any character. Without a `key`, it is their likeliest attack."""

    def __init__(self, app: App, seats: Seats, id: str, key: str, filled: Filled) -> None:
        name, own = seats.view.character(id).name, attacks(seats, id)
        if not (key or own):
            raise Refusal(f"{name} cannot attack now.")
        self.move = move = seats.move(id, key or own[0].key)
        super().__init__(app, seats.view, key_of(id, move), Form(app, move).definition, filled)
        self.title, self.figure, self.note, self.verb = f"{name}: {move.label}", move.figure, move.note, move.verb
        if move.key in [each.key for each in own]:
            self.others = [menus.Button(each.label, key_of(id, each)) for each in own if each.key != move.key]
        self._maker = Controls(self.view, self.definition, {"who": [id]} | filled)

    def _further(self) -> list[str]:
        """The options that a seat is not offered. Flags that one of its choices stands for are left out."""
        inputs = self.move.inputs
        taken = {*self.move.fixed, *(each.field for each in inputs)}
        taken |= {value.replace("-", "_") for each in inputs for value in each.choices or ()}
        fields = self._maker.fields.items()
        return [name for name, field in fields if field.option and name not in taken and not field.holds.then]

    def controls(self) -> list[Control]:
        further = (next(self._maker.of(self._maker.fields[name])) for name in self._further())
        return [*self._of_a_seat(), *(replace(control, seldom=True, dependent=False) for control in further)]

    def _of_a_seat(self) -> Iterator[Control]:
        for each in Form(self.app, self.move).controls:
            it, field = each.input, self._maker.fields.get(each.input.field)
            if field and field.holds.kind in PEOPLE:
                choices = it.choices or {}
                control = Control("choice", it.field, each.label, [""], choices, suggestions=self._maker.absent)
            elif it.field == "mod":  # a seat's stops at its limit
                control = Control("number", it.field, each.label)
            elif it.choices is not None:
                control = choice(it.field, each.label, it.choices, [_start(it)], it.note)
            elif it.dice:
                control = Control(
                    "keypad", it.field, each.label, note=it.note, count=it.dice.count, sides=it.dice.sides
                )
            elif each.widget == "checkbox":
                control = Control("checkbox", it.field, each.label, choices={it.only or "true": ""}, note=it.note)
            elif field:
                control = replace(next(self._maker.of(field)), dependent=False)
            else:
                control = Control("text", it.field, each.label, note=it.note)
            yield replace(control, seldom=it.seldom)

    def answer(self, dry_run: bool) -> Answer:
        # A called-out total can take the place of faces, so what is missing is left to the rules.
        inputs = [replace(each, required=False) if each.dice else each for each in self.move.inputs]
        inputs += map(Input, (*self._further(), "secret", "overrule"))
        lists = {name for name, field in self._maker.fields.items() if field.repeats}
        filled = {name: texts if name in lists else texts[-1:] for name, texts in self.filled.items()}
        fields, remarks = Form(self.app, replace(self.move, inputs=inputs)).read(filled)
        return receipts.answer(self.app, self.app.campaign.record(self.move.command(**fields), **remarks))
