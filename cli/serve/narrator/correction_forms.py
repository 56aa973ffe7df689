"""The forms of corrections. Each shows what would change before it records."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import fields, replace

from ....core import Receipt, Refusal
from ....core.prose import numbered
from ....core.queries.view import View
from ....core.rules.sheet_keys import whole
from ....events.base import Command
from ....events.corrections import Accept, Reveal
from ...framework.app import App
from ...framework.command_types import Values
from ...framework.entry_line import line_of
from ...framework.fields import fields_of
from ...prompt.tokenizer import split
from ..forms.catalog import Button, path_of, recordings
from ..forms.command_forms import CommandForm
from ..forms.controls import Control, Controls
from ..forms.values import Filled, context_of, filled_from, needed
from .preparation_forms import DefineForm, SceneForm
from .previews import changes_in
from .sheet_forms import AddForm

TITLES = {
    "undo": "Undo", "redo": "Redo", "amend": "Amend", "rejudge": "Judge again", "accept": "Accept", "reveal": "Reveal"
}  # fmt: skip
_NOTES = {
    "rejudge": "It is decided anew, on the same dice.",
    "accept": "It stands as it was played.",
    "reveal": "The players will see it.",
}
_TERMS = {
    "rejudge": ("Rejudge", "Judge later entries again, on the same dice."),
    "keep_deaths": ("Keep deaths", "In rejudging, let the same characters live and die."),
    "cascade": ("Cascade", "Also undo what cannot stand without it."),
}
# In a correction's form, these are remarks on the correction.
_REMARKS = ("why", "overrule", "secret")


class CorrectionForm(CommandForm):
    """Undoing, redoing, judging again, accepting or revealing."""

    previews, may_be_secret = True, False
    terms = tuple(Control("checkbox", name, label, note=note) for name, (label, note) in _TERMS.items())

    def __init__(self, app: App, view: View, action: str, numbers: str, filled: Filled) -> None:
        self.app, self.view, self.key, self.action, self.filled = app, view, f"{action} {numbers}", action, filled
        self.system, self.fields = view.game.system, {}
        self.entries = [whole(each, 1, 10**12) for each in numbers.split(" ")]
        self.title, self.note = f"{TITLES[action]} {numbered(self.entries)}", _NOTES.get(action, "")
        self.verb = "Judge it again" if action == "rejudge" else f"Confirm {action}"
        self.quote = view.entry(self.entries[0]).happened if len(self.entries) == 1 else ""

    def controls(self) -> list[Control]:
        why = Control("text", "why", "Reason for the correction", seldom=True)
        if self.action not in ("undo", "amend") or all(map(self.view.story.secret, self.entries)):
            return [why]
        return [Control("checkbox", "secret", "Hide it", note="It goes from the players’ pages altogether."), why]

    def remedy(self, line: str) -> Button | None:
        """Only another correction: a line of play would be for today, and not for the entry's time."""
        return super().remedy(line) if line.partition(" ")[0] in TITLES else None

    def preview(self) -> Iterable[str]:
        try:
            receipt = self._record(dry_run=True, **self._terms())
        except Refusal:
            with suppress(Refusal):
                self._record(dry_run=True, **self._terms() | {"cascade": True})
                self.apt = ["cascade"]
            raise
        self.apt = ["rejudge", "keep_deaths"] if receipt.settled else ["rejudge"] if receipt.open else []
        return changes_in(receipt)

    def record(self) -> Iterable[str]:
        self._record(**self._terms())
        return ()

    def _terms(self) -> Values:
        terms: Values = {name: True for name in (*_TERMS, "secret") if name in self.filled}
        if "keep_deaths" in terms:
            terms["rejudge"] = True
        return terms | {name: self.filled[name][-1] for name in ("why", "overrule") if name in self.filled}

    def _record(self, **terms: Any) -> Receipt:
        campaign, entry = self.app.campaign, self.entries[0]
        match self.action:
            case "undo":
                return campaign.undo(*self.entries, **terms)
            case "redo":
                return campaign.redo(entry, **terms)
            case "rejudge":
                return campaign.amend(entry, {}, **terms)
        remarks = {name: value for name, value in terms.items() if name not in _TERMS}
        return campaign.record(Reveal(entry) if self.action == "reveal" else Accept(tuple(self.entries)), **remarks)


class AmendForm(CorrectionForm):
    """An entry's own command, with its values and dice. Only what is changed in the form is amended."""

    def __init__(self, app: App, view: View, number: str, filled: Filled) -> None:
        super().__init__(app, view, "amend", number, filled)
        self.asked = app.campaign.asked(self.entries[0])
        if not (path := path_of(self.system, type(self.asked))):
            raise Refusal("No form holds that entry.", "Undo it, and record it again.")
        self.definition = definition = recordings(self.system)[path]
        self.fields, words = fields_of(definition), split(line_of(app, view, self.entries[0]))[len(path.split()) :]
        self.was = {name: texts for name, texts in filled_from(definition, words).items() if name not in _REMARKS}
        self.overrule = view.entry(self.entries[0]).remarks.overrule

    @cached_property
    def _then(self) -> View:
        """The campaign as it was at the entry, whose stage and sheets give the choices."""
        return self.app.campaign.view(self.entries[0])

    def controls(self) -> list[Control]:
        return [*self._own_controls(self.filled or self.was), *super().controls()]

    def _own_controls(self, filled: Filled) -> list[Control]:
        match self.definition.name if "keys" in self.definition.struct.__struct_fields__ else "":
            case "add":
                controls = AddForm(self.app, self.view, "add", filled).controls()
            case "define" if self.was["kind"] == ["scene"]:
                controls = SceneForm(self.app, self.view, "prep add", filled).controls()
            case "define":
                controls = DefineForm(self.app, self.view, self.was["kind"][0], filled).controls()
            case _:
                controls = Controls(self._then, self.definition, filled).all()
        return [each for each in controls if each.name not in _REMARKS]

    def _typed(self, filled: Filled) -> Values:
        typed, remarks = self.definition.typed(context_of(self.app, self.definition, filled))
        return typed | {"because": remarks.get("because", 0)}

    def _record(self, **terms: Any) -> Receipt:
        shown = {name: texts for each in self._own_controls(self.was) for name, texts in each.shown.items()}
        given = {name: self.filled.get(name, []) for name in shown}
        edited = {name: texts for name, texts in given.items() if set(texts) != set(shown[name])}
        for name in (name for name, texts in edited.items() if not texts and name in self.fields):
            if self.fields[name].required:
                raise needed(name, self.fields[name].label)
        self._refuse_wild_tn(edited)
        old, new = self._typed(self.was), self._typed(self.was | edited)
        defaults: Values = {field.name: field.default for field in fields(self.asked)} | {"keys": {}}
        changes: Values = {
            name: new.get(name, defaults.get(name)) for name in old | new if old.get(name) != new.get(name)
        }
        terms = {"overrule": self.overrule, "because": changes.pop("because", None)} | terms
        amended: Command | Values = changes
        if (
            "keys" in changes and old.get("keys", {}).keys() - changes["keys"].keys()
        ):  # only a whole command drops a key
            amended = replace(self.asked, **changes)
        elif "keys" in changes:
            changes["keys"] = {
                key: text for key, text in changes["keys"].items() if old.get("keys", {}).get(key) != text
            }
        return self.app.campaign.amend(self.entries[0], amended, **terms)
