"""The stage: which NPCs are present. It is read from the latest entries, so no state grows with it."""

from collections.abc import Iterator

from msgspec import Struct

from ...events import common as c
from ...events.base import is_plural
from ...events.common import Dismissed, SessionEnded
from ...events.entry import EVERYONE, Position
from ...projections.state import AnyState, Character, Sheet
from ..history.story import Slot, Story
from ..rules import names, people

FIRST_REACH = 200  # roots
LONGEST_SESSION = 2_000  # entries. Where no session ever ends, a secret character leaves the stage after so many.
# The first events of the entries that put nobody on stage, unless they are a note about them.
_NEVER_PLAY = {c.SubjectAdded, c.NpcDefined, c.ScenePrepared, c.Noted}
# Those of the entries that do not put a secret character on stage.
_NO_PLAY = (
    c.CharacterAdded,
    c.KeptApart,
    c.SheetSet,
    c.SubjectsJoined,
    c.ItemEvent,
    c.Noted,
    c.ThreadOpened,
    c.Defined,
)


class Stage(Struct):
    """The NPCs and advanced tests that entries have named since the last session ended."""

    npcs: set[str]
    tasks: set[str] | None  # the advanced tests that have been worked on; None for all

    def has(self, character: Character) -> bool:
        return character.presence != "retired" if character.kind == "pc" else character.id in self.npcs


def backwards(story: Story, end: Position) -> Iterator[Slot]:
    """The standing slots before a position, the latest first."""
    last, reach = min(end[0], story.head), FIRST_REACH
    while last > 0:
        first = max(0, last - reach)
        yield from (slot for slot in reversed([*story.slots(first, last)]) if slot.standing and slot.position < end)
        last, reach = first, min(2 * reach, 8 * FIRST_REACH)


def named_in(slot: Slot) -> list[str]:
    """The ids that an entry names. A word for several names all whom it stood for."""
    reads = slot.links.reads
    members = reads if any(word != EVERYONE and is_plural(word) for word in reads) else ()
    return [*slot.links.uses, *members, *(id for event in slot.events for id in people.named(event))]


def stage_at(story: Story, state: AnyState, end: Position) -> Stage:
    npcs = set(state.characters).difference(state.characters.hero_ids)
    table = state.table()
    # Until a session has ended, the entry that added an NPC has put them on stage.
    first_session = state.progress()[0] < 2
    hidden = _secret(story, npcs) if first_session else set()
    undecided = npcs.intersection(state.records.dismissed) | hidden if first_session else set(npcs)
    idle = set() if first_session else set(table.get("tasks", ()))
    stage = Stage(npcs - undecided, None if first_session else set())
    if state.round:  # a fight may outlast a session, and a turn may go by a group's name
        order, near = set(table["order"]), (each for turn in table["order"] for each in names.shortlist(state, turn))
        fighting = (state.characters[id] for id, name, group in near if id in undecided and order & {name, group})
        stage.npcs |= {each.id for each in fighting if not each.gone and each.id not in state.records.dismissed}
    for slot in backwards(story, end) if undecided or idle else ():
        kinds = set(map(type, slot.events))
        if slot.events and type(slot.events[0]) in _NEVER_PLAY and not (c.Noted in kinds and slot.links.uses):
            continue
        if SessionEnded in kinds or not (undecided or idle):
            break
        if hidden and slot.position[0] < min(end[0], story.head) - LONGEST_SESSION:
            undecided, hidden = undecided - hidden, set()
        named = undecided.intersection(named_in(slot))
        if named and slot.events and isinstance(slot.events[0], _NO_PLAY):
            named -= _secret(story, named)
        if named and c.Noted in kinds and getattr(story.asked(slot.n), "file", None):
            continue  # a note from a file is no play
        undecided -= named
        if Dismissed not in kinds:
            stage.npcs |= named
        if idle and stage.tasks is not None:
            stage.tasks |= idle.intersection(getattr(event, "task", "") for event in slot.events)
            idle -= stage.tasks
    return stage


def _secret(story: Story, ids: set[str]) -> set[str]:
    if story.players or story.log.first_secret() is None:
        return set()
    return {id for id in ids if story.secret(names.creator(id))}


def outward(state: AnyState, character: Character) -> Sheet:
    """An NPC's sheet without its numbers."""
    return {"name": character.name, "kind": "npc", "looks": state.looks(character)}
