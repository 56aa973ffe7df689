"""What the two copies did that does not go together, and how a merge's closing entry settles it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....events.base import Event
from ....events.common import CharacterAdded, SheetSet
from ...errors import Clash
from ...history import verdicts
from ...history.story import Story
from ...history.timeline import Timeline
from ...history.walk import END
from ...prose import listed, numbered, quoted
from ...rules import names
from .lineage import Lineage


class Conflict(NamedTuple):
    """An entry on which the copies disagree, in the terms of a ripple."""

    entry: int
    was: str
    now: str
    why: str
    remedy: str


def standings(before: Story, theirs: Story, lineage: Lineage) -> dict[int, bool]:
    """For each entry that arrives, or that those switch: whether it is to stand.

    Where the other copy undid and redid one of ours, and so left it as it was, it stays as it is here.
    """
    arriving = sorted((*lineage.new, *lineage.returning))
    stood: dict[int, bool] = {}
    for changes in map(theirs.changes, arriving):
        for n in (*changes.off, *changes.on):
            stood.setdefault(n, n in changes.off)
    wanted = {}
    for n, at_first in stood.items():
        own, stands = lineage.number(n), theirs.at(n).stands(n)
        unchanged = stands == at_first or n in lineage.withdrawn
        wanted[own] = before.at(own).stands(own) if unchanged else stands
    return wanted | {lineage.number(n): theirs.at(n).stands(n) for n in arriving}


def _ours_alone(lineage: Lineage, entries: Iterable[int]) -> list[int]:
    return [n for n in entries if n > lineage.shared and n not in lineage.common]


def held_reveals(before: Story, story: Story, lineage: Lineage, arrived: Iterable[int]) -> dict[int, Conflict]:
    """The reveals that would also show what was done to their secret here, which nobody chose to show."""
    held = {}
    for n in arrived:
        slot = story.changes(n).reveals
        if 0 < slot <= before.head and before.secret(slot):
            slots = [slot, *before.follow_ups(slot)]
            own = _ours_alone(lineage, (*slots[1:], *(by for each in slots for by in before.at(each).amendments(each))))
            if own:
                why = f"the copy revealed it without #{own[0]}, which changed it here"
                held[n] = Conflict(slot, "revealed in the copy", "secret", why, f"`rosebook reveal {slot}` shows it.")
    return held


def rival_amendments(before: Story, story: Story, lineage: Lineage, arrived: Iterable[int]) -> Iterator[Conflict]:
    """The entries that the other copy amended, and this one amended or undid."""
    for slot, n in {story.changes(n).amends: n for n in arrived if story.at(n).stands(n)}.items():
        if not 0 < slot <= before.head:
            continue
        if not (before.stands(slot) or story.stands(slot)):
            why = f"#{n} amends it, but it is undone here"
            yield Conflict(slot, "amended in the copy", "undone", why, f"`rosebook redo {slot}` brings it back.")
        elif story.stands(slot) and (own := _ours_alone(lineage, before.at(slot).amendments(slot))):
            yield Conflict(
                slot,
                f"amended by #{own[-1]}",
                f"amended by #{n} too, which wins where they differ",
                "both copies amended it",
                f"`rosebook undo {n}` keeps only this copy's amendment.",
            )


def misplaced(story: Story, arrived: Iterable[int]) -> set[int]:
    """The slots that would come before what they follow or rest on, since the copies have those in another order."""
    found = set()
    for n in {version.slot for each in arrived for version in story.changes(each).versions}:
        slot = story.slot(n)
        needed = filter(None, (story.follows(n), *slot.links.causes))
        if slot.standing and any(story.at(each).position(each) > slot.position for each in needed):
            found.add(n)
    return found


def passing_clashes(timeline: Timeline, root: int, path: str) -> dict[int, str]:
    """The verdicts to accept of the slots, from a root on, that take a name which a later rename frees.

    It refuses two characters who end up with one name.
    """
    walk, accepts = timeline.walk((root,), END), {}
    for slot in walk:
        if any(map(_names_someone, slot.events)):
            case = verdicts.Case(timeline.story, slot)
            ruling = case.judge(walk.state)
            if verdicts.verdict(ruling) == [verdicts.CLASH]:
                accepts[slot.n] = verdicts.digest(ruling)
    if accepts:
        everyone = walk.state.characters.names()
        bearers = Counter(map(names.identity, everyone))
        twice = {names.identity(name): name for name in everyone if bearers[names.identity(name)] > 1}
        if shared := list(twice.values()):
            raise Clash(
                f"This campaign and {path} each have a different {listed(shared, most=12)}.",
                f"Rename one of the two in either copy, as in `rosebook set {quoted(shared[0])} name=NEW`, "
                "and merge again.",
            )
    return accepts


def _names_someone(event: Event) -> bool:
    return isinstance(event, CharacterAdded) or (isinstance(event, SheetSet) and "name" in event.keys)


def orphans(story: Story, dropped: Iterable[int]) -> Iterator[Conflict]:
    """The entries that cannot stand in the merged story, and so are undone."""
    for n in sorted(dropped):
        links = story.slot(n).links
        needed = sorted({story.follows(n), *links.causes, *map(names.creator, links.uses)} - {0})
        if lacking := [each for each in needed if not story.stands(each)]:
            why = f"it cannot stand without {numbered(lacking)}, which is undone"
            remedy = f"`rosebook redo {lacking[0]}` and then `rosebook redo {n}` bring it back."
        else:
            why, remedy = "what it needs is not in the story at that point", "Record it again if it still applies."
        yield Conflict(n, "played", "undone", why, remedy)
