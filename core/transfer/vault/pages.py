"""The files of a view's vault."""

from collections.abc import Iterator

from ....events.base import PARTY
from ...progress import Progress, silent
from ...queries.threads import open_threads
from ...queries.view import View
from ...rules import names
from . import markup
from .contents import INDEX, Contents
from .page_stamps import stamped
from .session_pages import session_page
from .subject_pages import item_list, subject_page, thread_item

SESSIONS = "Sessions"
# The folder of each kind of subject.
FOLDERS = {
    "pc": "Heroes", "major": "NPCs", "npc": "NPCs", "place": "Places", "faction": "Factions", "thing": "Things",
    "other": "Others",
}  # fmt: skip


def vault_files(view: View, progress: Progress = silent) -> Iterator[tuple[str, str]]:
    """The path and the stamped text of each file. A path is relative, with `/` after its folder. The index is last."""
    return files_of(Contents(view, progress))


def files_of(contents: Contents) -> Iterator[tuple[str, str]]:
    view = contents.view
    first_seal = view.story.log.tip(1).seal  # a page that says the same keeps its stamp, and need not be written again
    for session in contents.account.sessions:
        path = f"{SESSIONS}/{contents.sessions[session.number]}.md"
        yield stamped(path, session_page(contents, session), first_seal, view.players)
    for id, each in contents.subjects.items():
        path = f"{FOLDERS[each.kind]}/{contents.stems[id]}.md"
        yield stamped(path, subject_page(contents, id), first_seal, view.players)
    yield stamped(f"{INDEX}.md", _index(contents), view.seal, view.players)


def _index(contents: Contents) -> str:
    view = contents.view
    listed: dict[str, list[str]] = {folder: [] for folder in FOLDERS.values()}
    for id, each in sorted(contents.subjects.items(), key=lambda pair: names.plain(pair[1].subject)):
        listed[FOLDERS[each.kind]].append(_line(contents.link(id), each.summary))
    sessions = (
        _line(f"[[{contents.sessions[each.number]}]]", " · ".join(filter(None, (each.title, each.date))))
        for each in contents.account.sessions
    )
    blocks = [
        f"# {markup.inline(view.state.name)}",
        "What the players know." if view.players else "The Narrator's copy, with every secret.",
        *markup.section(SESSIONS, sessions),
        *markup.section("Open threads", (thread_item(contents, each) for each in open_threads(view))),
        *markup.section("The party has", item_list(view.state.records.items.get(PARTY, {}))),
        *(block for folder, lines in listed.items() for block in markup.section(folder, lines)),
    ]
    return markup.page({"name": view.state.name, "kind": "index", "system": view.game.system}, blocks)


def _line(link: str, text: str) -> str:
    return markup.item(f"{link}: {markup.inline(text)}" if text else link)
