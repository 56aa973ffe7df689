"""Planning a correction: from the command as it was given to the draft of its entry."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from ....events import corrections as k
from ....events.base import Cause, Command, Compound, Event, followed
from ....events.common import Add, AddMany, Begin, Define, DefineMany
from ....events.entry import Changes, Position
from ....projections.state import AnyState
from ...clock import Clock
from ...errors import Refusal
from ...history import verdicts
from ...history.overlay_loader import Draft
from ...history.positions import known
from ...history.story import Story
from ...history.timeline import Timeline, after
from ...prose import numbered, quoted
from ...rules import names, people, sheet_keys
from ..resolving import resolve
from . import undo_redo


def draft(timeline: Timeline, n: int, command: k.Correction, clock: Clock, secret: bool = False) -> Draft:
    story = timeline.story
    changes: Changes[Event]
    match command:
        case k.Undo():
            changes = undo_redo.undo(story, command.entries)
            command = replace(command, entries=changes.undoes)
        case k.Redo():
            changes = undo_redo.redo(story, command.entry)
            command = replace(command, entry=changes.redoes[0])
        case k.Amend():
            slot = amendable(story, command.entry)
            command = _amendment(timeline, replace(command, entry=slot), clock, secret or story.secret(slot))
            changes = Changes(amends=slot)
        case k.Insert():
            place = place_after(story, command.entry, n, n)
            new = _resolved(timeline, command.command, place, clock, secret)
            command, changes = replace(command, command=new), Changes(place=place, follows=followed(new))
        case k.Accept():
            accepts = _verdicts(timeline, command)
            command, changes = replace(command, entries=tuple(accepts)), Changes(accepts=accepts)
        case k.Reveal():
            changes = Changes(reveals=_revealable(story, command.entry))
        case k.Merge():
            raise Refusal("That entry is recorded by `merge`.", "Use `Campaign.merge(COPY)`.")
        case k.Whole():
            raise Refusal("That entry closes what one line recorded.", "Record that line's own command.")
        case _:
            raise Refusal("That entry is recorded by `play --after`.", "Use `Campaign.batch(after=N)`.")
    return Draft(n, command, changes)


def _amendment(timeline: Timeline, amend: k.Amend[Command], clock: Clock, secret: bool) -> k.Amend[Command]:
    from ...history.amendments import differences
    from . import additions

    slot, typed = amend.entry, amend.command
    old = timeline.story.asked(slot)
    if type(typed) is type(old):
        unstamped = [name for name in old.stamps if getattr(typed, name, None) == ""]
        typed = replace(typed, **{name: getattr(old, name) for name in unstamped})
    # One that is stated anew follows from its test as that now stands, which one that is only judged again may not.
    cause = typed.because or (None if amend.only else old.because)
    restated = replace(typed, because=Cause(cause.entry)) if cause and typed != old else typed
    new = _resolved(timeline, restated, timeline.story.at(slot).position(slot), clock, secret, people.causes(old))
    if isinstance(new, Add | AddMany) and isinstance(typed, Add | AddMany):
        new = additions.with_places(timeline, slot, new, additions.renames(old, typed))
    if not amend.only or type(new) is not type(old):
        return replace(amend, command=new, changed=differences(old, new))
    # What the rules filled in for the fields that were typed changes with them.
    filled = [name for name in new.__struct_fields__ if name != "keys" and getattr(new, name) != getattr(typed, name)]
    return replace(amend, command=new, only=tuple(dict.fromkeys((*amend.only, *filled))))


def place_after(story: Story, anchor: int, first: int, n: int) -> Position:
    """The position straight after an anchor, ahead of older insertions there. A script's keep their order."""
    return (*story.at(known(story, anchor)).position(anchor), -first, n)


def amendable(story: Story, entry: int) -> int:
    slot = story.changes(known(story, entry)).amends or entry
    if isinstance(story.command(slot), k.Whole):
        raise Refusal(f"#{slot} only closes {numbered(story.changes(slot).script)}.", "Amend one of those.")
    if slot == 1 or not story.has_slot(slot):
        what = "begins the campaign" if slot == 1 else "is a correction"
        raise Refusal(f"#{slot} {what}, and cannot be amended.", "Amend an entry that `rosebook log` lists.")
    undo_redo.require_standing(story, slot)
    return slot


def patch(story: Story, entry: int, changes: Mapping[str, Any]) -> tuple[Command, tuple[str, ...]]:
    """The command of an entry with some fields changed, and the paths of those fields."""
    from ...history import amendments
    from ...rules.common import definitions
    from . import additions

    game, command = story.codec.game, story.asked(amendable(story, entry))
    changes, stored, command = dict(changes), command, game.pinned(command)
    if isinstance(command, Add | AddMany) and "who" in changes:
        own = sheet_keys.read(changes.get("keys", {}).items(), game.keys, game.aliases)
        return additions.with_one_changed(command, changes["who"], own), ()
    if isinstance(command, AddMany) and "keys" in changes:
        example = f"rosebook amend {entry} {quoted(command.sheets[0].name)} KEY=VALUE"
        raise Refusal(f"#{entry} adds several characters.", f"Say whose sheet changes: `{example}`.")
    if isinstance(command, DefineMany) and "keys" in changes:
        return definitions.with_one_changed(game, command, changes.get("name", ""), changes["keys"]), ()
    if isinstance(command, Define) and "keys" in changes:
        changes["keys"] = definitions.read(game, replace(command, keys=changes["keys"])).keys
    elif "keys" in changes and hasattr(command, "keys"):
        changes["keys"] = sheet_keys.read(changes["keys"].items(), game.keys, game.aliases)
        if isinstance(command, Add) and "name" in changes["keys"]:
            changes["name"] = changes["keys"].pop("name")
    paths = [name for name in changes if name != "keys"] + [f"keys.{key}" for key in changes.get("keys", ())]
    pins = [name for name in stored.__struct_fields__ if paths and getattr(stored, name) != getattr(command, name)]
    return amendments.patched(command, changes), tuple(dict.fromkeys((*paths, *pins)))


def _resolved(
    timeline: Timeline, command: Command, position: Position, clock: Clock, secret: bool, known: Collection[int] = ()
) -> Command:
    """A command resolved at a position. Names are those of that moment, or else of today.

    `known` are the tests that it rested on before an amendment.
    """
    if isinstance(command, Compound):
        raise Refusal("That line records several entries, which cannot go into the past.", "Insert each on its own.")
    if isinstance(command, k.Correction | Begin):
        raise Refusal("A correction holds an ordinary command, not another correction.", "Type that on its own.")
    state: AnyState = timeline.seek(position)[0]
    command = timeline.story.codec.checked(command)
    try:
        named = people.identify(state, command)
    except Refusal:
        command = named = people.identify(timeline.state(), command)
    for id in people.named(named):
        if not state.exists(id):
            since = f"until #{names.creator(id)}" if names.creator(id) else "yet"
            raise Refusal(f"{timeline.state().name_of(id)} is not in the story {since}.", "Choose a later place.")
    return resolve(timeline, position, state, command, secret, clock, known).command


def _verdicts(timeline: Timeline, command: k.Accept) -> dict[int, str]:
    story = timeline.story
    named = {story.changes(known(story, n)).amends or n for n in command.entries}
    wanted = set(named)
    if command.caused_by is not None:
        wanted.update(story.changes(known(story, command.caused_by)).ripples)
    elif not wanted:
        raise Refusal("There is nothing to accept.", "Name the entries, or a correction with --caused-by N.")
    positions = sorted(story.at(n).position(n) for n in wanted)
    accepts = {}
    if positions:
        walk = timeline.walk(positions[0], after(positions[-1]))
        for slot in walk:
            if slot.standing and slot.n in wanted:
                case = verdicts.Case(story, slot)
                if case.differs(ruling := case.judge(walk.state)):
                    accepts[slot.n] = verdicts.digest(ruling)
    if (settled := sorted(named - set(accepts))) or not accepts:
        subject = f"about {numbered(settled)}" if settled else f"from #{command.caused_by}"
        raise Refusal(f"Nothing is open {subject}.", "`rosebook audit` lists what is.")
    return dict(sorted(accepts.items()))


def _revealable(story: Story, entry: int) -> int:
    if isinstance(story.command(known(story, entry)), k.Whole):
        raise Refusal(f"#{entry} only closes {numbered(story.changes(entry).script)}.", "Reveal those, or their names.")
    if not story.secret(entry):
        raise Refusal(f"#{entry} is not secret.", "`rosebook log` marks the entries that are.")
    changes = story.changes(entry)
    if story.has_slot(slot := changes.amends or entry) and story.asked(slot).is_always_secret():
        raise Refusal(f"#{entry} is preparation, which players never see.", "Bring it into play instead.")
    target = story.follows(entry) or changes.amends or next(iter(changes.undoes + changes.redoes), 0)
    if target and story.secret(target):
        return _revealable(story, target)
    if not story.has_slot(changes.amends or entry):
        raise Refusal(f"#{entry} is a correction of an open entry, whose effect players see.", "Nothing is hidden.")
    return changes.amends or entry
