"""The commands and events for free rolls."""

from ..base import Faces, Spoken, Text, Who


class Roll(Spoken, frozen=True, tag="roll"):
    expression: Text
    who: Who | None = None
    dice: Faces = ()
    reason: Text = ""
