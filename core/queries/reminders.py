"""What is said as a session starts, and as it ends. Neither reads more than the latest entries."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...events.common import SessionEnded, SessionStarted
from ...projections.state import AnyState, Character
from ..history.verdicts import Case
from ..rules import names
from .stage import backwards, named_in
from .subjects import threads
from .viewpoint import Viewpoint

MOST_THREADS = 8
MOST_RIPPLES = 10
_WEAR = ("fatigue", "stress", "corruption")  # the tracks, in any game, on which 0 is well


def previously(view: Viewpoint) -> dict[str, Any]:
    state, records = view.state, view.state.records
    troubles = {each.name: list(_troubles(state, each)) for each in view.heroes(state) if not each.gone}
    return {
        "day": records.day,
        "date": records.date,
        "scene": records.last_scene,
        "threads": threads(view, MOST_THREADS),
        "open_threads": len(records.threads),
        "troubles": {name: theirs for name, theirs in troubles.items() if theirs},
    }


def _troubles(state: AnyState, character: Character) -> Iterator[str]:
    if (looks := state.looks(character)) != "unhurt":
        yield looks
    tracks = state.tracks(character)
    yield from (f"{track} {tracks[track]}" for track in _WEAR if tracks.get(track))
    if "conditions" in tracks:  # a whole sheet is slow to work out
        yield from state.sheet(character)["conditions"]


def loose_ends(view: Viewpoint) -> dict[str, Any]:
    ripples = list(islice(open_ripples(view), MOST_RIPPLES + 1))
    return {
        "unrevealed": _unrevealed(view),
        "ripples": sorted(ripples[:MOST_RIPPLES]),
        "more_ripples": len(ripples) > MOST_RIPPLES,
    }


def _unrevealed(view: Viewpoint) -> list[dict[str, Any]]:
    """The secret characters whom an open entry of the latest session names, each with the entry that adds them."""
    story, characters, named = view.story, view.state.characters, set[str]()
    for count, slot in enumerate(backwards(story, view.end) if story.log.first_secret() else ()):
        if any(type(event) is SessionStarted or (count and type(event) is SessionEnded) for event in slot.events):
            break
        if not story.secret(slot.n):
            named.update(id for id in named_in(slot) if id in characters)
    added = sorted((names.creator(id), characters[id].name) for id in named)
    return [{"name": name, "entry": n} for n, name in added if story.secret(n)]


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
