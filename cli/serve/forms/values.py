"""What a form holds, and the one path from that to its command's parameters.

A control is named for its field. One for a part of a field adds that: `dice:Aria`, `keys:health`, `vs:then`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ....core import Refusal
from ....core.errors import Hint
from ....events.base import AND, OwnRoll
from ....events.common.calls import CallForRoll
from ...framework.app import App
from ...framework.command_types import Recording
from ...framework.fields import Field, fields_of
from ...framework.syntax import is_dashed, syntax_of

Filled = dict[str, list[str]]
THEN = "then"
BARE = "-"  # a character's name without a value, as for one who has no plan yet
_OWN_ROLLS = ("faces", "number", "flag")  # the kinds of field whose parts are each one character's roll


def takes_several(definition: Recording, field: Field) -> bool:
    """Whether one word of a field may list characters."""
    struct = definition.struct
    if struct is CallForRoll:
        return field.name == "cast"
    return field.name in struct.aimed or (field.name == "who" and struct.several)


def parts(filled: Mapping[str, Sequence[str]], field: str) -> dict[str, str]:
    start = f"{field}:"
    return {name.removeprefix(start): texts[-1] for name, texts in filled.items() if name.startswith(start) and texts}


def needed(name: str, label: str) -> Refusal:
    return Refusal(f"“{label}” is needed.", Hint("", field=name))


@contextmanager
def in_control(name: str) -> Iterator[None]:
    """A block that reads one control, so that its refusal is that control's."""
    try:
        yield
    except click.BadParameter as error:
        raise Refusal(error.message[:500], Hint("", field=name)) from None
    except Refusal as refusal:
        raise Refusal(refusal.message, Hint(refusal.hint, field=name)) from None


def _given(definition: Recording, field: Field, filled: Filled) -> Iterator[list[str]]:
    """The words for each time that a field is given."""
    holds, texts, named = field.holds, filled.get(field.name, []), parts(filled, field.name)
    if holds.then and holds.kind != "by character":
        then = named.pop(THEN, "")
        if texts and field.option and not then:
            raise needed(f"{field.name}:{THEN}", "What they test")
        yield from ([text, then] if then else [text] for text in texts[-1:])
    elif holds.words_in:
        yield from map(holds.words_in, texts[-1:])
    elif takes_several(definition, field):
        yield from [[AND.join(texts)]] if texts else ()
    else:
        yield from ([text] for text in (texts if field.repeats else texts[-1:]))
    if holds.kind not in _OWN_ROLLS:
        bare = holds.kind == "by character"
        yield from ([name if bare and text == BARE else f"{name}={text}"] for name, text in named.items())


def context_of(app: App, definition: Recording, filled: Filled) -> click.Context:
    """A form, as if its command had been parsed. No word of it can be taken for an option, or for another field."""
    context, fields = click.Context(definition, obj=app), fields_of(definition)
    rolls: dict[str, dict[str, Any]] = {}
    for parameter in (each for each in definition.params if each.name in fields):
        field = fields[parameter.name or ""]
        if given := list(_given(definition, field, filled)):
            words = [word for each in given for word in each]
            value = given if parameter.nargs > 1 else words if field.repeats or field.phrase else words[-1]
            with in_control(field.name):
                cast = parameter.type_cast_value(context, value)
                context.params[field.name] = (
                    parameter.callback(context, parameter, cast) if parameter.callback else cast
                )
            context.set_parameter_source(field.name, click.ParameterSource.COMMANDLINE)
        if field.holds.kind in _OWN_ROLLS and field.name in OwnRoll.__struct_fields__:
            for who, text in parts(filled, field.name).items():
                with in_control(f"{field.name}:{who}"):
                    rolls.setdefault(who, {})[field.name] = parameter.type.convert(text, parameter, context)
    if "each" in definition.struct.__struct_fields__:
        context.meta["each"] = tuple(OwnRoll(who, **roll) for who, roll in rolls.items())
    return context


def filled_from(definition: Recording, words: Sequence[str]) -> Filled:
    """The form that holds the words of a long form, whose last argument may be missing."""
    syntax, fields, rest = syntax_of(definition), fields_of(definition), iter(words)
    filled: Filled = {}
    loose: list[str] = []
    for word in rest:
        if word == "--":
            loose += rest
        elif not is_dashed(word):
            loose.append(word)
        elif word in (option := syntax.options[word]).opts:
            given = ["true"] if option.is_flag else [next(rest) for _ in range(option.nargs)]
            _fill(definition, fields[option.name or ""], given, filled)
    for field, given in syntax.placed(loose) or syntax.placed([*loose, ""]) or ():
        for each in [[word] for word in given] if field.repeats else [given]:
            if any(each):
                _fill(definition, field, each, filled)
    return filled


def _fill(definition: Recording, field: Field, words: list[str], filled: Filled) -> None:
    kind, (name, equals, value) = field.holds.kind, words[0].partition("=")
    if kind == "by character" and (equals or not field.option):
        filled[f"{field.name}:{name}"] = [value or BARE]
    elif equals and (kind in _OWN_ROLLS or (kind == "keys" and not field.option)):
        filled[f"{field.name}:{name}"] = [value]
    elif field.holds.then and field.name not in filled:
        filled |= {field.name: words[:1], f"{field.name}:{THEN}": [" ".join(words[1:])] if words[1:] else []}
    else:
        text = " ".join(f'"{word}"' if field.holds.words_in and " " in word else word for word in words)
        filled.setdefault(field.name, []).extend(text.split(AND) if takes_several(definition, field) else [text])
