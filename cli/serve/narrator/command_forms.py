"""The form of a command, and the base of the Narrator's other forms."""

from collections.abc import Sequence

from ....core import Refusal
from ....core.queries.view import View
from ...framework import root
from ...framework.app import Answer, App
from ...framework.command_types import Recording
from ...framework.fields import fields_of
from . import menus
from .controls import Control, Controls
from .values import Filled, context_of


class CommandForm:
    """A form that records one command. `key` names it to the server, and `filled` is what it holds."""

    verb = "Record"
    previews = False  # whether it shows what would change, before it records
    figure = quote = ""
    others: Sequence[menus.Button] = ()  # forms to switch to
    apt: Sequence[str] = ()  # the terms of a correction that its last answer gave cause to offer

    def __init__(self, app: App, view: View, key: str, definition: Recording, filled: Filled) -> None:
        self.app, self.view, self.key, self.definition, self.filled = app, view, key, definition, filled
        self.title, summary = menus.label(key), menus.summary(definition)
        self.note = "" if summary.replace(" a ", " ").startswith(self.title.replace(" a ", " ")) else summary
        if any(field.holds.kind == "faces" and field.holds.sides for field in fields_of(definition).values()):
            self.verb = "Roll"

    @property
    def labels(self) -> dict[str, str]:
        """What a refusal calls each option."""
        return {field.option: field.label for field in fields_of(self.definition).values()}

    def controls(self) -> list[Control]:
        return Controls(self.view, self.definition, self.filled).all()

    def answer(self, dry_run: bool) -> Answer:
        """Record it. Only a form that `previews` takes a dry run."""
        if self.definition.instead or self.key == "day":  # without its arguments, it would only look
            for field in fields_of(self.definition).values():
                if not (field.option or field.name in self.filled):
                    raise Refusal(f"“{field.label}” is needed.")
        return self._invoke(self.filled)

    def _invoke(self, filled: Filled) -> Answer:
        answer = root.invoke(context_of(self.app, self.definition, filled))
        assert answer
        return answer
