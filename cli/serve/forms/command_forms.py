"""The form of a command, which is the base of every other form."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import fields

from ....core import Overrulable, Refusal
from ....core.errors import Hint
from ....core.prose import listed
from ....core.queries.view import View
from ....events.common import Give, Spend
from ....events.common.calls import CallForRoll, CallOff
from ....projections.item_names import item_key
from ...framework import secret_flag
from ...framework.app import Answer, App
from ...framework.command_types import Recording
from ...framework.fields import fields_of
from . import catalog, wording
from .controls import Control, Controls
from .values import Filled, context_of, needed, parts

HIGHEST_TN = 50


class CommandForm:
    """A form that records one command. `key` names it to the server, and `filled` is what it holds."""

    verb = "Record"
    previews = False  # whether it shows what would change, before it records
    may_be_secret = True  # whether it asks. Some entries always are, and some never.
    plays = False  # whether it changes the stage, so that a book which it was opened from closes
    figure = quote = ""
    others: Sequence[catalog.Button] = ()  # forms to switch to
    apt: Sequence[str] = ()  # the terms of a correction that its last preview gave cause to offer

    def __init__(self, app: App, view: View, key: str, filled: Filled, definition: Recording | None = None) -> None:
        self.app, self.view, self.key, self.filled, self.system = app, view, key, filled, view.game.system
        self.definition = definition or catalog.recordings(self.system)[key]
        self.fields, self.title = fields_of(self.definition), catalog.label(self.system, key)
        summary = (self.definition.help or "").strip().partition("\n")[0].partition(". ")[0].rstrip(".") + "."
        repeats = summary.replace(" a ", " ").startswith(self.title.replace(" a ", " "))
        self.may_be_secret &= self.definition.struct not in (CallForRoll, CallOff)
        self.note = "" if repeats else wording.helpful(summary, self.definition)
        if any(field.holds.kind == "faces" and field.holds.sides for field in self.fields.values()):
            self.verb = "Roll"

    def controls(self) -> list[Control]:
        return Controls(self.view, self.definition, self.filled).all()

    def remedy(self, line: str) -> catalog.Button | None:
        """The button for the remedy of one of its refusals."""
        return catalog.remedy_button(self.system, line)

    def preview(self) -> Iterable[str]:
        """What it would change, if it `previews`."""
        return ()

    def record(self) -> Iterable[str]:
        """Record it. Gives what there is to say besides the entry, which a page has from the log."""
        return remarks(self._invoke(self.filled))

    def _invoke(self, filled: Filled) -> Answer:
        absent = [field for name, field in self.fields.items() if not (filled.get(name) or parts(filled, name))]
        essential = () if "path" in filled else [each.name for each in fields(self.definition.struct) if each.required]
        if field := next((field for field in absent if field.required or field.name in essential), None):
            raise needed(field.name, field.label)
        self._refuse_dashed_secret(filled)
        self._refuse_wild_tn(filled)
        self._refuse_secret_items(filled)
        head, answer = self.app.campaign.entries, self.definition.invoke(context_of(self.app, self.definition, filled))
        if self.app.campaign.entries == head and (field := next(iter(absent), None)):  # so the command only looked
            raise needed(field.name, field.label)
        return answer

    def _refuse_wild_tn(self, filled: Filled) -> None:
        for name, field in () if "overrule" in self.filled else self.fields.items():
            text = "".join(filled.get(name, ())[-1:])
            if field.holds.kind == "target number" and text.isdecimal() and int(text[:9]) > HIGHEST_TN:
                raise Overrulable(f"No roll comes near a TN of {text[:9]}.", Hint("Is that a slip?", field=name))

    def _refuse_secret_items(self, filled: Filled) -> None:
        """A form offers every item, and one tap would spell out a secret one in the open."""
        if (
            self.definition.struct not in (Give, Spend)
            or "item" not in filled
            or filled.keys() & {"secret", "overrule"}
        ):
            return
        ours, theirs = (
            {item_key(item): item for held in view.state.records.items.values() for item in held}
            for view in (self.view, self.app.campaign.view(players=True))
        )
        typed = f" {item_key(' '.join(filled['item']))} ".replace(",", " ")
        if secret := [item for key, item in ours.items() if key not in theirs and f" {key} " in typed]:
            hint = Hint("Tick “Secret” to keep it so.", field="item")
            raise Overrulable(f"The players do not know of {listed(secret)}, and would read its name.", hint)

    def _refuse_dashed_secret(self, filled: Filled) -> None:
        """A box is always text, so a `--secret` that was typed out of habit would be read by the players."""
        for name, field in () if "secret" in filled else self.fields.items():
            try:
                asks = not field.option and secret_flag.take_flag(filled.get(name, ()))[1]
            except Refusal:
                asks = True
            if asks:
                hint = Hint("Tick “Secret”, or leave the dash out.", field=name)
                raise Refusal("That text seems to ask for secrecy.", hint)


def remarks(answer: Answer) -> Iterable[str]:
    """The lines of an answer after its entry's own. Those of several entries are all in the log."""
    return () if "parts" in answer.data() else map(wording.for_a_page, islice(answer.lines(), 1, None))
