"""What a vault is made from: a view's entries and subjects, gathered once so that no page needs a search."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ....events.common import Writing
from ...queries.subjects import Named, every_subject, named
from ...queries.view import View
from ...rules import links, names
from . import file_names, markup

INDEX = "Index"
LONGEST_QUOTED = 1000  # characters of a note that is given whole on more than one page
_LINK = "\0"  # holds the place of a link while the text round it is escaped


class Entry(Struct, gc=False):
    """A standing entry. One between two sessions has the number of the earlier, and one before the first has 0."""

    n: int
    session: int
    scene: str
    secret: bool
    encounter: int
    text: str
    roles: dict[str, str]  # how it concerns each subject, by id, as the read model says
    kind: str = ""  # `note`, `thread` or `scene`, if it is one

    @property
    def filed(self) -> list[str]:
        """The subjects on whose pages it stands whole."""
        return [id for id, role in self.roles.items() if role == "filed"]

    @property
    def is_long_note(self) -> bool:
        return self.kind == "note" and ("\n" in self.text or len(self.text) > LONGEST_QUOTED)


class Contents:
    """The entries of a view by session and by subject, and the name of each page."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.subjects: dict[str, Named] = {id: named(view, id) for id in every_subject(view)}
        self.entries: dict[int, Entry] = {}
        self.by_session: defaultdict[int, list[Entry]] = defaultdict(list)
        self.by_subject: defaultdict[str, list[Entry]] = defaultdict(list)
        self._gather()
        first = "Before the first session" if view.state.session else "The story so far"
        self.sessions = {number: f"Session {number}" if number else first for number in self.by_session}
        whole_names = {id: each.name for id, each in self.subjects.items()}
        self.stems = file_names.stems(whole_names, (INDEX, *self.sessions.values()))
        aliased = view.state.records.subjects.aliased
        self._called = {alias: ids[0] for alias, ids in aliased.items() if not ids[1:] and ids[0] in self.subjects}
        self._called |= {names.identity(name): id for id, name in whole_names.items()}

    def _gather(self) -> None:
        model, today, latest = self.view.model, self.view.state.records.subjects.today, 0
        for n, session, scene, secret, encounter, text in model.select(
            "e.n, e.session, e.scene, e.secret, e.encounter, e.text", "", "e.standing"
        ):
            latest = session or latest
            self.entries[n] = Entry(n, latest, scene, bool(secret), encounter, text, {})
            self.by_session[latest].append(self.entries[n])
        for n, kind in model.select("e.n, t.kind", "notes t", "e.id = t.entry"):
            self.entries[n].kind = kind
        for n, subject, role in model.select("e.n, m.subject, m.role", "mentions m", "e.id = m.entry"):
            entry, id = self.entries[n], today(subject)
            if id in self.subjects and id not in entry.roles:
                self.by_subject[id].append(entry)
            if id in self.subjects and entry.roles.get(id) != "filed":
                entry.roles[id] = role

    def link(self, id: str) -> str:
        return markup.link(self.stems[id], self.subjects[id].name)

    def link_to_name(self, name: str) -> str:
        """A link to the subject of a name, or else the name alone."""
        id = self._called.get(names.identity(name))
        return markup.link(self.stems[id], name) if id else markup.inline(name)

    def linker(self, ids: Iterable[str]) -> markup.Linker:
        known, ids = self.view.state.records.subjects, list(ids)
        aliases = {alias: id for id in ids for alias in known[id].aliases}
        return markup.Linker(aliases | {self.subjects[id].name: id for id in ids}, self.stems)

    def cited(self, entry: Entry) -> str:
        """Where an entry is in the log."""
        session = f", [[{self.sessions[entry.session]}]]" if entry.session else ""
        return f"*(#{entry.n}{', secret' if entry.secret else ''}{session})*"

    def written(self, entry: Entry, formatted: bool = False) -> str:
        """The text of a note or thread, escaped, with its links."""
        writing, players = self.view.story.asked(entry.n), self.view.players
        assert isinstance(writing, Writing)
        spans = links.spans(writing.source)
        if not spans or _LINK in writing.source or (players and links.words_of(spans) != writing.text):
            return markup.escaped(writing.text, formatted)
        found = [self._link_for(span) for span in spans]
        marked = (span._replace(words=_LINK) if link else span for span, link in zip(spans, found, strict=True))
        return markup.with_links(links.words_of(marked, not players).split(_LINK), [*filter(None, found)], formatted)

    def _link_for(self, span: links.Span) -> str:
        """The link to a page that a span becomes, if any. Players get only those whose words name their subject."""
        if span.kind != "link" or not span.links or (self.view.players and span.links[0].hidden):
            return ""
        id = self._called.get(names.identity(span.words if self.view.players else span.links[0].target))
        return markup.link(self.stems[id], span.words or self.subjects[id].name) if id else ""
