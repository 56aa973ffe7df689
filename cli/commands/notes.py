"""Notes and threads."""

from itertools import takewhile
from typing import Any

import click

from ...core import Refusal
from ...events import common as c
from ..framework.app import Answer, App
from ..framework.command_types import Group, TextRecording, Values, command, joined
from ..framework.fields import Holds, PartialCommand
from ..framework.params import ENCODING, FILE, SUBJECT, TEXT, VIEW, argument, flag, option

ABOUT = (
    option("--about", SUBJECT, "A character, place or thing. Repeat it for more.", multiple=True),
    flag("--new", "Take each subject as typed, though it is part of another name."),
)


def _as_typed(fields: Values) -> Values:
    return fields | {"text": fields.get("source") or fields["text"]}


def _set_open(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    ctx.meta["open"] = value


class NoteRecording(TextRecording):
    """The `note` command, whose text may come from standard input, or from Markdown files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = takewhile("--".__ne__, args)
        has_path = not ctx.resilient_parsing and any(word.partition("=")[0] == "--from" for word in options)
        return super().parse_args(ctx, ["", *args] if has_path else args)  # it stands in for the text

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        fields, remarks = super().typed(ctx)
        encoding, is_piped = fields.pop("encoding", None), fields.get("text") == "-" and ctx.obj.files
        if "path" in fields:
            raise Refusal("Files cannot be read into the past.", "Type `rosebook note --from` on its own.")
        if ctx.meta.get("open") or (encoding and not is_piped):
            raise click.UsageError(f"{'--open' if ctx.meta.get('open') else '--encoding'} goes with --from FILE.")
        if is_piped:
            from .note_files import piped_text

            fields["text"] = piped_text(ctx.obj, encoding)
        return fields, remarks

    def invoke(self, ctx: click.Context) -> Answer:
        if ctx.params.get("path") is None:
            return super().invoke(ctx)
        from .note_files import answer

        return answer(ctx.obj, *super().typed(ctx), ctx.meta.get("open", False))


note = NoteRecording(
    "note",
    c.Note,
    """Write something down.

    A link such as [[Oda Fenn]] or [[Oda Fenn|her]] files it under that subject. `note -` reads standard input.

    --from makes each Markdown file a secret note about the subject that it is named for. Reading it again amends the
    notes of the files that have changed.""",
    'note "The miller is lying"\nnote "It flooded in spring" --about "The old mill"',
    [
        argument("text", TEXT, nargs=-1, required=True),
        *ABOUT,
        option("--from path", FILE.called("FILE|FOLDER"), "Read a Markdown file, or all in a folder."),
        flag("--open", "With --from: let the players read them.", expose_value=False, callback=_set_open),
        ENCODING,
    ],
    joined("text"),
    unshape=_as_typed,
)


def _open_threads(draft: PartialCommand) -> list[str]:
    return [thread["text"] for thread in reversed(draft.view.threads(last=50))]


def _with_ending(typed: Values) -> Values:
    words = [word.strip() for word in typed.get("thread", ())]
    if words[1:] and "ending" not in typed:
        split = 1 if words[0].removeprefix("#").isdecimal() else len(words) - (" " in words[-1])
        typed = typed | {"thread": words[:split], "ending": " ".join(words[split:])}
    return joined("thread")(typed)


@command("list", "thread", *VIEW)
def _list_threads(app: App, **view: Any) -> Answer:
    """List the open threads, as `thread` alone does."""
    from ..render.records import thread_lines

    threads = app.campaign.view(**view).threads()
    return Answer(lambda: {"threads": threads}, lambda: thread_lines(threads))


thread = Group(
    "thread",
    "List, open or close promises, debts and mysteries.",
    TextRecording(
        "open",
        c.OpenThread,
        "Open a thread: a promise, a debt or a mystery.",
        'thread open "Bring back her son" --about Marta',
        [
            argument("text", TEXT, nargs=-1, required=True),
            *ABOUT,
            option("--due", Holds("name", "DAY"), "The day that it is due: a number, +7 or a date."),
        ],
        joined("text"),
        unshape=_as_typed,
    ),
    TextRecording(
        "close",
        c.CloseThread,
        "Close a thread, by its number or by words from it.\n\nAfter a number, or in quotes, may come how it ended.",
        'thread close son "He came home"',
        [
            argument("thread", Holds("name", "N|WORDS", choices=_open_threads), nargs=-1, required=True),
            option("--ending", TEXT.called("TEXT"), "How it ended."),
        ],
        _with_ending,
        unshape=lambda fields: fields | {"thread": fields["thread"].removeprefix(c.THREAD)},
    ),
    _list_threads,
)
