"""Which entries an undo or a redo switches off and on."""

from collections.abc import Iterable

from msgspec.structs import replace

from ....events.base import Event
from ....events.corrections import Merge
from ....events.entry import Changes
from ...errors import Refusal
from ...history.positions import known
from ...history.story import Story
from ...prose import numbered
from ...rules.names import creator


def undo(story: Story, entries: Iterable[int]) -> Changes[Event]:
    named = sorted(set(entries)) or [_latest(story)]
    for n in named:
        if story.changes(known(story, n)).script and isinstance(merge := story.command(n), Merge):
            return _undo_merge(story, n, merge, named)
    off, on = set(named), set[int]()
    for n in named:
        _check_undoable(story, n)
        changes = story.changes(n)
        off.update(filter(story.stands, changes.script))
        on.update(_still(story, changes.off, -n))  # what an amendment took along comes back without it
    return Changes(off=tuple(sorted(off)), on=tuple(sorted(on - off)), undoes=tuple(named))


def _undo_merge(story: Story, n: int, merge: Merge, named: list[int]) -> Changes[Event]:
    """Switch off what a merge brought, and switch back what that did to the entries before it."""
    require_standing(story, n)
    brought = {n, *story.changes(n).script}
    if not brought.issuperset(named):  # this undo stays in its own file, and that of another entry must not
        raise Refusal(f"#{n} is a merge, which is undone on its own.", f"Type `rosebook undo {n}`, and then the rest.")
    before, merged = Story(story.log, story.codec, merge.after), Story(story.log, story.codec, n)
    switched = {each for changes in map(story.changes, brought) for each in (*changes.off, *changes.on)}
    older = {each for each in switched if each <= merge.after}
    restores = {each: _switch(before, each) for each in sorted(older) if _switch(story, each) == _switch(merged, each)}
    return _restoring(story, restores, off=[each for each in brought if _is_on(story, each)], undoes=(n,))


def _restoring(
    story: Story, restores: dict[int, int], off: Iterable[int], on: Iterable[int] = (), **named: tuple[int, ...]
) -> Changes[Event]:
    """The changes that give entries the switches that they once had, so that even who undid them is as it was."""
    flipped = [each for each, switch in restores.items() if (switch >= 0) != _is_on(story, each)]
    off = sorted({*off, *(each for each in flipped if restores[each] < 0)})
    on = sorted({*on, *(each for each in flipped if restores[each] >= 0)})
    return replace(Changes[Event](off=tuple(off), on=tuple(on), restores=restores or None), **named)


def _switch(story: Story, n: int) -> int:
    return story.at(n).switches.get(n, 0)


def _is_on(story: Story, n: int) -> bool:
    return story.at(n).stands(n)


def undoable(story: Story, run: range) -> list[int]:
    for end in (run[0], run[-1]):
        known(story, end)
    if standing := [n for n in run if story.stands(n) and not _is_switch(story, n)]:
        return standing
    raise Refusal(f"Nothing stands from #{run[0]} to #{run[-1]}.", "`rosebook log --all` shows what is undone.")


def _is_switch(story: Story, n: int) -> bool:
    changes = story.changes(n)
    return bool(changes.undoes or changes.redoes)


def _latest(story: Story) -> int:
    for n in range(story.head, 1, -1):
        if story.stands(n) and not _is_switch(story, n):
            return n
    raise Refusal("There is nothing to undo.", "`rosebook log --all` shows what has been undone already.")


def _check_undoable(story: Story, n: int) -> None:
    changes = story.changes(known(story, n))
    if n == 1:
        raise Refusal("Entry 1 begins the campaign, and cannot be undone.", "Start another with `rosebook new`.")
    if changes.undoes:
        raise Refusal(f"#{n} is itself an undo.", f"Reverse it with `rosebook redo {changes.undoes[0]}`.")
    if changes.redoes:
        raise Refusal(f"#{n} is a redo.", f"Reverse it with `rosebook undo {changes.redoes[0]}`.")
    require_standing(story, n)


def require_standing(story: Story, n: int) -> None:
    if not story.stands(n):
        off = n if not story.at(n).stands(n) else story.changes(n).amends
        raise Refusal(f"#{off} is already undone.", f"`rosebook redo {off}` brings it back.")


def _still(story: Story, entries: Iterable[int], switch: int) -> list[int]:
    """Those entries that nothing has switched since."""
    return [n for n in entries if story.at(n).switches.get(n) == switch]


def redo(story: Story, entry: int | None) -> Changes[Event]:
    if entry is None:
        return _reverse(story, _latest_undo(story))
    if story.changes(known(story, entry)).undoes and _open(story, entry):
        return _reverse(story, entry)
    by = -story.at(entry).switches.get(entry, 0)
    if by <= 0 or _is_switch(story, entry):
        raise Refusal(f"#{entry} is not undone.", "`rosebook log --all` shows what is.")
    if _still(story, story.changes(by).undoes, -by) == [entry]:
        return _reverse(story, by)
    own = story.changes(entry)
    along = [n for n in _still(story, story.changes(by).off, -by) if story.follows(n) == entry or n in own.script]
    on = {entry, *along} - set(story.changes(by).undoes).difference([entry])
    off = _still(story, own.off, by)
    return Changes(off=tuple(off), on=tuple(sorted(on)), redoes=(entry,))


def _open(story: Story, undo: int) -> list[int]:
    """The entries that an undo named, and that are still undone by it."""
    return _still(story, story.changes(undo).undoes, -undo) if story.stands(undo) else []


def _latest_undo(story: Story) -> int:
    played_since = False
    for n in range(story.head, 1, -1):
        if undone := _open(story, n):
            if played_since:
                raise Refusal(
                    f"Play has gone on since {numbered(undone)} was undone.",
                    f"To bring it back all the same, type `rosebook redo {undone[0]}`.",
                )
            return n
        played_since = played_since or not _is_switch(story, n)
    raise Refusal("There is nothing to redo.", "`redo` reverses an `undo`.")


def _reverse(story: Story, undo: int) -> Changes[Event]:
    changes = story.changes(undo)
    off, on = _still(story, changes.on, undo), _still(story, changes.off, -undo)
    earlier = Story(story.log, story.codec, undo - 1)
    restores = {n: _switch(earlier, n) for n, switch in (changes.restores or {}).items() if _switch(story, n) == switch}
    return _restoring(story, restores, (*off, undo), on, redoes=tuple(_open(story, undo)))


def needed_back(story: Story, n: int) -> list[int]:
    """The undone entries that a slot cannot stand without."""
    links = story.slot(n).links
    return sorted(
        each for each in {story.follows(n), *links.causes, *map(creator, links.uses)} if each and not story.stands(each)
    )
