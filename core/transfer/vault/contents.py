"""What a vault is made from: a view's log, account and dossiers, gathered in one walk."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ....events.common import Give, Note, Spend, Writing, subjects_of
from ....projections.review.account import Account
from ...history.positions import START
from ...progress import Progress, metered
from ...queries.account import AccountFold
from ...queries.subjects import dossiers
from ...queries.view import View
from ...rules import links, names
from ...wording.entry_view import EntryView
from . import file_names, markup

INDEX = "Index"
LONGEST_QUOTED = 1000  # characters of a note that is given whole on more than one page
_LINK = "\0"  # holds the place of a link while the text round it is escaped


class Entry(Struct, gc=False):
    """A standing entry. `page` is the number of its session or else of the one before, and 0 before the first."""

    n: int
    page: int
    secret: bool
    text: str
    subjects: list[str]  # the ids of those whom it concerns
    filed: list[str]  # of those among them on whose pages it stands whole
    is_writing: bool
    is_note: bool

    @property
    def is_long_note(self) -> bool:
        return self.is_note and ("\n" in self.text or len(self.text) > LONGEST_QUOTED)


class Contents:
    """The entries, sessions and subjects of a view, and the name of each one's page."""

    def __init__(self, view: View, progress: Progress) -> None:
        self.view, self.entries = view, dict[int, Entry]()
        self.logs: defaultdict[int, list[Entry]] = defaultdict(list)  # by page
        self.notes: defaultdict[str, list[Entry]] = defaultdict(list)  # by subject
        fold, replayer = AccountFold(view), view.replayer()
        for entry in metered(replayer.corrected(START, view.end), progress):
            fold.see(entry, replayer.state)
            self._keep(entry, replayer.state.session)
        self.account = fold.finish()
        # A dossier quotes each note that names its subject, where a page links to it.
        deeds = (replace(each, lines=[x for x in each.lines if x.kind != "note"]) for each in self.account.sessions)
        self.subjects = dossiers(view, Account(list(deeds)))
        first = "Before the first session" if view.state.session else "The story so far"
        self.sessions = {number: f"Session {number}" if number else first for number in self.logs}
        whole_names = {id: each.subject for id, each in self.subjects.items()}
        self.stems = file_names.stems(whole_names, (INDEX, *self.sessions.values()))
        aliased = view.state.records.subjects.aliased
        self._called = {alias: ids[0] for alias, ids in aliased.items() if not ids[1:] and ids[0] in self.subjects}
        self._called |= {names.identity(name): id for id, name in whole_names.items()}

    def _keep(self, entry: EntryView, page: int) -> None:
        command = entry.command
        hands = (command.holder, getattr(command, "giver", None) or "") if isinstance(command, Give | Spend) else ()
        concerned = self._today((*subjects_of(command), *entry.people, *filter(None, hands)))
        filed = self._today(command.about) if isinstance(command, Note) else []
        kept = Entry(
            entry.entry,
            page,
            entry.secret,
            entry.text,
            concerned,
            filed,
            isinstance(command, Writing),
            isinstance(command, Note),
        )
        self.entries[kept.n] = kept
        self.logs[page].append(kept)
        for id in concerned if kept.is_note else ():
            self.notes[id].append(kept)

    def _today(self, stored: Iterable[str]) -> list[str]:
        """The ids that these subjects have at the view's end, without any that it does not know."""
        cast, known = self.view.state.characters, self.view.state.records.subjects
        ids = dict.fromkeys(map(known.today, stored))
        return [id for id in ids if id in cast or known.named.get(names.identity(known[id].name)) == id]

    def link(self, id: str) -> str:
        return markup.link(self.stems[id], self.subjects[id].subject)

    def link_to_name(self, name: str) -> str:
        """A link to the subject of a name, or else the name alone."""
        id = self._called.get(names.identity(name))
        return markup.link(self.stems[id], name) if id else markup.inline(name)

    def linker(self, ids: Iterable[str]) -> markup.Linker:
        ids = list(ids)
        aliases = {alias: id for id in ids for alias in self.subjects[id].aliases}
        return markup.Linker(aliases | {self.subjects[id].subject: id for id in ids}, self.stems)

    def cited(self, n: int) -> str:
        """Where an entry is in the log."""
        entry = self.entries[n]
        session = f", [[{self.sessions[entry.page]}]]" if entry.page else ""
        return f"*(#{n}{', secret' if entry.secret else ''}{session})*"

    def written(self, n: int, formatted: bool = False) -> str:
        """The text of a note or thread, escaped, with its links."""
        writing, players = self.view.story.asked(n), self.view.players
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
        return markup.link(self.stems[id], span.words or self.subjects[id].subject) if id else ""
