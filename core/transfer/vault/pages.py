"""The files of a view's vault."""

from collections.abc import Iterator

from ....events.base import PARTY
from ...progress import Progress, silent
from ...queries.view import View
from ...rules import names
from . import markup
from .contents import INDEX, Contents
from .page_stamps import stamped
from .session_pages import SessionPages
from .subject_pages import SubjectPages, item_list, thread

SESSIONS = "Sessions"
# The folder of each kind of subject.
FOLDERS = {
    "pc": "Heroes", "major": "NPCs", "npc": "NPCs", "place": "Places", "faction": "Factions", "thing": "Things",
    "other": "Others",
}  # fmt: skip


def vault_files(view: View, progress: Progress = silent) -> Iterator[tuple[str, str]]:
    """The path and the stamped text of each file. A path is relative, with `/` after its folder. The index is last."""
    view.model.catch_up(progress)
    first_seal = view.story.log.tip(1).seal  # a page that says the same keeps its stamp, and need not be written again
    contents = Contents(view)
    sessions = SessionPages(contents)
    for number, stem in contents.sessions.items():
        yield stamped(f"{SESSIONS}/{stem}.md", sessions.page(number), first_seal, view.players)
        progress(len(contents.by_session[number]))
    subjects = SubjectPages(contents, sessions.told)
    for id, each in contents.subjects.items():
        yield stamped(f"{FOLDERS[each.kind]}/{contents.stems[id]}.md", subjects.page(id), first_seal, view.players)
    yield stamped(f"{INDEX}.md", _index(contents, sessions), view.seal, view.players)


def _index(contents: Contents, sessions: SessionPages) -> str:
    view, records = contents.view, contents.view.state.records
    listed: dict[str, list[str]] = {folder: [] for folder in FOLDERS.values()}
    for id, each in sorted(contents.subjects.items(), key=lambda pair: names.plain(pair[1].name)):
        listed[FOLDERS[each.kind]].append(_line(contents.link(id), each.summary))
    played = (
        _line(f"[[{stem}]]", " · ".join(filter(None, (sessions.titles[number], sessions.dates[number]))))
        for number, stem in contents.sessions.items()
    )
    blocks = [
        f"# {markup.inline(view.state.name)}",
        "What the players know." if view.players else "The Narrator's copy, with every secret.",
        *markup.section(SESSIONS, played),
        *markup.section("Open threads", (thread(contents, contents.entries[n]) for n in records.threads)),
        *markup.section("The party has", item_list(records.items.get(PARTY, {}))),
        *(block for folder, lines in listed.items() for block in markup.section(folder, lines)),
    ]
    return markup.page({"name": view.state.name, "kind": "index", "system": view.game.system}, blocks)


def _line(link: str, text: str) -> str:
    return markup.item(f"{link}: {markup.inline(text)}" if text else link)
