"""The controls of a form, each made from what a command's definition says of a field."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from textwrap import shorten
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ....core.queries.view import View
from ....core.seats.moves import MODIFIER, Input
from ....events.common import CloseThread
from ...framework import params
from ...framework.command_types import Recording
from ...framework.fields import Field, Holds, PartialCommand, fields_of
from ...framework.syntax import PEOPLE
from . import wording
from .catalog import game_forms, spoken
from .people import MOST_SUGGESTIONS, People
from .values import BARE, THEN, Filled, parts, takes_several

Widget = Literal[
    "choice", "choices", "select", "checkbox", "number", "digits", "text", "area", "keypad", "hidden", "group", "says",
    "shows",
]  # fmt: skip

MOST_CHIPS = 14
FEW_PLACES = 3  # among the subjects to tap
FEW_OPTIONS = 2  # a command with no more of its own shows them all at once
# Otherwise a form shows these and its game's, and the others wait under More.
PROMINENT = {"hide_tn", "difficulty", "dice", "title", "about", "giver", "count", "target", "who", "due", "nights"}
_ALWAYS_SELDOM = ("why", "because", "new")
# A form neither looks nor reads files, and its foot holds the remarks on secrecy and overruling.
_LEFT_OUT = {"path", "encoding", "players", "at", "as_played", "since", "secret", "overrule"}
_EXAMPLES = {
    "dice": "5, or 2d6+1",
    "faces": "3,5",
    "keys": "blood=2,guts=1",
    "due": "A day, +7 or a date",
    "item": "30 gold, rope",
}
_SEVERAL = {"party": "The party", "failed": "Those who failed", "passed": "Those who passed"}


class Control(Struct, frozen=True):
    """One control, with what it holds when its form opens."""

    widget: Widget
    name: str
    label: str = ""
    values: Sequence[str] = ()
    choices: Mapping[str, str] = {}  # labels by value
    note: str = ""
    example: str = ""
    suggestions: Sequence[str] = ()  # for a text; beside choices, for a box that takes any other
    adds: Mapping[str, bool] = {}  # the suggestions that a tap adds to a text's list, and whether a second tap counts
    count: int = 0  # of dice, if it does not vary
    sides: int = 0
    members: Sequence["Control"] = ()  # of a group
    covers: Mapping[str, Sequence[str]] = {}  # for a word such as `party`, the choices that are never ticked with it
    seldom: bool = False
    dependent: bool = False  # its choices follow from other controls

    @property
    def shown(self) -> Filled:
        """What it sends if it is left alone."""
        if self.widget == "group":
            return {name: texts for each in self.members for name, texts in each.shown.items()}
        return {self.name: [text for text in self.values[: None if self.widget == "choices" else 1] if text]}


def choice(name: str, label: str, choices: Mapping[str, str], values: Sequence[str], note: str = "") -> Control:
    """One of some choices, which always include the one that it holds."""
    choices = {**choices, **{value: spoken(value) for value in values if value not in choices}}
    widget: Widget = "choice" if len(choices) <= MOST_CHIPS else "select"
    return Control(widget, name, label, values or [""], choices, note)


class Controls:
    """The maker of one command's controls, holding the values in `filled`. A `cast` stands in for those present."""

    def __init__(self, view: View, definition: Recording, filled: Filled, cast: Sequence[str] = ()) -> None:
        self.view, self.definition, self.filled, self.cast = view, definition, filled, cast
        self.people = People(view, definition.name)
        self.fields = {name: field for name, field in fields_of(definition).items() if name not in _LEFT_OUT}
        options = [name for name, field in self.fields.items() if field.option and name not in _ALWAYS_SELDOM]
        self._prominent = {*PROMINENT, *game_forms(view.game.system).prominent}
        self._prominent.update(options if len(options) <= FEW_OPTIONS else ())

    def all(self) -> list[Control]:
        return [control for field in self.fields.values() for control in self.of(field)]

    def of(self, field: Field) -> Iterator[Control]:
        name, kind = field.name, field.holds.kind
        used = bool(self.filled.get(name) or parts(self.filled, name))
        usual = name in self._prominent and kind != "by character" and not (name == "dice" and "item" in self.fields)
        seldom = bool(field.option) and not (field.required or usual or used)
        yield replace(self._main(field), seldom=seldom)
        if field.holds.then and kind != "by character":
            label = "What they test" if kind in PEOPLE else "Detail"
            yield replace(self._plain(f"{name}:{THEN}", label, field.holds.then, optional=True), seldom=seldom)
        if name in ("dice", "total") and "each" in self.definition.struct.__struct_fields__ and "who" in self.fields:
            yield replace(self._by_character(field, f"{field.label}, for each"), seldom=not parts(self.filled, name))

    def limited(self, it: Input) -> Control:
        """A field's control as a move has it. The Narrator may name anyone, and give any modifier."""
        field, seated = self.fields.get(it.field), self.view.players
        label = it.label or self.fields[it.field].label
        if it.aim:
            others = [] if seated else self.people.absent
            widget: Widget = "choices" if it.several else "choice"
            control = Control(widget, it.field, label, [""], it.choices or {}, suggestions=others)
        elif it.choices is not None and (seated or it != MODIFIER):
            control = choice(it.field, label, it.choices, list(filter(None, [(not seated and it.best) or it.default])))
        elif it.dice:
            example = "Tap the faces that you rolled" if it.required else ""
            control = Control("keypad", it.field, label, example=example, count=it.dice.count, sides=it.dice.sides)
        elif it.only:
            control = Control("checkbox", it.field, label, choices={it.only: ""})
        elif field and not it.label and not (seated and field.holds.kind == "target number"):
            control = self._main(field)
        else:
            control = Control("digits", it.field, label, [it.default or ""])
        return replace(control, note=it.note or control.note, seldom=it.seldom, dependent=False)

    def _main(self, field: Field) -> Control:
        name, holds, values = field.name, field.holds, self.filled.get(field.name, [])
        if holds.kind in PEOPLE:
            return self._people(field, values)
        if holds == params.SUBJECT and field.repeats:
            return self._subjects(field, values)
        if holds.kind == "by character":
            return self._by_character(field, field.label)
        if holds.kind == "flag":
            return Control("checkbox", name, field.label, values, note=wording.helpful(field.help, self.definition))
        if holds.kind == "keys" and not field.option:
            given = parts(self.filled, name)
            keys = dict.fromkeys(self._offered(holds), "") if self.definition.name != "set" else {}
            boxes = [Control("text", f"{name}:{key}", spoken(key), [text]) for key, text in (keys | given).items()]
            return Control("group", "wide", members=boxes)
        if holds.kind == "faces" and holds.sides:
            return Control("keypad", name, field.label, values, count=holds.count, sides=holds.sides)
        if self.definition.struct is CloseThread and name == "thread":
            return choice(name, field.label, self._threads(values), values)
        if name == "text" and field.required:
            return Control("area", name, field.label, values)
        if field.repeats and holds.choices and holds.kind == "name":
            offered = self._offered(holds)
            choices = {each: spoken(each) for each in (*offered[:MOST_CHIPS], *values)}
            return Control("choices", name, field.label, values, choices, suggestions=offered or [""], dependent=True)
        return self._plain(name, field.label, holds, optional=bool(field.option) and not field.required)

    def _plain(self, name: str, label: str, holds: Holds, optional: bool) -> Control:
        offered, values = self._offered(holds), self.filled.get(name, [])
        if holds.kind == "choice" and offered:
            choices = ({"": "–"} if optional else {}) | {each: spoken(each) for each in offered}
            return replace(choice(name, label, choices, values), dependent=callable(holds.choices))
        example = _EXAMPLES.get(name if holds.kind == "name" else holds.kind, "")
        widget: Widget = "number" if holds.kind in ("number", "entry") and holds.shown == "N" else "text"
        dependent = callable(holds.choices)
        return Control(widget, name, label, values, example=example, suggestions=offered, dependent=dependent)

    def _offered(self, holds: Holds) -> list[str]:
        """Until one character is chosen, the choices are the first hero's."""
        typed = {name: texts[-1] for name, texts in self.filled.items() if texts}
        if (
            "who" in self.fields
            and self.people.present
            and typed.get("who", "party") in (*_SEVERAL, *self.people.groups)
        ):
            typed["who"] = self.people.present[0].id
        return holds.offered(PartialCommand(self.view, typed))[:MOST_SUGGESTIONS]

    def _threads(self, held: Sequence[str]) -> dict[str, str]:
        """The open threads, newest first, after any that is closed but that the form holds."""
        texts = {str(each["entry"]): each["text"] for each in reversed(self.view.threads(MOST_SUGGESTIONS))}
        closed = {
            n: getattr(self.view.entry(int(n)).command, "text", n) for n in held if n.isdecimal() and n not in texts
        }
        return {n: shorten(text, 90, placeholder="…") for n, text in (closed | texts).items()}

    def _subjects(self, field: Field, values: list[str]) -> Control:
        """Those on stage and the latest places and things, with a box for any other subject."""
        people, places = self.people, self.people.sheetless
        near = dict.fromkeys(each.group or each.name for each in people.present)
        choices = {each: each for each in (*islice(near, MOST_CHIPS), *places[:FEW_PLACES], *values)}
        others = [*places[FEW_PLACES:], *people.absent] or [""]
        return Control("choices", field.name, field.label, values, choices, suggestions=others)

    def _people(self, field: Field, values: list[str]) -> Control:
        several = takes_several(self.definition, field) or (field.repeats and not field.holds.then)
        choices = {} if several or field.required else {"": "–"}
        if several and (field.holds.kind == "characters" or not field.repeats):
            choices |= {word: _SEVERAL[word] for word in self.people.words}
        elif field.holds.kind == "character" and field.holds.choices is not params.characters:
            choices |= {
                word: _SEVERAL[word] for word in field.holds.offered(PartialCommand(self.view, {})) if word in _SEVERAL
            }
        grouped = field.holds.kind == "characters" or takes_several(self.definition, field)
        for each in self.people.present:
            choices |= {each.group: f"Every {each.group}"} if each.group and grouped else {}
            choices[each.name] = each.name
        choices |= {value: value for value in values if value not in choices}
        covers = {"party": [*(each.name for each in self.people.present if each.kind == "pc"), "failed", "passed"]}
        covers |= {
            group: [each.name for each in self.people.present if each.group == group] for group in self.people.groups
        }
        widget: Widget = "choices" if several else "choice"
        others = [*(self.people.sheetless if field.holds.any_subject else ()), *self.people.absent]
        return Control(widget, field.name, field.label, values or [""], choices, suggestions=others, covers=covers)

    def _by_character(self, field: Field, label: str) -> Control:
        given, then = parts(self.filled, field.name), field.holds.then
        present = ((each.group if then else "") or each.name for each in self.people.present if not each.absent)
        names = dict.fromkeys((*(self.cast or present), *given))
        offered = {each: spoken(each) for each in self._offered(then)} if then and then.choices else {}
        plans = {"": "–", BARE: "No plan yet", **offered} if offered else {}
        widget: Widget = "select" if plans else "text"
        members = [Control(widget, f"{field.name}:{name}", name, [given.get(name, "")], plans) for name in names]
        return Control("group", field.name, label, members=members)
