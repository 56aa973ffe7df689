"""Forms for moves. A control is what the command's definition says of a field, within the move's limits."""

from collections.abc import Mapping, Sequence
from typing import Literal

import click
from msgspec import Struct

from ...core import Refusal
from ...core.seats.moves import Input, Move
from ..framework import root
from ..framework.app import App
from ..framework.command_types import Recording, Values, take_remarks
from ..framework.fields import Field, Kind, fields_of

Widget = Literal["choice", "checkbox", "number", "text", "keypad"]
# What a page sends of a form: for each field that was filled in, its texts.
FormData = Mapping[str, Sequence[str]]

_WIDGETS: dict[Kind, Widget] = {"flag": "checkbox", "number": "number", "target number": "number", "entry": "number"}


class Control(Struct, frozen=True):
    """One control of a form."""

    widget: Widget
    label: str
    input: Input


class Form:
    """A move's form: its controls, and the reading of what was entered in them. It holds no limit of a seat's."""

    def __init__(self, app: App, move: Move) -> None:
        definition = root.recording_of(app, move.command)
        assert definition, "every move is a command that can be typed"
        self.app, self.move = app, move
        self.definition: Recording = definition
        fields = fields_of(definition)
        self.controls = [_control(each, fields.get(each.field)) for each in move.inputs]

    def read(self, data: FormData) -> tuple[Values, Values]:
        """The command's fields and the remarks, read as if they had been typed."""
        if data.keys() - {each.field for each in self.move.inputs}:
            raise Refusal("That form has changed.", "Close it, and open it again.")
        for control in self.controls:
            if control.input.required and not data.get(control.input.field) and "" not in (control.input.choices or ()):
                raise Refusal(f"“{control.label}” is needed.")
        typed = {name: self._value(name, texts) for name, texts in data.items() if texts}
        remarks, shape = take_remarks(typed), self.definition.shape
        return {**(shape(typed) if shape else typed), **self.move.fixed}, remarks

    def _value(self, name: str, texts: Sequence[str]) -> object:
        parameter = next((each for each in self.definition.params if each.name == name), None)
        if parameter is None:
            return texts[0]
        value = texts if parameter.multiple or parameter.nargs == -1 else texts[0]
        return parameter.type_cast_value(click.Context(self.definition, obj=self.app), value)


def _control(input: Input, field: Field | None) -> Control:
    """A field that is typed in another shape, as an attack's style is by flags, is named by its move."""
    label = field.label if field else input.field.capitalize()
    if input.choices is not None:
        return Control("choice", label, input)
    if input.dice:
        return Control("keypad", label, input)
    if input.only:
        return Control("checkbox", label, input)
    return Control(_WIDGETS.get(field.holds.kind, "text") if field else "text", label, input)
