"""Correcting the past."""

from typing import Any

import click
from msgspec.structs import asdict

from ...core import Refusal
from ...events import corrections as k
from ...events.base import Command
from ...events.common import Add, AddMany, Define, DefineMany, Give, Spend
from ..framework import root
from ..framework.app import Answer, App
from ..framework.command_types import Recording, Values, command, take_remarks
from ..framework.fields import Holds
from ..framework.params import ENTRY, MOST_UNDONE, REMARKS, SUBJECT, argument, flag, option, read_entry
from ..framework.receipts import answer
from ..framework.syntax import is_dashed, is_numeric, syntax_of

REWRITE = (
    flag("--cascade", "Also undo the entries that cannot stand without it."),
    flag("--rejudge", "Judge later entries again, on the same dice."),
    flag("--keep-deaths", "With --rejudge: leave as played whatever would change who lives or dies."),
    flag("--dry-run", "Show what would change, and record nothing."),
    flag("--all everything", "Give every ripple in full."),
    *REMARKS,
)
_ONE_OF_MANY: dict[type[Command], type[Command]] = {AddMany: Add, DefineMany: Define}
OWN_FLAGS = ("cascade", "rejudge", "keep-deaths", "dry-run")
# What follows N is another command's line, not these commands' options.
HOLDS_A_LINE = {"allow_interspersed_args": False}


def _terms(values: Values) -> Values:
    remarks = take_remarks(values)
    return {name: value for name, value in values.items() if value} | remarks


def _run(text: str) -> range:
    first, _, last = text.replace("..", "-").rstrip(",").partition("-")
    entries = range(read_entry(first), read_entry(last or first) + 1)
    if not 0 < len(entries) <= MOST_UNDONE:
        raise Refusal(f"{text} is not a run of up to {MOST_UNDONE:,} entries.", "Write it like 12-15.")
    return entries


@command("undo", "undo\nundo --dry-run --cascade 3", argument("entries", Holds("entry", "N", _run), nargs=-1), *REWRITE)
def undo(app: App, entries: tuple[range, ...], everything: bool, **terms: Any) -> Answer:
    """Take back the latest entry, or any old ones.

    Everything after them still counts. 12-15 names all that stand in that run."""
    named = [n for run in entries for n in (run if len(run) == 1 else app.campaign.standing(run))]
    return answer(app, app.campaign.undo(*named, **_terms(terms)), everything)


@command("redo", "redo", argument("entry", ENTRY, required=False), *REWRITE)
def redo(app: App, entry: int | None, everything: bool, **terms: Any) -> Answer:
    """Reverse the latest undo, or bring back entry N."""
    return answer(app, app.campaign.redo(entry, **_terms(terms)), everything)


def _held(app: App, words: tuple[str, ...]) -> tuple[Command, Values]:
    context = root.parse(app, words[1:] if words[0] == "rosebook" else words)
    if not isinstance(context.command, Recording):
        raise Refusal(f"`{context.command.name}` is not a command that can go there.", "Give one that records play.")
    fields, remarks = context.command.typed(context)
    return context.command.build(fields), remarks


def _patch(app: App, entry: int, words: tuple[str, ...]) -> tuple[Values, Values]:
    """Read options and keys as those of the entry's own command."""
    import copy

    asked = app.campaign.asked(entry)
    struct = type(asked)
    recording = root.recording_of(app, _ONE_OF_MANY.get(struct, struct))
    if recording is None:
        raise Refusal(f"#{entry} has no options to change.", "Give a whole command instead.")
    slot, equals, value = words[0].partition("=")
    if is_numeric(words[0]) and str(getattr(asked, "amount", "")).isdecimal():
        slot, equals, value = "amount", "=", words[0]
    if isinstance(asked, Give | Spend) and is_numeric(words[0]):
        long, slot = _with_item(words, asked), "item"
    elif equals and slot in _plain_arguments(recording):
        long = [value, *words[1:]]
    else:
        known = {name: value for name, value in asdict(asked).items() if value and isinstance(value, str)}
        long, slot = root.long_form(app, recording, f"amend {entry}", list(words), known), "keys"
    loose = copy.copy(recording)
    loose.params = [copy.copy(each) for each in loose.params if isinstance(each, click.Option) or each.name == slot]
    for each in loose.params:
        each.required = False
    context = loose.make_context(f"rosebook amend {entry}", long, obj=app, allow_extra_args=True)
    if context.args:
        hint = f"To change who or what, give the whole command after the number. `rosebook show {entry}` has its line."
        raise Refusal(f"It is not clear what '{context.args[0][:40]}' would change in #{entry}.", hint)
    return loose.typed(context)


def _plain_arguments(recording: Recording) -> list[str]:
    """The arguments that an amendment may give as KEY=VALUE: none, where those pairs are a sheet's."""
    slots = syntax_of(recording).slots
    return [] if any(each.holds.kind == "keys" for each in slots) else [each.name for each in slots]


def _with_item(words: tuple[str, ...], asked: Give | Spend) -> list[str]:
    """Words that start with a new count, with the entry's own item after it unless they name one."""
    count, *rest = words
    if rest and not is_dashed(rest[0]):
        return [count, *rest]
    if asked.more:
        raise Refusal("That entry has several items.", "After the number, list them all as they should be.")
    return [count, asked.item, *rest]


def _names_one(app: App, entry: int, words: tuple[str, ...]) -> bool:
    """Whether the words are a NAME and its KEY=VALUE pairs, for one character of an entry that adds several."""
    has_keys = len(words) > 1 and "=" in words[1] and words[0].lower() != "add"
    return has_keys and isinstance(app.campaign.asked(entry), Add | AddMany)


def _line(words: tuple[str, ...], terms: Values, whole: bool = True) -> tuple[str, ...]:
    """A correction's own flags belong before N, but no command of play has them: so they may come last, too.

    Unless the words are a whole command, which may hold a text, they need no dashes.
    """
    own = [f"--{name}" for name in OWN_FLAGS] + ([] if whole else [*OWN_FLAGS])
    for word in set(own).intersection(words):
        terms[word.lstrip("-").replace("-", "_")] = True
    return tuple(word for word in words if word not in own)


@command(
    "amend",
    'amend 2 player=Sam\namend --dry-run 5 note "It was the miller"',
    argument("entry", ENTRY),
    argument("words", Holds("command", "COMMAND"), "Command", nargs=-1),
    *REWRITE,
    context_settings=HOLDS_A_LINE,
)
def amend(app: App, entry: int, words: tuple[str, ...], everything: bool, **terms: Any) -> Answer:
    """Put another command in an entry's place, on the same dice.

    After N comes a whole command, or only what changes: `amend 12 456`, `amend 12 tn=15`, or KEY=VALUE pairs.
    For a `give` or `spend`, that may be the count, with or without the item: `amend 12 2 acorns`.
    For one of several characters that N added, put their NAME before the pairs.
    With nothing after it, N is judged again as it is; the prompt first offers its line to edit."""
    words = _line(words, terms)
    whole = bool(words) and not words[0].startswith("-") and "=" not in words[0]
    new: Command | Values
    with app.reading_at(before=entry):
        if whole and _names_one(app, entry, words):
            fields, remarks = _patch(app, entry, words[1:])
            new = fields | {"who": words[0]}
        elif whole and root.is_command(app, words[0]):
            new, remarks = _held(app, words)
        else:
            words = _line(words, terms, whole=False)
            new, remarks = _patch(app, entry, words) if words else ({}, {})
    return answer(app, app.campaign.amend(entry, new, **_terms(terms) | remarks), everything)


@command(
    "insert",
    'insert 3 note "A raven watched them go"',
    argument("entry", ENTRY),
    argument("words", Holds("command", "COMMAND"), "Command", nargs=-1, required=True),
    *REWRITE,
    context_settings=HOLDS_A_LINE,
)
def insert(app: App, entry: int, words: tuple[str, ...], everything: bool, **terms: Any) -> Answer:
    """Record a forgotten command just after entry N."""
    with app.reading_at(after=entry):
        new, remarks = _held(app, _line(words, terms) or ("",))
    return answer(app, app.campaign.insert(entry, new, **_terms(terms) | remarks), everything)


accept = Recording(
    "accept",
    k.Accept,
    "Let ripples stand as they were played.",
    "accept 14\naccept --caused-by 20",
    [argument("entries", ENTRY, nargs=-1), option("--caused-by", ENTRY, "All that this correction left open.")],
)


class _Reveal(Recording):
    """`reveal`, which takes entries or subjects."""

    def build(self, fields: Values) -> Command:
        words = " ".join(fields["entries"]).replace(",", " , ").split()
        if not all(word.removeprefix("#").isdecimal() or word in (",", "and") for word in words):
            if words[0].removeprefix("#").isdecimal():
                raise Refusal("That mixes numbers and names.", "Reveal them in two lines.")
            return k.RevealMany(names=fields["entries"])
        entries = tuple(read_entry(word) for word in words if word not in (",", "and"))
        return k.Reveal(entries[0]) if len(entries) == 1 else k.RevealMany(entries)


reveal = _Reveal(
    "reveal",
    k.Reveal,
    "Let the players see secret entries, by their numbers, or know secret subjects, by their names.",
    "reveal 12",
    [argument("entries", SUBJECT.called("N|NAME"), "Entries or names", nargs=-1, required=True)],
)
