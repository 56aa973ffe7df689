"""Notes and threads."""

from typing import Any

from ...events import common as c
from ..framework.app import Answer, App
from ..framework.command_types import Group, TextRecording, Values, command, joined
from ..framework.fields import Holds, PartialCommand
from ..framework.params import SUBJECT, TEXT, VIEW, argument, flag, option

ABOUT = (
    option("--about", SUBJECT, "A character, place or thing. Repeat it for more.", multiple=True),
    flag("--new", "Take each subject as typed, though it is part of another name."),
)


def _as_typed(fields: Values) -> Values:
    return fields | {"text": fields.get("source") or fields["text"]}


note = TextRecording(
    "note",
    c.Note,
    "Write something down.\n\nA link such as [[Oda Fenn]] or [[Oda Fenn|her]] files it under that subject.",
    'note "The miller is lying"\nnote "It flooded in spring" --about "The old mill"',
    [argument("text", TEXT, nargs=-1, required=True), *ABOUT],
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
