"""The history of one number on a sheet, or of one item."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, json

from ...events.base import PARTY
from ...projections.item_names import item_key
from ...projections.state import Character
from ..errors import Refusal
from ..rules import names
from ..rules.common.items import holder
from ..store.tables import marks
from . import belongings
from .viewpoint import Viewpoint


class Moment(Struct):
    """An entry, and when it was played."""

    entry: int
    session: int | None
    date: str
    cause: str


class Step(Moment):
    """An entry that moved a number. `before` is None where it began."""

    before: Any
    after: Any
    lost: int


class LostStep(Moment):
    """An entry that moved a number until it was corrected. It would come after so many of the steps."""

    mark: str
    after_change: int


class History(Struct):
    """Every change to one number."""

    character: str
    track: str
    now: Any
    changes: list[Step]
    undone: list[LostStep]


def track_meant(view: Viewpoint, character: Character, typed: str, tracks: Collection[str]) -> str:
    """A track by its name, its name in words, or the other side of a bond."""
    choices = {track.partition(" with ")[2]: track for track in tracks if " with " in track}
    choices |= {track: track for track in tracks}
    kind, _, other = typed.replace(":", ".").partition(".")
    if other and names.plain(kind) in ("relationship", "relationships", "intensity", "bond", "bonds"):
        typed = other.removesuffix(".intensity")
    if typed not in choices:
        typed = view.game.aliases.get(names.plain(typed), typed)
    return names.pick(typed, choices, f"track of {character.name}")


def steps(view: Viewpoint, id: str, track: str, item: bool = False) -> tuple[list[Step], list[LostStep]]:
    """The entries that moved a character's track or a holder's item, and those that no longer do."""
    character, model = view.state.characters.get(id), view.history_of(id)
    stored = [item_key(track)]
    if character and not item:  # a bond's track bears a name, which may have changed
        known = model.distinct("changes", "track", "who = ?", id)
        stored = [each for each in known if view.state.track(character, each) == track]
    columns = "e.n, nullif(e.session, 0), e.date, e.cause, c.moved, e.standing, e.revised_by"
    ids = view.state.records.subjects.joined_to(id)
    where = f"c.who IN ({marks(ids)}) AND c.track IN ({marks(stored)}) AND (c.item != '') = ? AND e.id = c.entry"
    moved, lost = list[Step](), list[LostStep]()
    rows = model.select(columns, "changes c", where, *ids, *stored, item)
    for n, session, date, cause, figures, standing, revised_by in rows:
        if figures:
            moved.append(Step(n, session, date, cause, *json.decode(figures)))
        elif (character is None or view.sees(character)) and n not in [each.entry for each in lost[-1:]]:
            lost.append(
                LostStep(n, session, date, cause, f"changed by #{revised_by}" if standing else "undone", len(moved))
            )
    return moved, lost


def why(view: Viewpoint, name: str, typed: str) -> History:
    id = holder(view.state, name)
    if id not in view.state.characters:
        if not view.sees_belongings(id):
            raise Refusal(f"What {view.state.name_of(id)} holds is the Narrator's to know.")
        return _of_item(view, id, "The party" if id == PARTY else view.state.name_of(id) or "", typed)
    character, figures = view.state.characters[id], view.figures(view.state, id)
    if view.sees(character) and view.state.records.count(id, typed):
        return _of_item(view, id, character.name, typed)
    try:
        track = track_meant(view, character, typed, figures)
    except Refusal:
        if not (view.sees(character) and belongings.meant(typed, belongings.ever_held(view, id))):
            raise
        return _of_item(view, id, character.name, typed)
    return History(character.name, view.game.tracks.get(track, track), figures[track], *steps(view, id, track))


def _of_item(view: Viewpoint, id: str, name: str, typed: str) -> History:
    """The item is among those that the holder has, or else among all that they have had."""
    held = view.state.records.items.get(id, {})
    choices = held if belongings.meant(typed, held) else belongings.ever_held(view, id)
    found = belongings.meant(typed, choices)
    item = found[0] if len(found) == 1 else names.match(typed, choices, f"item of {view.state.name_of(id)}")
    return History(name, item, view.state.records.count(id, item), *steps(view, id, item, item=True))
