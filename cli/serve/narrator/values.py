"""What a form holds, and the words of a command that say the same.

A control is named for its field. One for a part of a field adds that: `dice:Aria`, `keys:health`, `vs:then`.
"""

from collections.abc import Iterator, Mapping, Sequence

import click

from ....core import Refusal
from ....events.base import AND
from ....events.common.calls import CallForRoll
from ...framework import secret_flag
from ...framework.app import App
from ...framework.command_types import Recording
from ...framework.fields import Field, fields_of
from ...framework.syntax import is_dashed, syntax_of

Filled = dict[str, list[str]]
THEN = "then"
BARE = "-"  # a character's name without a value, as for one who has no plan yet


def takes_several(definition: Recording, field: Field) -> bool:
    """Whether one word of a field may list characters."""
    return (
        field.name == "cast" if definition.struct is CallForRoll else field.name == "who" and definition.struct.several
    )


def parts(filled: Mapping[str, Sequence[str]], field: str) -> dict[str, str]:
    start = f"{field}:"
    return {name.removeprefix(start): texts[-1] for name, texts in filled.items() if name.startswith(start) and texts}


def _given(definition: Recording, field: Field, filled: Filled) -> Iterator[list[str]]:
    """The words for each time that a field is given."""
    texts, named = filled.get(field.name, []), parts(filled, field.name)
    if field.holds.then and field.holds.kind != "by character":
        then = named.pop(THEN, "")
        if texts and field.option and not then:
            raise Refusal(f"“{field.label}” needs what they test, too.")
        yield from ([text, then] if then else [text] for text in texts[-1:])
    elif field.holds.words_in:
        yield from (field.holds.words_in(text) for text in texts[-1:])
    elif takes_several(definition, field):
        yield from [[AND.join(texts)]] if texts else ()
    else:
        yield from ([text] for text in (texts if field.repeats else texts[-1:]))
    bare = field.holds.kind == "by character"
    yield from ([name if bare and text == BARE else f"{name}={text}"] for name, text in named.items())


def context_of(app: App, definition: Recording, filled: Filled) -> click.Context:
    """A form, parsed as the long form of its command."""
    arguments: list[str] = []
    options: list[str] = []
    for field in fields_of(definition).values():
        given = list(_given(definition, field, filled))
        if field.required and not given:
            raise Refusal(f"“{field.label}” is needed.")
        for words in given:
            if not field.option:
                arguments += words
            elif field.holds.kind == "flag":
                options.append(field.option)
            else:
                options += [f"{field.option}={words[0]}", *words[1:]]
    if "secret" not in filled and _asks_for_secrecy(arguments):
        raise Refusal("That text seems to ask for secrecy.", "Tick “Secret”, or leave the dash out.")
    return definition.make_context(definition.name, [*options, "--", *arguments], obj=app)


def _asks_for_secrecy(words: list[str]) -> bool:
    try:
        return secret_flag.take_flag(words)[1]
    except Refusal:
        return True


def filled_from(definition: Recording, words: Sequence[str]) -> Filled:
    """The form that holds the words of a long form."""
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
    for field, given in syntax.placed(loose) or ():
        for each in [[word] for word in given] if field.repeats else filter(None, [given]):
            _fill(definition, field, each, filled)
    return filled


def _fill(definition: Recording, field: Field, words: list[str], filled: Filled) -> None:
    kind, (name, equals, value) = field.holds.kind, words[0].partition("=")
    if kind == "by character" and (equals or not field.option):
        filled[f"{field.name}:{name}"] = [value or BARE]
    elif equals and (kind in ("faces", "number", "flag") or (kind == "keys" and not field.option)):
        filled[f"{field.name}:{name}"] = [value]
    elif field.holds.then and field.name not in filled:
        filled |= {field.name: words[:1], f"{field.name}:{THEN}": [" ".join(words[1:])] if words[1:] else []}
    else:
        text = " ".join(f'"{word}"' if field.holds.words_in and " " in word else word for word in words)
        filled.setdefault(field.name, []).extend(text.split(AND) if takes_several(definition, field) else [text])
