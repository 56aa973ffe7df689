"""The party in the account: which heroes came, joined, left and rose a level."""

from collections.abc import Iterable
from itertools import takewhile

from ....events import common as c
from ....projections.review.account import Line, Session, Topic
from ...rules.names import creator
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence
from ...wording.telling import because, they
from ..stage import LONGEST_SESSION
from .writer import LineWriter

# By a hero's presence before and after. One who was no hero had none.
_MOVES = {
    ("", "present"): "join{s} the party",
    ("away", "present"): "catch{es} up with the party",
    ("retired", "present"): "return{s} to the party",
    ("present", "away"): "leave{s} the party for now",
    ("present", "retired"): "retire{s}",
    ("away", "retired"): "retire{s}",
}
_FOR_GOOD = {move for change, move in _MOVES.items() if change not in (("away", "present"), ("present", "away"))}


class Company:
    """The heroes of one session."""

    def __init__(self, writer: LineWriter, session: Session) -> None:
        self.writer, self.session, state = writer, session, writer.state
        heroes = [each for each in state.characters.heroes() if writer.is_hero(each.id) and not each.gone]
        self._presence: dict[str, str] = {each.id: each.presence for each in heroes}
        self._level = {each.id: getattr(each, "level", 0) for each in heroes}
        self._played: set[str] = set()
        self._risen: dict[tuple[int, bool], tuple[Line, list[str]]] = {}  # by level and secrecy

    def start(self, entry: EntryView) -> None:
        """Tell of the heroes who have been added since the session before ended."""
        if self.session.number < 2 or all(creator(id) < entry.entry - LONGEST_SESSION for id in self._presence):
            return
        events = (event for slot in self.writer.before(entry.entry) for event in slot.events)
        since = takewhile(lambda event: type(event) not in (c.SessionEnded, c.SessionStarted), events)
        new = {event.who for event in since if type(event) is c.CharacterAdded}
        if (ids := [id for id in self._presence if id in new]) and not self.writer.is_in_session(entry.entry):
            self.writer.add(entry, "party", sentence(they(self.writer.state, ids, _MOVES["", "present"])), ids)

    def plays(self, ids: Iterable[str]) -> None:
        self._played.update(id for id in ids if self._presence.get(id) == "present")

    def sheets_change(self, entry: EntryView) -> None:
        """Tell what an `add` or a `set` does to the party."""
        state, moved = self.writer.state, dict[str, list[str]]()
        for id in filter(self.writer.is_hero, entry.people):
            hero, was = state.characters[id], self._presence.get(id, "")
            # Before play has begun, or between sessions, all but a retirement only sets the table.
            begun = id in self._played if was == "present" else self._played or (not was and self.session.number > 1)
            if (move := _MOVES.get((was, hero.presence))) and (hero.presence == "retired" or (begun and entry.session)):
                moved.setdefault(move, []).append(id)
            if not (hero.gone or self.session.ended_at):
                self._presence[id] = hero.presence
            if (level := getattr(hero, "level", 0)) > self._level.get(id, level):
                if (level, entry.secret) not in self._risen:
                    self._risen[level, entry.secret] = self.writer.add(entry, "level"), []
                self._risen[level, entry.secret][1].append(id)
            self._level[id] = level
        for move, ids in moved.items():
            topic: Topic = "party" if move in _FOR_GOOD else "deed"
            self.writer.add(entry, topic, because(they(state, ids, move), entry.remarks.why), ids)

    def finish(self) -> None:
        state, session = self.writer.state, self.session
        for id, presence in self._presence.items():
            if self.writer.is_hero(id) and (id in self._played or presence != "retired"):
                came = id in self._played or presence == "present"
                (session.came if came else session.away)[id] = state.characters[id].name
        party = {id for id in (*session.came, *session.away) if not state.characters[id].gone}
        party -= {id for id in party if state.characters[id].presence == "retired"}
        for (level, _), (line, ids) in self._risen.items():
            if ids := [id for id in dict.fromkeys(ids) if self._level[id] == level]:
                who = "Everyone reaches" if ids[1:] and party == set(ids) else they(state, ids, "reach{es}")
                line.text, line.subjects = f"{who} level {level}.", self.writer.known(ids)
