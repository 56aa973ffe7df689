"""The commands and events for free rolls."""

from ..base import Command, Faces, Text, Who


class Roll(Command, frozen=True, tag="roll"):
    expression: Text
    who: Who | None = None
    dice: Faces = ()
    reason: Text = ""
