"""The pages of the book. However long the campaign, each holds a bounded part of it."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from ....core import Campaign, Refusal
from ....core.queries import belongings, contents, histories
from ....core.queries.account import account, stretch
from ....core.queries.glimpses import glimpse, part_in
from ....core.queries.subjects import named
from ....core.reports.recap import date_on
from ....core.rules import names, sheet_keys
from ....core.seats.own_part import NOTE
from ....core.wording.common.days import today
from ...render import recap
from ..forms.catalog import Button
from ..forms.move_forms import key_of
from ..parts import part
from ..tokens import NARRATOR, PLAYERS

T = TypeVar("T")

ROWS = 50  # on a page of a list
TEXTS = 20  # on a page of notes, or of what was found
FEW = 8  # of each other sort, among what was found
EXCERPT = 240  # characters
CHAPTERS = {
    "recaps": "Recaps", "people": "People", "places": "Places", "items": "Items", "days": "Days", "threads": "Threads",
}  # fmt: skip
NARRATORS_CHAPTERS = {"scenes": "Scenes", "bestiary": "Bestiary", "secrets": "Secret names"}
_KINDS = {"pc": "hero", "npc": "", "major": "major NPC", "other": ""}
Words = Annotated[str, Meta(max_length=300)]


class Place(Struct):
    """A place in the book: a `page` `of` something, from the row after `skip`; or else what some words `find`."""

    page: Words = "recaps"
    of: Words = ""
    which: Words = ""  # of a subject's numbers, or of their sessions
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    find: Words = ""
    players: bool = False  # the Narrator asks for their view


class Paged(Generic[T]):
    """One page of a long list, and where the pages before and after it start."""

    def __init__(self, rows: Sequence[T], skip: int, size: int = ROWS) -> None:
        self.total, self.skip = len(rows), skip if skip < len(rows) else 0
        self.rows = rows[self.skip : self.skip + size]
        self.before = max(0, self.skip - size) if self.skip else None
        self.after = self.skip + size if self.skip + size < self.total else None


class Book:
    """One place in the book, as the holder of a link may read it."""

    def __init__(self, campaign: Campaign, holder: str, place: Place) -> None:
        self.campaign, self.holder, self.place = campaign, holder, place
        self.view = campaign.view(players=holder != NARRATOR or place.players)
        self.state, self.narrator = self.view.state, not self.view.players
        self.chapters = CHAPTERS | NARRATORS_CHAPTERS if self.narrator else CHAPTERS

    def regions(self) -> dict[str, str]:
        try:
            page = self._found() if self.place.find.strip() else self._page()
        except Refusal:  # it may have been undone, and a secret one must read the same
            page = self._render("missing")
        return {"tabs": self._render("tabs"), "page": page}

    def _render(self, macro: str, *values: Any) -> str:
        return part("book", macro, self, *values)

    def _page(self) -> str:
        view, page, of = self.view, self.place.page, self.place.of
        match page if self.narrator or page not in NARRATORS_CHAPTERS else "":
            case "recaps":
                return self._recap()
            case "days":
                return self._days()
            case "people":
                return self._subjects(self.state.characters.group(of) if of else contents.people(view), not of)
            case "places":
                return self._subjects(contents.without_a_sheet(view))
            case "secrets":
                return self._subjects(contents.secret_subjects(view, self.campaign.view(players=True)), grouped=True)
            case "about" if of.startswith("@") and self.state.exists(of):
                return self._subject(self.state.records.subjects.today(of))
            case "part" if name := self.state.name_of(of):
                session = sheet_keys.whole(self.place.which, 1)
                lines = [("", line) for line in part_in(view, of, session)]
                return self._render("part", name, session, self._paged(lines))
            case "items":
                held = [(who, *each) for who, theirs in belongings.holdings(view).items() for each in theirs.items()]
                return self._render("items", self._paged(held))
            case "item":
                found = belongings.items(view, of)
                return self._render("item", found, self._paged((found.history or [])[::-1]))
            case "why":
                history = histories.why(view, of, self.place.which)
                return self._render("why", history, self._paged(history.changes[::-1]))
            case "entry":
                return self._render("entry", view.entry(sheet_keys.whole(of, 1, 10**12)))
            case "threads":
                return self._render("threads", self._paged(view.threads()[::-1], TEXTS))
            case "scenes":
                return self._render("scenes", self._paged(view.prepared()))
            case "bestiary":
                return self._render("bestiary", self._paged([*self.state.records.bestiary.values()][::-1]))
        return self._render("missing")

    def _paged(self, rows: Sequence[T], size: int = ROWS) -> Paged[T]:
        return Paged(rows, self.place.skip, size)

    def _recap(self) -> str:
        session = sheet_keys.whole(self.place.of, 1) if self.place.of else None
        told = self.campaign.recap(session, narrator=self.narrator)
        lines = [(scene.title, line) for scene in told.scenes for line in scene.lines or (None,)]
        lines += [(heading, line) for heading, theirs in told.sections.items() for line in theirs]
        for_the_chat = "\n".join(recap.answer(told).lines()) if self.holder == NARRATOR and not self.narrator else ""
        return self._render("recap", told, self._paged(lines, 4 * ROWS), for_the_chat)

    def _days(self) -> str:
        """The days of one session, since the account is made a session at a time."""
        session = sheet_keys.whole(self.place.of, 0, self.state.session) if self.place.of else self.state.session
        days = account(self.view, *stretch(self.view, session)).by_day()
        lines = [(today(day, date_on(self.state, day)), line) for day, theirs in days.items() for line in theirs]
        return self._render("days", session, contents.first_days(self.view), self._paged(lines, 4 * ROWS))

    def _subjects(self, ids: Sequence[str], grouped: bool = False) -> str:
        return self._render("subjects", self._paged(ids), grouped)

    def row(self, id: str, grouped: bool = False) -> dict[str, Any]:
        """A subject in a list. With `grouped`, one of a group stands for all of it."""
        subject, character = named(self.view, id), self.state.characters.get(id)
        members = self.state.characters.group(character.group) if character and grouped else []
        if character and members[1:]:
            place = {"page": "people", "of": character.group}
            return {"name": f"{character.group} ×{len(members)}", "what": "", "summary": subject.summary, "at": place}
        gone = character and ("dead" if character.gone else character.absent and character.presence)
        what = ", ".join(filter(None, (_KINDS.get(subject.kind, subject.kind), gone)))
        return {"name": subject.name, "what": what, "summary": subject.summary, "at": {"page": "about", "of": id}}

    def _subject(self, id: str) -> str:
        known, character = glimpse(self.view, id), self.state.characters.get(id)
        seen = self.state.tracks(character) if character and self.view.sees(character) else {}
        tracks = {track: self.view.game.tracks.get(track, track) for track in seen}
        notes = self._paged([*known.notes[::-1], *known.mentions[::-1]], TEXTS)
        return self._render("subject", id, self.row(id), known, tracks, notes, self._actions(id, known.subject))

    def _actions(self, id: str, name: str) -> list[Button]:
        about = {"about": [name]}
        if not self.narrator:
            return [] if self.holder in (NARRATOR, PLAYERS) else [Button(NOTE.label, key_of(self.holder, NOTE), about)]
        secret = contents.is_secret(self.view, self.campaign.view(players=True), id)
        return [
            *([Button("Reveal", "reveal", {"names": [id]})] if secret else ()),
            Button("Edit", f"edit {id}"),
            Button(NOTE.label, "note", about | ({"secret": ["true"]} if secret else {})),
            *([Button("Moves", f"moves {id}")] if id in self.state.characters else ()),
        ]

    def _found(self) -> str:
        typed, records = self.place.find, self.state.records
        wanted, subjects = names.plain(typed).split(), contents.fitting(self.view, typed)
        held = dict.fromkeys(item for theirs in belongings.holdings(self.view).values() for item in theirs)
        items = [item for item in held if contents.has_words(wanted, item)]
        scenes, models = (
            [each for each in prepared.values() if self.narrator and contents.has_words(wanted, each.name)][:FEW]
            for prepared in (records.scenes, records.bestiary)
        )
        entries = self._paged(contents.entries_with(self.view, typed), TEXTS)
        return self._render("found", subjects[: FEW * 2], len(subjects), items[:FEW], scenes, models, entries)

    figures = staticmethod(sheet_keys.written)

    def excerpt(self, text: str) -> str:
        """A long text cut down to the part where the first word that is sought stands."""
        at = text.casefold().find(next(iter(self.place.find.casefold().split()), ""))
        start = text.rfind(" ", 0, at - EXCERPT // 4) + 1 if at > EXCERPT // 2 and len(text) > EXCERPT else 0
        return ("…" if start else "") + shorten(text[start : start + 2 * EXCERPT], EXCERPT, placeholder="…")
