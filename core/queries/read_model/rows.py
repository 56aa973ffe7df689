"""The read model's tables, and the rows that an entry gives them. Their ids follow the order of the story."""

from collections.abc import Iterable, Iterator
from typing import Literal

from ....events import common as c
from ....events.base import PARTY, Event
from ....projections.item_names import item_key
from ....projections.state import AnyState
from ...history.codec import encode
from ...history.story import Story
from ...history.verdicts import marked_secret
from ...rules import people
from ...rules.names import plain_text
from ...store.tables import Schema, TableWriter
from ...wording.common.notes import text_of
from ...wording.entry_view import EntryView
from ...wording.layout import line

TABLES: Schema = {
    # `line` is as the log prints it, and `plain` the same as a search compares it. `cause` is for a history.
    "entries": {
        "n": int, "root": int, "standing": int, "secret": int, "revised_by": int, "session": int, "date": str,
        "scene": str, "day": int, "encounter": int, "time": str, "line": str, "text": str, "changes": str,
        "cause": str,
    },
    "words": {"plain": str},  # of the entry with the same id, apart so that a search reads nothing else
    "mentions": {"entry": "entries", "subject": str, "role": str},
    "notes": {"entry": "entries", "kind": str, "text": str, "plain": str},
    # `moved` is empty for a track that a corrected entry once moved. An `item` is named, and its `track` is its key.
    "changes": {"entry": "entries", "who": str, "track": str, "item": str, "moved": str},
    "walked": {"head": int, "hash": bytes, "npcs": bytes},
}  # fmt: skip
INDEXES = (
    "entries (root)",
    "mentions (subject)",
    "mentions (entry) WHERE role IN ('filed', 'links')",
    "notes (entry)",
    "changes (who, track)",
    "changes (track) WHERE item != ''",
)

# How an entry concerns a subject. A note is `filed` under them, or `links` to them. Any other entry has only `kept`
# their books, or they are `met` in it.
Role = Literal["filed", "links", "kept", "met"]
_BOOKKEEPING = (c.TrackAdjusted, c.Dismissed, c.SubjectsJoined, c.Defined)


def write_entry(tables: TableWriter, story: Story, entry: EntryView, state: AnyState) -> None:
    """Add an entry's rows. `state` is that just after it."""
    n, why, printed = entry.entry, entry.remarks.why, line(entry)
    corrected = not entry.standing or entry.revised_by
    cause = (entry.headline + (f" ({why})" if why else "")) if entry.changes or corrected else ""
    summary = entry.summary()
    id = tables.add(
        "entries",
        n, story.at(n).position(n)[0] if entry.inserted else n, int(entry.standing), int(entry.secret),
        entry.revised_by, entry.session, entry.date, entry.scene, state.records.day, entry.encounter, entry.time,
        printed, summary["text"], encode(summary["changes"]).decode(), cause,
    )  # fmt: skip
    for each in entry.changes:
        track, item = (item_key(each.track), each.track) if each.item else (each.track, "")
        tables.add("changes", id, each.who, track, item, encode((each.before, each.after, each.lost)).decode())
    for aim in _once_aimed_at(story, entry, state) if corrected else ():
        tables.add("changes", id, *aim, "")
    if entry.standing:
        tables.add("words", plain_text(printed), id=id)
        for subject, role in _mentions(story, entry, state).items():
            tables.add("mentions", id, subject, role)
        if (kind := _KINDS.get(type(entry.command))) and not any(isinstance(each, c.Lapsed) for each in entry.events):
            text = (
                text_of(entry.command) if isinstance(entry.command, c.Writing) else getattr(entry.command, "title", "")
            )
            tables.add("notes", id, kind, text, plain_text(text))


_KINDS: dict[type, str] = {c.Note: "note", c.OpenThread: "thread", c.Scene: "scene"}


def _mentions(story: Story, entry: EntryView, state: AnyState) -> dict[str, Role]:
    command, today = entry.command, state.records.subjects.today
    if isinstance(command, c.Writing):
        subjects = c.subjects_of(command) if entry.events else ()
        return {today(each): "filed" if each in command.about else "links" for each in reversed(subjects)}
    ids = [command.thread] if isinstance(command, c.CloseThread) else entry.people
    if isinstance(command, (c.Give, c.Spend)):
        ids += (who for field in ("holder", "giver") for who in people.parts(getattr(command, field, None) or PARTY))
        ids = ids if getattr(command, "giver", None) else ids[:-1]
    if isinstance(command, c.Set) or isinstance(next(iter(entry.events), None), _BOOKKEEPING) or entry.secret:
        return dict.fromkeys(ids, "kept")
    if isinstance(command, (c.Add, c.AddMany)):
        return dict.fromkeys(ids or _added(story, entry), "kept" if marked_secret(story, entry.entry) else "met")
    return dict.fromkeys(ids, "met")


def _added(story: Story, entry: EntryView) -> list[str]:
    """Whom an entry adds, where its events are kept from the players."""
    return [made[0] for event in story.slot(entry.entry).events if (made := event.introduces())]


def _once_aimed_at(story: Story, entry: EntryView, state: AnyState) -> set[tuple[str, str, str]]:
    """The tracks that a version of an entry moved, and that it no longer does. Players see no other versions."""
    if story.players:
        return set() if entry.standing else set(_aims(story.last_events(entry.entry), state))
    return {
        aim
        for aim in _aims(story.ever(entry.entry), state)
        if aim[:2] not in {now[:2] for now in _aims(entry.events, state)}
    }


def _aims(events: Iterable[Event], state: AnyState) -> Iterator[tuple[str, str, str]]:
    for event in events:
        if who := getattr(event, "who", None):
            tracks = [state.aim(event)[0], *(event.keys if isinstance(event, c.SheetSet | c.CharacterAdded) else ())]
            yield from ((who, track, getattr(event, "item", "")) for track in tracks if track)
