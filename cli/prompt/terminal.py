"""Reading lines on a terminal, with history, completion and the bottom bar."""

import re
import shutil
import textwrap
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from ...core import Refusal
from ..framework.app import App, replacement_notice
from ..framework.entry_line import line_of
from ..render import output
from .completion import Cursor, complete, typeable
from .history import history_of
from .tokenizer import unfinished
from .toolbar import toolbar_lines

LOOK_EVERY = 1.0  # seconds, for entries from another terminal


class LineCompleter(Completer):
    """The prompt's completer: commands' words, the prompt's own, and files."""

    def __init__(self, app: App, leaving: tuple[str, ...], refused: tuple[str, ...]) -> None:
        self.app, self.leaving, self.refused = app, leaving, refused

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        words, begun, start = unfinished(line)
        found = complete(self.app, line)
        if not words:
            own = [word for word in ("help", *self.leaving) if word.startswith(begun)]
            found = [word for word in (*found, *own) if word not in self.refused]
        elif not found and Cursor(self.app, words).wants_file:
            paths = PathCompleter().get_completions(Document(begun), complete_event)
            found = [typeable(begun + path.text + ("/" if path.display_text.endswith("/") else "")) for path in paths]
        for word in found:
            finished = len(found) == 1 and not word.rstrip('"').endswith(("=", "/"))
            yield Completion(f"{word} " if finished else word, start - len(line), output.safe(word.strip('"')))


class Toolbar:
    """The bottom bar's text. It is drawn at every key, and worked out only when the log has changed."""

    def __init__(self, app: App) -> None:
        self.app, self.text = app, ""
        self.drawn_for: tuple[str, int] | None = None

    def __call__(self) -> str:
        try:
            now = self.app.campaign.seal, shutil.get_terminal_size().columns
            if now != self.drawn_for:
                self.text, self.drawn_for = "\n".join(toolbar_lines(self.app.campaign.view().glance(), now[1])), now
        except Refusal as refusal:
            self.text, self.drawn_for = output.safe(refusal.message), None
        campaign = self.app.campaign
        campaign.close()
        notices = [output.safe(replacement_notice(campaign.path, lost)) for lost in campaign.replacements]
        width = shutil.get_terminal_size().columns - 1
        return "\n".join([*(line for notice in notices for line in textwrap.wrap(notice, width)), self.text])


def typed_lines(app: App, leaving: tuple[str, ...], refused: tuple[str, ...]) -> Iterator[str]:
    """The lines that are typed, until Ctrl-D. Ctrl-C drops the line in hand. What is pasted may be several lines."""
    session: PromptSession[str] = PromptSession(
        [("ansimagenta bold", "rosebook> ")],
        history=history_of(app.campaign.path),
        completer=LineCompleter(app, leaving, refused),
        complete_style=CompleteStyle.MULTI_COLUMN,
        complete_while_typing=False,
        reserve_space_for_menu=5,
        enable_history_search=True,
        bottom_toolbar=Toolbar(app),
        refresh_interval=LOOK_EVERY,
    )
    start = ""
    while True:
        try:
            typed, start = session.prompt(default=start), ""
        except KeyboardInterrupt:
            start = ""
            continue
        except EOFError:
            return
        if start := _to_edit(app, typed):
            output.say(["Change the line and press Enter. Ctrl-C leaves the entry as it is."])
        else:
            yield from _lines_or_import(app, typed)


def _to_edit(app: App, typed: str) -> str:
    """For a bare `amend N`, that entry's line after it."""
    if not (found := re.fullmatch(r"(?i)\s*amend\s+#?([0-9]{1,12})\s*", typed)):
        return ""
    try:
        app.campaign.asked(int(found[1]))
        line = line_of(app, app.campaign.view(), int(found[1]))
    except Refusal:
        return ""
    return f"amend {found[1]} {line}" if line and line.isprintable() else ""


def _lines_or_import(app: App, typed: str) -> list[str]:
    """Pasted stat blocks or JSON are one `add --from -`, with any `add` that was typed before them."""
    first, _, rest = typed.partition("\n")
    found = re.match(r"add\b.*?--from[ =]-|add\b", first)
    before = found[0] if found else ""
    text = typed.removeprefix(before).strip()
    is_script = before == "add" and "=" in first and not text.startswith("{")
    if is_script or not (text.startswith("{") or (rest and app.campaign.game.importer().holds_blocks(text))):
        return typed.split("\n")
    app.pasted = text
    return [before if "--from" in before else "add --from -"]
