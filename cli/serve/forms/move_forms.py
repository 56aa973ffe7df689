"""The form of a character's move. The Narrator's has every further option of its command, and none of the limits."""

from collections.abc import Iterable
from contextlib import suppress

import click

from ....core import Campaign, Refusal
from ....core.rules.sheet_keys import whole
from ....core.seats.moves import Input, Move
from ....core.seats.table import Seats
from ...framework import receipts
from ...framework.app import App
from . import catalog
from .command_forms import CommandForm, remarks
from .controls import Control, Controls
from .values import Filled, context_of, in_control, needed


def key_of(id: str, move: Move) -> str:
    return f"move {id} {move.key}"


class MoveForm(CommandForm):
    """One move, for a seat if `seats` has the players' view. Without a `key`, it is the likeliest attack."""

    def __init__(self, app: App, seats: Seats, id: str, key: str, filled: Filled) -> None:
        self.seats, self.id, view = seats, id, seats.view
        attacks = [] if view.players else seats.attacks(id)
        if not (key or attacks or view.players):
            raise Refusal(f"{view.character(id).name} cannot attack now.")
        self.move = move = seats.move(id, key or "".join(each.key for each in attacks[:1]))
        super().__init__(app, view, catalog.path_of(view.game.system, move.command), filled)
        self.key = key_of(id, move)
        self.title = move.label if view.players else f"{view.character(id).name}: {move.label}"
        self.figure, self.note, self.verb = move.figure, move.note, move.verb
        if move.key in [each.key for each in attacks]:
            self.others = [catalog.Button(each.label, key_of(id, each)) for each in attacks if each.key != move.key]

    def controls(self) -> list[Control]:
        maker = Controls(self.view, self.definition, {"who": [self.id]} | self.filled)
        return [maker.limited(each) for each in (*self.move.inputs, *self._further(maker))]

    def _further(self, maker: Controls) -> list[Input]:
        """The options that a seat is not offered. Flags that one of its choices stands for are left out."""
        inputs = self.move.inputs
        taken = {*self.move.fixed, *(each.field for each in inputs)}
        taken |= {value.replace("-", "_") for each in inputs for value in each.choices or ()}
        options = (name for name, field in maker.fields.items() if field.option and not field.holds.then)
        return [] if self.view.players else [Input(name, seldom=True) for name in options if name not in taken]

    def remedy(self, line: str) -> catalog.Button | None:
        """A seat gets the move of its own that the line amounts to, if there is one."""
        button = super().remedy(line)
        if not (button and self.view.players):
            return button
        with suppress(Refusal, click.ClickException, KeyError):
            definition = catalog.recordings(self.system)[button.key]
            command = definition.build(definition.typed(context_of(self.app, definition, button.filled))[0])
            if move := self.seats.move_for(self.id, command):
                return catalog.Button(move.label, key_of(self.id, move))
        return None

    def record(self) -> Iterable[str]:
        move, filled, seated = self.move, self.filled, self.view.players
        if seated and filled.keys() - {each.field for each in move.inputs}:
            raise Refusal("That form has changed.", "Close it, and open it again.")
        for it in move.inputs:  # the Narrator may give a called-out total in place of faces
            if it.required and it.field not in filled and "" not in (it.choices or ()) and (seated or not it.dice):
                raise needed(it.field, it.label or self.fields[it.field].label)
        self._refuse_wild_tn(filled)
        own = {it.field: _as_it_is(it, filled[it.field][-1]) for it in move.inputs if it.label and it.field in filled}
        declared = {name: texts for name, texts in filled.items() if name not in own}
        fields, remarked = self.definition.typed(context_of(self.app, self.definition, declared))
        fields.update(own, **move.fixed)
        command = move.command(**fields)
        if seated:
            self.seats.record(self.id, command, **remarked)
            return ()
        return remarks(receipts.answer(self.app, self.app.campaign.record(command, **remarked)))


def _as_it_is(it: Input, text: str) -> str | int:
    """The value of a field that has no parameter to read it: one of its choices, or else a count."""
    if it.choices is None:
        with in_control(it.field):
            return whole(text, 1)
    if text not in it.choices:
        raise Refusal(f"“{text[:60]}” is no longer on offer.", "Close the form, and open it again.")
    return text


def seat_form(campaign: Campaign, seats: Seats, seat: str, key: str, filled: Filled) -> MoveForm:
    """All that a seat can open is a move of its own character."""
    return MoveForm(App(campaign, files=False), seats, seat, key.removeprefix(f"move {seat} "), filled)
