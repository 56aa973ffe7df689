"""Amendments of an entry that adds characters. Whoever stays in it keeps their id, and so their history."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from ....events.base import Value
from ....events.common import Add, AddMany, CharacterAdded
from ...history.timeline import Timeline
from ...rules import names
from ...rules.common.characters import names_of, sheets_of


def renames(old: object, typed: Add | AddMany) -> bool:
    """Whether a new name is an old character's. Among several sheets it is a newcomer's, unless typed as `name=`."""
    alone = isinstance(old, Add) and isinstance(typed, Add)
    return alone or any("name" in sheet.keys for sheet in sheets_of(typed))


def with_places(timeline: Timeline, slot: int, new: Add | AddMany, renaming: bool) -> Add | AddMany:
    """The new command, with the place in their id that each name has or once had."""
    story = timeline.story
    added = [(each.name, each.who) for each in story.ever(slot) if isinstance(each, CharacterAdded)]
    current = [(each.name, each.who) for each in story.slot(slot).events if isinstance(each, CharacterAdded)]
    today = [(each.name, id) for id, each in timeline.state().characters.items() if names.creator(id) == slot]
    wanted = [names.plain(name) for sheet in sheets_of(new) for name in names_of(sheet)]
    places: dict[str, int] = {}
    for name, id in (*current, *today, *added):
        if names.plain(name) in wanted and _place(id) not in places.values():
            places.setdefault(names.plain(name), _place(id))
    renamed = [_place(id) for _, id in current] if renaming else []
    spare = iter([place for place in renamed if place not in places.values()])
    fresh = count(max((_place(id) for _, id in added), default=0) + 1)
    order = [places.get(name) or next(spare, 0) or next(fresh) for name in wanted]
    if order == list(range(1, len(order) + 1)):
        return new
    left = iter(order)
    sheets = tuple(replace(sheet, places=tuple(next(left) for _ in names_of(sheet))) for sheet in sheets_of(new))
    return sheets[0] if isinstance(new, Add) else AddMany(sheets)


def _place(id: str) -> int:
    return int(id.partition(".")[2] or 1)


def with_one_changed(command: Add | AddMany, who: str, keys: Mapping[str, Value]) -> Add | AddMany:
    """The command with these keys changed for one of its characters, or for one of its groups."""
    sheets = sheets_of(command)
    choices = [*(name for sheet in sheets for name in names_of(sheet)), *(sheet.name for sheet in sheets)]
    groups = names.candidates(who, {sheet.name for sheet in sheets if sheet.count})
    meant = (
        groups[0]
        if len(groups) == 1 and who not in choices
        else names.match(who, dict.fromkeys(choices), "character in that entry")
    )
    changed = tuple(part for sheet in sheets for part in _parted(sheet, meant, keys))
    return changed[0] if len(changed) == 1 else AddMany(changed)


def _parted(sheet: Add, name: str, keys: Mapping[str, Value]) -> list[Add]:
    """A group is split in three around a member who differs."""
    members, first = names_of(sheet), sheet.first or 1
    if name == sheet.name:
        return [replace(sheet, keys=sheet.keys | dict(keys))]
    if name not in members:
        return [sheet]
    at = members.index(name)
    before, own, after = (
        replace(sheet, count=count, first=first + start, places=())
        for start, count in ((0, at), (at, 1), (at + 1, len(members) - at - 1))
    )
    if "name" in keys:
        own = replace(own, name=name, keys={"kind": "npc", **sheet.keys}, count=None, first=None)
    return [part for part in (before, replace(own, keys=own.keys | dict(keys)), after) if part.count != 0]
