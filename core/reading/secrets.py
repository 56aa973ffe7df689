"""The one place that takes out what players may not see.

Their story has no secret slots, so their state holds no secrets. What is left to hide is an NPC's numbers,
and the marks that secrets leave on open entries.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ...events import common as c
from ...events import corrections as k
from ...events.base import Command, Event
from ...events.entry import Check, Modifier, Rolled
from ...projections.state import AnyState, Character, Sheet
from .. import names
from ..codec import encode
from ..story import Slot, Story
from ..timeline import Timeline
from .told import Told
from .words import UNNAMED

AMOUNTS = ("damage", "healing")


class Explained(Struct):
    """An open entry's rolls as they would be without any secret, and those of its events that are about none."""

    checks: Sequence[Check]
    events: Sequence[Event]


class Veil:
    """Made from the players' whole timeline: what is secret today is secret at every earlier point, too."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._story = timeline, timeline.story
        self._first_secret = timeline.story.log.first_secret()

    # Whole entries

    def withholds(self, n: int) -> bool:
        """Whether an entry is secret, was undone in secret, or is a correction that a secret called for."""
        story = self._story
        if self._first_secret is None or n < self._first_secret:
            return False
        undone_by = -story.at(n).switches.get(n, 0)
        if story.secret(n) or (undone_by > 0 and story.secret(undone_by)):
            return True
        changes = story.changes(n)
        if changes.accepts:
            cause = getattr(story.command(n), "caused_by", None)
            return bool(cause) and story.secret(cause or 0)
        targets = (changes.amends, *changes.undoes, *changes.redoes)
        return any(self.withholds(each) for each in targets if each) or (
            bool(changes.script) and all(map(story.secret, changes.script))
        )

    def past(self, head: int) -> Story:
        """The players' story as of an earlier entry."""
        if self._first_secret is None:
            return Story(self._story.log, self._story.codec, head, players=True)
        return _Past(self, self._story, head)

    # Characters

    @cached_property
    def present(self) -> AnyState:
        return self._timeline.state()

    @cached_property
    def _npcs(self) -> set[str]:
        npcs = (each for each in self.present.characters.values() if each.kind != "pc")
        return {key for each in npcs for key in (each.id, each.name)}

    def hides(self, character: Character) -> bool:
        """Whether a character's numbers are the Narrator's alone.

        One who is an NPC today was most likely added without `kind=npc`, unless a player had them.
        """
        if character.kind != "pc":
            return True
        return not character.player and (character.id in self._npcs or character.name in self._npcs)

    def _hidden(self, state: AnyState, id: str | None) -> bool:
        return bool(id) and (id not in state.characters or self.hides(state.characters[id or ""]))

    def sheet(self, state: AnyState, character: Character) -> Sheet:
        return outward(state, character) if self.hides(character) else state.sheet(character)

    # Open entries

    def explain(self, story: Story, slot: Slot, command: Command, state: AnyState) -> Explained | None:
        """Judge a slot on the players' state just before it, if a secret may have borne on it."""
        if self._first_secret is None or self._first_secret > slot.position[0] or type(command) in c.COMMANDS:
            return None
        from ..verdicts import Case

        strangers = [id for id in names.named(command) if not state.holds(id)]
        ruling = Case(story, slot).judge(blanked(state, strangers))
        unexplained = [event for event in slot.events if strangers or event not in ruling.events]
        idle = _idle(story, state, slot.events) if unexplained else ()
        return Explained(
            ruling.checks, [event for event in slot.events if not (event in unexplained and event in idle)]
        )

    def told(self, told: Told, state: AnyState, explained: Explained | None = None) -> Told:
        """An open entry as players may see it. `state` is that just after it."""
        open_checks, events = (explained.checks, explained.events) if explained else (None, told.events)
        named = names.named(told.command)
        for check in told.checks:
            named += (check.who or "", check.target or "", *(each.of for each in check.modifiers))
        hidden = {id for id in named if self._hidden(state, id)}
        actor = getattr(told.command, "who", None)
        veiled = (_check(each, actor, hidden, open_checks) for each in told.checks)
        checks = [check for check in veiled if check]
        return replace(
            told,
            command=self._command(told.command, state),
            checks=checks,
            dice=[each for each in told.dice if _among(each, checks)],
            events=list(self._events(events, state)),
            revised_by=0 if told.revised_by and self.withholds(told.revised_by) else told.revised_by,
        )

    def _command(self, command: Command, state: AnyState) -> Command:
        match command:
            case c.Add() if self._adds_npc(command):
                return replace(command, keys={})
            case c.AddMany():
                return c.AddMany(tuple(replace(sheet, keys={}) for sheet in command.sheets))
            case c.Set() if self._hidden(state, command.who):
                return replace(command, keys={})
            case c.Adjust() if self._hidden(state, command.who):
                return replace(command, amounts={})
            case k.Amend():
                return k.Amend(command.entry, None)
        return command

    def _adds_npc(self, command: c.Add) -> bool:
        kind, player = command.keys.get("kind", "npc" if command.count else "pc"), command.keys.get("player")
        return kind != "pc" or (not player and command.name not in self._heroes)

    @cached_property
    def _heroes(self) -> set[str]:
        return {each.name for each in self.present.characters.values() if each.kind == "pc"}

    def _events(self, events: Sequence[Event], state: AnyState) -> Iterator[Event]:
        for event in events:
            who = getattr(event, "who", None)
            if who is None:
                yield event.gist() or event  # a turn order, say, without the totals that made it
            elif event.public or not self._hidden(state, who):
                yield event


class _Past(Story):
    """Leaves out what was open at its head but is not today, as when a `reveal` has been undone."""

    def __init__(self, veil: Veil, today: Story, head: int) -> None:
        super().__init__(today.log, today.codec, head, players=True)
        self._veil = veil

    def secret(self, n: int) -> bool:
        return super().secret(n) or self._veil.withholds(n)

    def events(self, after: int, last: int) -> Iterator[Event]:
        return (event for slot in self.slots(after, last) for event in slot.events)


def outward(state: AnyState, character: Character) -> Sheet:
    """An NPC's sheet without its numbers."""
    return {"name": character.name, "kind": "npc", "looks": state.looks(character)}


def blanked(state: AnyState, ids: Iterable[str]) -> AnyState:
    """A state to judge on, in which these characters are NPCs with nothing on their sheets, or stand in for them."""
    blanks = {}
    for id in ids:
        known = state.characters.get(id) or Character(id, UNNAMED)
        blank = state.create(id, known.name, {"kind": "npc"})
        blanks[id] = replace(blank, group=known.group, state=known.state)
    return replace(state, characters=state.characters | blanks) if blanks else state


def _idle(story: Story, state: AnyState, events: Sequence[Event]) -> list[Event]:
    """The events that do nothing to the players' state, such as the end of a condition that began in secret."""
    idle, before = [], encode(state)
    copy = story.codec.state.decode(before)
    for event in events:
        story.codec.game.fold.evolve(copy, (event,))
        was, before = before, encode(copy)
        idle += [event] * (was == before)
    return idle


def _check(check: Check, actor: str | None, hidden: set[str], open_checks: Sequence[Check] | None) -> Check | None:
    amount = check.kind in AMOUNTS
    if (check.who or (None if amount else actor)) in hidden:
        return None if amount else _outcome_only(check)
    modifiers = [each for each in check.modifiers if each.of not in hidden]
    if open_checks is not None:
        if check.faces and not (check.who or amount) and all(each.faces != check.faces for each in open_checks):
            return None  # the table's own dice, whose number would count its secrets
        check, modifiers = _in_the_open(check, modifiers, open_checks)
    check = replace(check, modifiers=tuple(modifiers))
    if amount and check.target in hidden:
        return replace(check, total=None, tn=None, says="") if check.faces or check.who else None
    # What a hero rolls against, where an NPC takes part, is that NPC's Defense, total or score.
    return replace(check, tn=None, says=_without_margins(check.says)) if hidden else check


def _outcome_only(check: Check) -> Check:
    says = check.says.partition(",")[0]
    return Check(
        check.kind,
        check.who,
        "a roll" if check.kind == "roll" else check.what,
        success=check.success,
        says="" if any(map(str.isdigit, says)) else says,
        target=check.target,
    )


def _without_margins(says: str) -> str:
    """`Outcome 4` and its like give away what the roll was against. `4 stunt points` does not."""
    return ", ".join(part for part in says.split(", ") if not part[-1:].isdigit())


def _among(rolled: Rolled, checks: Sequence[Check]) -> bool:
    return bool(rolled.faces) and any(Counter(rolled.faces) <= Counter(each.faces + each.dropped) for each in checks)


def _in_the_open(check: Check, modifiers: list[Modifier], open_checks: Sequence[Check]) -> tuple[Check, list[Modifier]]:
    """What the open story does not explain keeps its amount, since the table heard the total, but not its source."""
    alike = [other for other in open_checks if (other.kind, other.who) == (check.kind, check.who)]
    if not (check.faces or modifiers or check.success is not None):
        return replace(check, says=alike[0].says if alike else ""), []  # a running total
    known = {modifier for other in alike for modifier in other.modifiers}
    by_source = {(each.source, each.entry): each for each in sorted(known, key=lambda each: each.amount)}
    kept = [each if each in known else by_source.get((each.source, each.entry)) for each in modifiers]
    explained = [each for each in kept if each]
    rest = sum(each.amount for each in modifiers) - sum(each.amount for each in explained)
    return check, explained + [Modifier(rest, "other")] * bool(rest)
