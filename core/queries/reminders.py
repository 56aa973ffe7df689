"""What is said as a session starts, and as it ends. Neither reads more than the latest entries."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from ...events.common import SessionEnded, SessionStarted
from ...projections.review.account import Line
from ...projections.state import AnyState, Character
from ..history.verdicts import Case
from ..rules import names
from .stage import backwards, named_in
from .threads import Thread, come_due, open_threads
from .viewpoint import Viewpoint

MOST_THREADS = 8
MOST_RIPPLES = 10
_WEAR = ("fatigue", "stress", "corruption")  # the tracks, in any game, on which 0 is well


class Previously(Struct):
    """What a session starts from. `story` has the last one's chief lines, and `threads` are the latest open ones."""

    story: list[Line]
    day: int | None
    date: str | None
    scene: str
    threads: list[Thread]
    open_threads: int
    due: list[Thread]
    troubles: dict[str, list[str]]


class Unrevealed(Struct):
    """A secret character, and the entry that adds them."""

    name: str
    entry: int


class LooseEnds(Struct):
    """What the Narrator is reminded of as a session ends."""

    unrevealed: list[Unrevealed]
    ripples: list[int]
    more_ripples: bool


def previously(view: Viewpoint) -> Previously:
    state, records = view.state, view.state.records
    heroes = (each for each in view.heroes(state) if not each.gone and each.presence != "retired")
    troubles = {each.name: theirs for each in heroes if (theirs := list(_troubles(state, each)))}
    latest, count = open_threads(view, MOST_THREADS), len(records.threads)
    story = []
    if state.session > state.in_session:
        from .account.highlights import highlights  # a first session starts without it

        story = highlights(view)
    return Previously(story, records.day, records.date, records.last_scene, latest, count, come_due(view), troubles)


def _troubles(state: AnyState, character: Character) -> Iterator[str]:
    if (looks := state.looks(character)) != "unhurt":
        yield looks
    tracks = state.tracks(character)
    yield from (f"{track} {tracks[track]}" for track in _WEAR if tracks.get(track))
    if "conditions" in tracks:  # a whole sheet is slow to work out
        yield from state.sheet(character)["conditions"]


def loose_ends(view: Viewpoint) -> LooseEnds:
    ripples = list(islice(open_ripples(view), MOST_RIPPLES + 1))
    return LooseEnds(_unrevealed(view), sorted(ripples[:MOST_RIPPLES]), len(ripples) > MOST_RIPPLES)


def _unrevealed(view: Viewpoint) -> list[Unrevealed]:
    """The secret characters whom an open entry of the latest session names, each with the entry that adds them."""
    story, characters, named = view.story, view.state.characters, set[str]()
    for count, slot in enumerate(backwards(story, view.end) if story.log.first_secret() else ()):
        if any(type(event) is SessionStarted or (count and type(event) is SessionEnded) for event in slot.events):
            break
        if not story.secret(slot.n):
            named.update(id for id in named_in(slot) if id in characters)
    added = sorted((names.creator(id), characters[id].name) for id in named)
    return [Unrevealed(name, n) for n, name in added if story.secret(n)]


def open_ripples(view: Viewpoint) -> Iterator[int]:
    """The entries that corrections left open and that still are, the latest first. Only those are judged."""
    story, causes = view.story, {}
    for n in story.log.holding("changes", "ripples"):
        if n <= story.head and story.at(n).stands(n):
            causes.update(dict.fromkeys(story.changes(n).ripples, n))
    for n in sorted(causes, reverse=True):
        slot = story.slot(n)
        accepted = any(by > causes[n] and n in (each.accepts or ()) for by, each in story.at(n).remarks_on(n))
        if slot.standing and slot.position < view.end and not accepted:
            case = Case(story, slot)
            if case.differs(case.judge(view.timeline.seek(slot.position)[0])):
                yield n
