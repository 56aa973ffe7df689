"""The fold that tells one session. It needs nothing from the fold of the one before, so any can be told alone."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from ....events import common as c
from ....events.base import AND, PARTY, followed
from ....projections.review.account import Line, Meeting, Session
from ....projections.state import AnyState
from ...history.verdicts import marked_secret
from ...prose import listed
from ...rules import people
from ...rules.game import Namer, provided
from ...wording.common.days import days_pass
from ...wording.common.notes import text_of, unnamed_subjects
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence, thing
from ...wording.telling import Telling, Told, because
from ..viewpoint import Viewpoint
from .company import Company
from .fights import FALLS, Falls, Fight, blows_and_joining
from .loot import Loot
from .meetings import Meetings
from .reveals import Reveals
from .writer import LineWriter

_NOTHING = (c.Lapsed, c.NobodyConcerned, c.Overtaken)  # the events of an entry that stands, and yet did not happen
_PLAY = (c.Give, c.Spend, c.Enter, c.Roll, c.CallForRoll)  # with a game's own commands. The rest keep the books.


class SessionFold:
    """The account of one session so far. It is shown each standing entry in turn, `first` included."""

    def __init__(self, view: Viewpoint, first: EntryView, state: AnyState) -> None:
        self.view, self.state, self.writer = view, state, LineWriter(view, state)
        self.session = Session(state.session, first.entry, state.title, state.date, state.records.day)
        self.telling: Telling = provided(view.game.system, "core.wording", "TELLING", Telling)()
        self.company, self.falls, self.loot = Company(self.writer, self.session), Falls(self.writer), Loot(self.writer)
        self.meetings, self.reveals = Meetings(self.writer, self.session), Reveals(self.writer, self.session)
        self.fight: Fight | None = None
        self._own, self._day = frozenset(view.game.commands), state.records.day
        self._known_as = first.name  # names as they were before the entry at hand
        self._seen: set[str] = set()  # in this scene
        self._named: dict[int, Sequence[str]] = {}  # by an entry outside a fight: those whom a follow-up also concerns
        self._keyed: dict[str, Line] = {}
        self._passage: tuple[Line, int, bool] | None = None  # days without a reason: how many, and whether one by one
        for hero in view.heroes(state):
            self.session.figures[hero.id] = view.figures(state, hero.id), view.figures(state, hero.id)

    def see(self, entry: EntryView) -> None:
        command, lines, known_as, self._known_as = entry.command, self.writer.lines, self._known_as, entry.name
        self.reveals.see(entry, self._day)
        if entry.events and isinstance(entry.events[0], _NOTHING):
            return
        if self.fight and not entry.round and (self.fight.rounds or self.state.records.day != self._day):
            self._end_fight(over=True)
        before, counts = len(lines), not self.session.ended_at
        if self.state.records.day != self._day:
            self._days_pass(entry)
        if type(command) in self._own or isinstance(command, _PLAY):
            self._play(entry, told=len(lines) > before)
            counts = counts or any(line.topic == "growth" for line in lines[before:])
        elif isinstance(command, c.Add | c.AddMany | c.Set):
            self.company.sheets_change(entry)
            counts = counts or isinstance(command, c.Set)
            if isinstance(command, c.Add) and not marked_secret(self.view.story, entry.entry):
                self._appear(entry, entry.people, meeting=True)
            elif isinstance(command, c.Set) and "name" in command.keys and entry.session:
                self._renamed(entry, known_as)
            self.falls.see(entry, [], entry.remarks.why)
        else:
            self._written(entry)
        if counts:  # rewards are often handed out after `session end`
            self._figures(entry)

    def _written(self, entry: EntryView) -> None:
        add, why = self.writer.add, entry.remarks.why
        match command := entry.command:
            case c.StartSession(title):
                add(entry, "session", f"Session {entry.session}" + (f": {title}" if title else ""))
                self.company.start(entry)
            case c.EndSession():
                self._end_scene(over=True)
                self.session.ended_at = entry.entry
            case c.Scene(title):
                self._end_scene(over=True)
                add(entry, "scene", title)
            case c.Note():
                said = listed(unnamed_subjects(command, entry.name)), text_of(command)
                read = getattr(self.view.story.asked(entry.entry), "file", None)  # as stored, so that both views agree
                add(entry, "reading" if read else "note", ": ".join(filter(None, said)), c.subjects_of(command))
            case c.OpenThread(due=due):
                asides = [*unnamed_subjects(command, entry.name), *([] if due is None else [f"due on day {due}"])]
                text = f"{text_of(command).removesuffix('.')} ({', '.join(asides)})" if asides else text_of(command)
                add(entry, "thread", sentence(f"Opened: {text}"), c.subjects_of(command)).thread = entry.entry
            case c.CloseThread(thread, ending) if text := thing(entry.name, thread, ""):
                opened = self.view.story.asked(n := int(thread.removeprefix(c.THREAD)))
                about = (*opened.about, *opened.links) if isinstance(opened, c.Writing) else ()
                line = add(entry, "thread", because(f"Closed: {text}", ending or why), about)
                line.thread, line.secret = n, entry.secret or self.view.story.secret(n)
            case c.ShowSubject(name):
                add(entry, "meeting", sentence(entry.headline), [name])
            case c.Dismiss() if why:
                add(entry, "deed", because(entry.headline, why), entry.people)

    def _renamed(self, entry: EntryView, known_as: Namer) -> None:
        for id in entry.people:
            if (was := known_as(id)) != (now := entry.name(id)):
                self.writer.add(entry, "reveal", because(f"{was} is now known as {now}", entry.remarks.why))

    def _days_pass(self, entry: EntryView) -> None:
        """A heading with nothing under it yet belongs to the new day. A scene's single days are told together."""
        day, was, lines = self.state.records.day, self._day, self.writer.lines
        self._day, self._seen = day, set()
        for line in takewhile(lambda line: line.topic in ("session", "scene", "party", "time"), reversed(lines[-8:])):
            line.day = day
        if self.session.first_day is None:
            self.session.first_day = day
        if day is None or was is None or day < was:
            return
        if entry.remarks.why or getattr(entry.command, "nights", 1) > 1:
            text = days_pass(day - was) if isinstance(entry.command, c.MoveDay) else entry.headline
            self.writer.add(entry, "journey", because(text, entry.remarks.why))
            self._passage = None
            return
        days = day - was
        if self._passage and (self._passage[0] is lines[-1] or (days == 1 and self._passage[2])):
            earlier, days = self._passage[0], days + self._passage[1]
            earlier.text = ""
            if earlier is lines[-1]:
                lines.pop()
        line = self.writer.add(entry, "time", sentence(days_pass(days)) if days > 1 else "")
        self._passage = line, days, day - was == 1

    def _play(self, entry: EntryView, told: bool) -> None:
        command, writer, ids = entry.command, self.writer, entry.people
        blows, joining = blows_and_joining(entry, self.telling, self.state)
        if isinstance(command, (c.Give, c.Spend)):
            ids += (*people.parts(command.holder), getattr(command, "giver", None) or command.holder)
        ids += (*joining, *self._named.get(followed(command), ()))
        ours = [id for id in ids if id == PARTY or writer.is_hero(id)]
        with_others = len(ours) < len(ids)
        self._appear(entry, ids, meeting=with_others and bool(ours or entry.round or type(command) is c.Enter))
        if isinstance(command, (c.Give, c.Spend)):
            self.loot.see(entry, command)
            return
        self.company.plays(ours)
        why = entry.remarks.why
        if not self.fight and (entry.round or blows):
            self.fight, told = Fight(writer, self.telling, entry, why if joining else ""), bool(joining)
        before, told = len(writer.lines), told or self.telling.is_mechanics(command)
        for each in self.telling.told(entry, self.state):
            self._tell(entry, each, ids, "" if told else why)
            told = True
        if entry.changes and not (told and any(line.topic == "fall" for line in writer.lines[before:])):
            self.falls.see(entry, blows, "" if told else why)
        added = writer.lines[before:]
        if not (told or added or isinstance(command, (c.Enter, c.CallForRoll))):
            if why:
                self._tell(entry, Told("deed", _by_name(entry).deed), ids, why)
            elif ours and with_others and not (entry.round or blows):
                writer.add(entry, "dealing", sentence(entry.deed), ids)
        if self.fight:
            self.fight.see(entry, blows, joining, bool(added) and added[-1].topic in FALLS)
        if not entry.round:
            self._named[entry.entry] = ids

    def _tell(self, entry: EntryView, told: Told, ids: Sequence[str], why: str) -> None:
        text, lines = because(told.text, why), self.writer.lines
        if lines and (lines[-1].text, lines[-1].secret) == (text, entry.secret) and not told.key:
            lines[-1].times += 1
            return
        line = self.writer.add(entry, told.topic, text, (*ids, *told.subjects))
        if told.key:
            if earlier := self._keyed.get(told.key):
                earlier.text = ""
            self._keyed[told.key] = line

    def _appear(self, entry: EntryView, ids: Sequence[str], meeting: bool) -> None:
        if entry.secret:
            return
        if not self._seen.issuperset(ids):
            where = Meeting(entry.entry, entry.session or None, self.state.scene, self._day)
            for id in self.writer.known(id for id in ids if id not in self._seen):
                self.session.meetings.setdefault(id, []).append(where)
            self._seen.update(ids)
        if meeting and (entry.session or not self.view.state.session):
            self.meetings.meet(entry, ids)

    def _figures(self, entry: EntryView) -> None:
        for change in entry.changes:
            if not change.item and change.who in self.state.characters.hero_ids:
                start, end = self.session.figures.setdefault(change.who, ({}, {}))
                start.setdefault(change.track, change.after if change.before is None else change.before)
                end[change.track] = change.after

    def _end_fight(self, *, over: bool) -> None:
        assert self.fight
        self.falls.close()
        self.meetings.introduce(foes=self.fight.close(over=over))
        self.fight = None

    def _end_scene(self, *, over: bool) -> None:
        """Action time may outlast a scene, or even a session."""
        if self.fight and not (self.state.round and self.state.in_session and over):
            self._end_fight(over=over and not self.state.round)
        if not self.fight:
            self.falls.close()
            self.meetings.introduce()
        self._seen, self._passage = set(), None

    def finish(self, end: int) -> Session:
        """The account, which takes in what is revealed before the entry `end`."""
        self.reveals.tell_until(end, self._day)
        self.reveals.finish()
        self._end_scene(over=False)
        self.company.finish()
        self.loot.finish()
        self.session.lines, self.session.last_day = [line for line in self.writer.lines if line.text], self._day
        return self.session


def _by_name(entry: EntryView) -> EntryView:
    """An entry for those who failed or passed a test, as if it had named them."""
    if not people.by_result(people.actor(entry.command)) or not entry.people:
        return entry
    return replace(entry, command=people.with_fields(entry.command, who=AND.join(entry.people)))
