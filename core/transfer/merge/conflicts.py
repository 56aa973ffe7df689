"""What the two copies did that does not go together, and how a merge's closing entry settles it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any, NamedTuple

from ....events.base import Event
from ....events.common import CharacterAdded, SheetSet
from ...errors import Clash
from ...history import verdicts
from ...history.story import Story
from ...history.timeline import Timeline
from ...history.walk import END
from ...prose import listed, numbered, quoted
from ...recording.corrections.undo_redo import needed_back
from ...rules import names
from .copies import Copies

LONGEST_VALUE = 60


class Conflict(NamedTuple):
    """An entry on which the copies disagree, in the terms of a ripple."""

    entry: int
    was: str
    now: str
    why: str
    remedy: str


def overruled(entry: int, what: str, lost: int, was: Any, won: int, now: Any) -> Conflict:
    """Two changes to one field or key, or with no `what` to the whole entry, of which the later wins."""

    def told(by: int, value: Any) -> str:
        plain = isinstance(value, int | str) and not str(value).startswith("@")
        return (
            f"{what} {shorten(str(value), LONGEST_VALUE, placeholder='…')}, by #{by}" if plain else f"as #{by} has it"
        )

    what = what.replace("_", " ")
    why = f"both copies changed {f'its {what}' if what else 'it'}, and #{won} is the later"
    return Conflict(entry, told(lost, was), told(won, now), why, f"`rosebook undo --cascade {won}` lets #{lost} count.")


def amended_in_vain(story: Story, copies: Copies) -> Iterator[Conflict]:
    """The entries that one copy amended, and the other undid."""
    for n in (*copies.own_news, *copies.arriving):
        slot = story.changes(n).amends
        if slot and story.at(n).stands(n) and not story.stands(slot) and copies.in_both(slot):
            was_standing = (
                copies.theirs.stands(copies.their_number(slot)) if n in copies.arriving else copies.ours.stands(slot)
            )
            if was_standing:
                why = f"#{n} amends it, but the other copy undid it"
                yield Conflict(slot, "amended", "undone", why, f"`rosebook redo --cascade {slot}` brings it back.")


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
        if (lacking := needed_back(story, n)) and _can_return(story, n):
            why = f"it cannot stand without {numbered(lacking)}, which is undone"
            remedy = f"`rosebook redo --cascade {n}` brings back both."
        else:
            why, remedy = "what it needs was amended away", "Record it again if it still applies."
        yield Conflict(n, "played", "undone", why, remedy)


def _can_return(story: Story, n: int) -> bool:
    """Whether the entries that a slot needs would give it what it needs, were they back."""
    command, action = story.asked(n), story.follows(n)
    if action and not verdicts.fits(story.codec.game, command, story.asked(action)):
        return False
    made = all(verdicts.creates(story.last_events(names.creator(id)), id) for id in story.slot(n).links.uses)
    return made and all(_can_return(story, each) for each in needed_back(story, n) if each < n)
