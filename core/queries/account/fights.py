"""Fights in the account: who was on which side, and who felled whom."""

from collections.abc import Iterable

from msgspec.structs import replace

from ....projections.review.account import Line
from ....projections.state import LOOKS, AnyState
from ...rules import people
from ...wording.entry_view import EntryView
from ...wording.phrasing import sentence
from ...wording.telling import Telling, because, in_words, they, together
from .writer import LineWriter

_ON_THEIR_FEET = {"standing", *(word for _, word in LOOKS)}
# By how it leaves them: what happens to someone, and what another does to them.
_FATES = {
    "standing": ("{is} back on their feet", "revive{s}"),
    "dead": ("die{s}", "kill{s}"),
    "unconscious": ("{is} knocked out", "knock{s} out"),
    "dying": ("{is} dying", "fell{s}"),
    "fallen": ("fall{s}", "fell{s}"),
    "consumed": ("{is} consumed by corruption", "corrupt{s}"),
}
_UNKNOWN = "@0"  # every character whom the reader does not know, so that they cannot be told apart
FALLS = ("fall", "death")  # the topics
Pair = tuple[str, str]  # who does something, and to whom


def dealt(entry: EntryView, kind: str) -> list[Pair]:
    """Who deals damage, or healing, to whom."""
    return [(x.who, x.target) for x in entry.checks if x.kind == kind and x.who and x.target and x.who != x.target]


def blows_and_joining(entry: EntryView, telling: Telling, state: AnyState) -> tuple[list[Pair], list[str]]:
    """Who strikes at whom in an entry, and whom it puts in a fight's order."""
    command, known = entry.command, state.characters
    blows = dealt(entry, "damage") if entry.checks else []
    if isinstance(command, telling.attacks):
        blows.append((people.actor(command), getattr(command, "target", "")))
    if blows:
        blows = [(by if by in known else _UNKNOWN, whom if whom in known else _UNKNOWN) for by, whom in blows]
    if not (joining := [id for event in entry.events for id in telling.joining(event)] if entry.round else []):
        return blows, []
    shown = people.singles(command)  # a secret character whom only a group takes in has not shown themselves
    return blows, [id if id in known else _UNKNOWN for id in joining if id in known or id in shown]


class Falls:
    """Those who fall or get up. The members of a group that one person fells share a line."""

    def __init__(self, writer: LineWriter) -> None:
        self.writer = writer
        self._told: dict[tuple[str, str, str, object], tuple[Line, list[str]]] = {}  # by doer, fate, reason and whom
        self._felled: dict[str, tuple[str, list[str]]] = {}  # by NPC: who did it, and the list that they are in

    def see(self, entry: EntryView, blows: list[Pair], why: str) -> None:
        for change in entry.changes:
            if change.track in ("state", "looks") and change.before is not None:
                was, now = ("standing" if each in _ON_THEIR_FEET else each for each in (change.before, change.after))
                if was != now and (now == "dead" or "standing" in (was, now)):
                    deeds = dealt(entry, "healing") if now == "standing" else blows
                    by = next((by for by, whom in deeds if whom == change.who), "")
                    self._fall(entry, change.who, now, by, why)

    def _fall(self, entry: EntryView, who: str, fate: str, by: str, why: str) -> None:
        hero, (feller, felled) = self.writer.is_hero(who), self._felled.pop(who, ("", []))
        if fate == "dead" and felled:  # an NPC who dies of their wounds is told once
            felled.remove(who)
            by = by or feller
        group = self.writer.state.characters[who].group
        if (key := (by, fate, why, (hero, group or entry.entry, entry.secret))) not in self._told:
            self._told[key] = self.writer.add(entry, "death" if fate == "dead" and not group else "fall"), []
        self._told[key][1].append(who)
        if not hero and fate != "standing":
            self._felled[who] = by, self._told[key][1]

    def close(self) -> None:
        state = self.writer.state
        for (by, fate, why, _), (line, ids) in self._told.items():
            if ids:
                happens, does = _FATES[fate]
                text = f"{they(state, [by], does)} {together(state, ids)}" if by else they(state, ids, happens)
                line.text, line.subjects = because(text, why), self.writer.known((by, *ids) if by else ids)
        self._told, self._felled = {}, {}


class Fight:
    """An encounter or a conflict; outside action time, the attacks of one scene.

    Those who were in it had a place in its order, or dealt or took a blow.
    """

    def __init__(self, writer: LineWriter, telling: Telling, entry: EntryView, why: str) -> None:
        self.writer, self.telling, self.opening = writer, telling, writer.add(entry, "fight")
        self.title, self.why, self.rounds, self.cast = "", why, 0, dict[str, None]()
        self._blows, self._cures, self._left = set[Pair](), set[Pair](), set[str]()
        self._acted: list[str] = []  # since the last blow, after which the fight may turn out to have been over
        self._last = entry, len(writer.lines)  # its latest entry, and the lines up to there

    def see(self, entry: EntryView, blows: list[Pair], joining: Iterable[str], falls: bool) -> None:
        state, entering = self.writer.state, [*joining, *(id for pair in blows for id in pair)]
        if entry.round:
            self.rounds = entry.round if entry.checks or blows or not self.rounds else self.rounds
            self.title = state.records.fight[1] if state.records.fight[0] == entry.encounter else ""
            self._left.update(getattr(each, "who", "") for each in entry.events if type(each) in self.telling.leaving)
        elif entry.checks:
            self._acted += filter(self.writer.is_hero, entry.people)
        if entering:
            self.cast |= dict.fromkeys((*entering, *self._acted))
            self._blows.update(blows)
            self._left.difference_update(entering)
            self._acted = []
        self._cures.update(dealt(entry, "healing"))
        if entry.round or blows or falls:
            self._last = entry, len(self.writer.lines)

    def sides(self) -> tuple[list[str], list[str], list[str], list[str]]:
        """The heroes, their foes, their allies, and those of whom the blows tell nothing. A group has one side."""
        characters = self.writer.state.characters
        heroes = [id for id in characters.hero_ids if id in self.cast and self.writer.is_hero(id)]
        npcs = {id: (id in characters and characters[id].group) or id for id in self.cast if id not in heroes}

        def facing(pairs: set[Pair], side: Iterable[str]) -> set[str]:
            ours, both_ways = (
                set(side),
                ((npcs.get(a, a), npcs.get(b, b)) for x, y in pairs for a, b in ((x, y), (y, x))),
            )
            return {other for one, other in both_ways if one in ours} - ours

        foes = facing(self._blows, heroes)
        allies = (facing(self._blows, foes) | facing(self._cures, heroes)) - foes
        foes |= facing(self._blows, allies)
        foes |= {each for id, each in npcs.items() if each not in allies and not (foes and self._stands(id))}
        sides: dict[int, list[str]] = {0: [], 1: [], 2: []}
        for id, each in npcs.items():
            sides[0 if each in foes else 1 if each in allies else 2].append(id)
        return heroes, sides[0], sides[1], sides[2]

    def _stands(self, id: str) -> bool:
        character = self.writer.state.characters.get(id)
        return character is not None and character.state == "standing"

    def close(self, *, over: bool) -> list[str]:
        """Word its first line and its last, which are one unless something came between. Gives the foes."""
        writer, state, opening, (last, place) = self.writer, self.writer.state, self.opening, self._last
        heroes, foes, allies, others = self.sides()
        fights_back = self.rounds or any(by not in foes for by, _ in self._blows)
        if heroes and foes and not fights_back:
            text = f"{they(state, foes, 'attack{s}')} {together(state, heroes)}"
        elif heroes and foes:
            text = f"{they(state, heroes, 'fight{s}' if self._blows else 'face{s}')} {together(state, foes)}"
        else:
            text = they(state, heroes or foes, "come{s} to blows") if self._blows else ""
        text += f" for {in_words(self.rounds)} rounds" if text and self.rounds > 1 else ""
        text += f", with {together(state, allies)} on their side" if text and allies else ""
        said = [because(": ".join(filter(None, (self.title, text))), self.why)] if text or self.title else []
        said += [f"{they(state, others, '{is}')} there too."] if others else []
        opening.text, opening.subjects = " ".join(said), writer.known(self.cast)
        left = [id for id in foes if id in self._left and self._stands(id)]
        standing = (
            [id for id in foes if id not in self._left and self._stands(id)]
            if over and self._blows and fights_back
            else []
        )
        ending = [
            left and they(state, left, "leave{s} the fight"),
            standing and they(state, standing, "{is} still standing at the end"),
            not over and self.rounds and "The fight is not over",
        ]
        if text and (outcome := " ".join(sentence(each) for each in ending if isinstance(each, str))):
            if writer.lines[place - 1] is opening:
                opening.text += f" {outcome}"
            else:
                closing = replace(opening, entry=last.entry, text=outcome, topic="fall")
                writer.lines.insert(place, replace(closing, subjects=writer.known((*left, *standing))))
        return foes
