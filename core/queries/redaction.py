"""Redaction: the removal of what players may not see of an entry or a character. Rolls are in `redacted_figures`.

Their story has no secret slots, so their state holds no secrets. What is left to hide is an NPC's numbers,
and the marks that secrets leave on open entries.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...events import common as c
from ...events import corrections as k
from ...events.base import GROUP, PARTY, Command, Event, Spoken, Value, followed, is_plural
from ...events.common.calls import answered
from ...events.entry import Check, Remarks
from ...projections.state import AnyState, Character, Sheet
from ..history.story import Slot, Story
from ..history.timeline import Timeline
from ..rules import people
from ..wording.entry_view import EntryView
from .explaining import Explained, explain
from .redacted_figures import among, explainable, without_difficulty, without_npcs
from .stage import outward as outward

SOMETHING = "something"  # in place of what only NPCs have held
UNTOLD = "Something happens."  # in place of a command that has not declared what players may see


class Redactor:
    """The one filter between a campaign and its players.

    It is made from their whole timeline: what is secret today is secret at every earlier point, too.
    """

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._story = timeline, timeline.story
        self._first_secret = timeline.story.log.first_secret()
        self.asked_about: set[str] = set()  # all that redaction has read of the present, which a cache must watch

    # Whole entries

    def withholds(self, n: int) -> bool:
        """Whether players may not know of an entry."""
        return self._may_be_kept(n) and self._traces_to(n, self._secret_or_superseded)

    def closes_secret(self, events: Sequence[Event]) -> bool:
        """Whether these close a thread that players do not know of, which is then no news to them."""
        return bool(events) and isinstance(first := events[0], c.ThreadClosed) and self._story.secret(first.entry)

    def disowns(self, n: int) -> bool:
        """Whether an entry is no part of the players' story. An amendment before a `reveal` is, though not shown."""
        return self._may_be_kept(n) and self._traces_to(n, self._secret)

    def _may_be_kept(self, n: int) -> bool:
        """Not an entry that is plain play, and that no correction concerns."""
        if self._first_secret is None:
            return False
        overlay = self._story.at(n)
        return n in overlay.changes or n in overlay.remarks or n in overlay.switches

    def _secret(self, n: int) -> bool:
        undone_by = -self._story.at(n).switches.get(n, 0)
        return self._story.secret(n) or (undone_by > 0 and self._story.secret(undone_by))

    def _secret_or_superseded(self, n: int) -> bool:
        """Whether an entry is secret, or was corrected or taken back before its `reveal`."""
        story, opened = self._story, self.opened(n)
        if opened and story.changes(opened).reveals != n:
            undone_by = -story.at(n).switches.get(n, 0)
            if not story.has_slot(n) or 0 < undone_by < opened:
                return True
        return self._secret(n)

    def _traces_to(self, n: int, kept: Callable[[int], bool]) -> bool:
        """Whether an entry is one that is kept from the players, or a correction that such a one called for."""
        if kept(n):
            return True
        changes = self._story.changes(n)
        if changes.accepts:
            accept = self._story.command(n)
            cause = accept.caused_by if isinstance(accept, k.Accept) else None
            return kept(cause) if cause else False
        targets = (changes.amends, *changes.undoes, *changes.redoes)
        return any(self._traces_to(each, kept) for each in targets if each) or (
            bool(changes.script) and all(map(self._story.secret, changes.script))
        )

    def opened(self, n: int) -> int:
        """The last `reveal` since an entry, of it or of what it follows or corrects, or 0."""
        overlay = self._story.at(n)
        if self._first_secret is None or not (n in overlay.remarks or n in overlay.changes):
            return 0
        changes = self._story.changes(n)
        reveals = [by for by, remark in overlay.remarks_on(n) if remark.reveals == n]
        targets = {overlay.follows(n), changes.follows, changes.amends, *changes.undoes, *changes.redoes}
        reveals += (self.opened(each) for each in targets.union(changes.accepts or ()) if 0 < each < n)
        return max((by for by in reveals if by > n), default=0)

    def _remarks(self, entry: EntryView) -> Remarks:
        """An entry's remarks, without reasons that would give away a wording replaced before its `reveal`."""
        if not (entry.remarks.why or entry.remarks.overrule) or not (opened := self.opened(entry.entry)):
            return entry.remarks
        first, revealed = (self.past(head).asked(entry.entry) for head in (entry.entry, opened))
        return entry.remarks if first == revealed else replace(entry.remarks, why="", overrule="")

    def past(self, head: int) -> Story:
        """The players' story as of an earlier entry."""
        if self._first_secret is None:
            return Story(self._story.log, self._story.codec, head, players=True, rows=self._story.rows)
        return _Past(self, self._story, head)

    # Characters

    @cached_property
    def present(self) -> AnyState:
        return self._timeline.state()

    @cached_property
    def _npcs(self) -> set[str]:
        cast = self.present.characters
        heroes = set(cast.hero_ids)
        return {key for id, name in zip(cast, cast.names(), strict=True) if id not in heroes for key in (id, name)}

    def is_npc_today(self, id_or_name: str) -> bool:
        self.asked_about.add(id_or_name)
        return id_or_name in self._npcs

    def hides(self, character: Character) -> bool:
        """Whether a character's numbers are the Narrator's alone.

        One who is an NPC today was most likely added without `kind=npc`, unless a player had them.
        """
        if character.kind != "pc":
            return True
        return not character.player and (self.is_npc_today(character.id) or self.is_npc_today(character.name))

    def _hidden(self, state: AnyState, id: str | None) -> bool:
        if not id or id == PARTY:
            return False
        character = state.characters.get(id)
        return character is None or self.hides(character)

    def sheet(self, state: AnyState, character: Character) -> Sheet:
        return outward(state, character) if self.hides(character) else state.sheet(character)

    # Open entries

    def explain(self, story: Story, slot: Slot, state: AnyState) -> Explained | None:
        """Judge a slot on the players' state just before it, if a secret may have borne on it."""
        if self._first_secret is None or self._first_secret > slot.position[0]:
            return None
        return explain(story, slot, state)

    def redacted(self, entry: EntryView, state: AnyState, explained: Explained | None = None) -> EntryView:
        """An open entry as players may see it. `state` is that just after it."""
        events = explained.events if explained else entry.events
        command = self._command(entry, state)
        untold = getattr(command, "item", "") == SOMETHING
        checks = () if untold else entry.checks and self._checks(entry.command, entry.checks, state, explained)
        return replace(
            entry,
            command=command,
            remarks=self._remarks(entry),
            checks=checks,
            dice=entry.dice and [each for each in entry.dice if among(each, checks)],
            events=self._events(events, state),
            revised_by=0 if entry.revised_by and self.withholds(entry.revised_by) else entry.revised_by,
        )

    def _checks(
        self, command: Command, checks: Sequence[Check], state: AnyState, explained: Explained | None
    ) -> Sequence[Check]:
        if is_plural(people.actor(command)):  # a secret member whom only a word takes in has not shown themselves
            known = {None, *people.singles(command)}
            checks = [each for each in checks if each.who in known or state.holds(each.who or "")]
        named = people.named(command)
        for check in checks:
            named += check.who or "", check.target or ""
            for modifier in check.modifiers:
                named.append(modifier.of)
        hidden = {id for id in set(named) if id and self._hidden(state, id)}
        if explained and (explained.refused or tuple(explained.checks) != tuple(checks)):
            checks = explainable(checks, explained.checks, command, hidden, explained.refused)
        if hidden:
            checks = without_npcs(checks, getattr(command, "who", None), hidden)
        if checks and self._hides_tn(answered(command) or self._call_behind(command)):
            checks = without_difficulty(checks)
        return checks

    def _hides_tn(self, call: int) -> bool:
        """Whether a call hid its TN in any of its wordings, since an answer may have been judged by that one."""
        if not call:
            return False
        wordings = map(self._story.command, (call, *self._story.at(call).remarks.get(call, ())))
        return any(getattr(getattr(each, "command", each), "hide_tn", False) for each in wordings)

    def _call_behind(self, command: Command) -> int:
        """The call that a reroll's test answered."""
        action = followed(command)
        return answered(self._story.asked(action)) if action else 0

    def _command(self, entry: EntryView, state: AnyState) -> Command:
        n, command = entry.entry, entry.command
        if isinstance(command, Spoken | k.Correction):
            return k.Amend(command.entry, None) if isinstance(command, k.Amend) else command
        match command:
            case c.Add():
                return _without_sheet(command) if self._adds_npc(n, command) else _without_secrets(command)
            case c.AddMany():
                return c.AddMany(tuple(map(_without_sheet, command.sheets)))
            case c.Set() if any(self._hidden(state, id) for id in _changed(command, entry.events)):
                known = all(map(state.exists, _changed(command, entry.events)))
                return replace(command, keys=_outward_keys(command.keys, "name", "aliases", "same_as") if known else {})
            case c.Adjust() if self._hidden(state, command.who):
                return replace(command, amounts={})
            case c.Give() if all(self._hidden(state, id) for id in _hands(command.holder, command.giver)):
                return c.Give(command.holder, SOMETHING, giver=command.giver, because=command.because)
            case c.Spend() if all(self._hidden(state, id) for id in _hands(command.holder)):
                return c.Spend(command.holder, SOMETHING, because=command.because)
            case c.Writing():
                about, links = _known(state, command.about), _known(state, command.links)
                told = replace(command, about=about, links=links, source="", hidden=())
                return replace(told, aliases=(), file=None) if isinstance(told, c.Note) else told
            case c.CallForRoll() if command.hide_tn or self._hides_tn(n):
                return replace(command, tn=None, difficulty=0, hide_tn=True)
            case c.Set() | c.Adjust() | c.Give() | c.Spend() | c.CallForRoll():
                return command
        return c.Note(UNTOLD)

    def _adds_npc(self, n: int, command: c.Add) -> bool:
        keys = command.keys
        kind, player = keys.get("kind", "npc" if command.count or keys.get("like") else "pc"), keys.get("player")
        return kind != "pc" or not (player or (f"@{n}" in self.present.characters and not self.is_npc_today(f"@{n}")))

    def _events(self, events: Sequence[Event], state: AnyState) -> list[Event]:
        shown = []
        for event in events:
            if isinstance(event, c.Disguised | c.KeptApart):
                continue
            if (who := getattr(event, "who", None)) is None:
                shown.append(_of_the_table(event, state))
            elif event.public or not self._hidden(state, who):
                shown.append(event)
        return shown


class _Past(Story):
    """The players' story at an earlier head, without what is secret today or was revealed only later."""

    def __init__(self, redactor: Redactor, today: Story, head: int) -> None:
        super().__init__(today.log, today.codec, head, players=True, rows=today.rows)
        self._redactor = redactor

    def secret(self, n: int) -> bool:
        return super().secret(n) or self._redactor.disowns(n) or self._redactor.opened(n) > self.head

    def events(self, after: int, last: int) -> Iterator[Event]:
        return (event for slot in self.slots(after, last) for event in slot.events)


def _of_the_table(event: Event, state: AnyState) -> Event:
    """An event that befalls no one character, as players may see it."""
    if isinstance(event, (c.Noted, c.ThreadOpened)):
        return replace(event, about=_known(state, event.about), hidden=())
    if isinstance(event, c.RollCalled):
        return replace(event.consequences(), cast=_known(state, event.cast))
    return event.consequences() or event  # a turn order, say, without the totals that made it


def _changed(command: c.Set, events: Sequence[Event]) -> list[str]:
    """Whose sheets a `set` changes, since it may hold a word for several."""
    return [event.who for event in events if isinstance(event, c.SheetSet)] or [command.who]


def _hands(holder: str, giver: str | None = None) -> list[str]:
    """Those who give, get or spend. A group is known by one of its members."""
    return [id.removesuffix(GROUP) for id in (*people.parts(holder), giver) if id]


def _outward_keys(keys: Mapping[str, Value], *also: str) -> dict[str, Value]:
    """Those keys that say who or what a subject is, as anyone may know."""
    kept = {key: value for key, value in keys.items() if key.rstrip("+-") in ("summary", *also)}
    return {"kind": keys["kind"], **kept} if keys.get("kind") in c.SHEETLESS else kept


def _without_sheet(command: c.Add) -> c.Add:
    return replace(command, keys=_outward_keys(command.keys), items={}, extras=(), takes="", new=False)


def _without_secrets(command: c.Add) -> c.Add:
    """A hero's `add`. Its aliases may be disguises, and the subject that it takes over may be one of secret notes."""
    keys = {key: value for key, value in command.keys.items() if key not in ("aliases", "like")}
    return replace(command, keys=keys, takes="", new=False)


def _known(state: AnyState, subjects: tuple[str, ...]) -> tuple[str, ...]:
    """Subjects without the secret ones."""
    return tuple(each for each in subjects if not each.startswith("@") or state.exists(each))
