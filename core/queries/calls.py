"""Calls for a roll as a view shows them: what was asked, and how each character did."""

from typing import Literal, TypedDict

from msgspec.structs import replace

from ...events.common import CallAnswered, RollCalled, SceneStarted, SessionEnded, SessionStarted
from ..history.calls import Gathering, gathering
from ..wording.common.calls import how_hard
from .view import View

LINGERS = 12  # entries after its last answer, for which a finished call is still shown


class CallAnswer(TypedDict):
    """One character's part in a call. `entry` is their test, and `says` how it ended."""

    id: str
    name: str
    state: Literal["waiting", "passed", "failed", "rolled", "excused"]
    entry: int | None
    total: int | None
    says: str


class Call(TypedDict):
    entry: int
    what: str
    how_hard: str
    open: bool
    answers: list[CallAnswer]


def calls(view: View) -> list[Call]:
    """The open calls; or if there is none, the scene's latest, while it is fresh and has answers."""
    numbers = list(view.state.records.calls) or _just_finished(view)
    gathered = (gathering(view.story, n, view.end) for n in numbers)
    return [_call(view, each) for each in gathered if each and (each.answers or not each.cut_short)]


def _just_finished(view: View) -> list[int]:
    for n in range(view.head, max(0, view.head - LINGERS), -1):
        events = view.story.slot(n).events if view.story.has_slot(n) else ()
        if events and isinstance(events[0], SceneStarted | SessionStarted | SessionEnded):
            break
        if events and isinstance(events[0], CallAnswered):
            return [events[0].call]
    return []


def as_told(view: View, call: RollCalled) -> RollCalled:
    """A call without what it keeps from this view."""
    return replace(call, tn=None, difficulty=0) if call.hide_tn and view.players else call


def _call(view: View, gathered: Gathering) -> Call:
    call, answers = gathered.call, list[CallAnswer]()
    entries = {n: view.entry(n) for n in set(gathered.answers.values())}
    for character in filter(None, map(view.state.characters.get, call.cast)):
        answer = CallAnswer(id=character.id, name=character.name, state="waiting", entry=None, total=None, says="")
        if n := gathered.answers.get(character.id):
            answer |= {"entry": n, "state": "rolled"}
            for check in [check for check in entries[n].checks if check.who == character.id][:1]:
                answer |= {"total": check.total, "says": check.says}
                if check.success is not None:
                    answer["state"] = "passed" if check.success else "failed"
        elif gathered.cut_short or character.gone:
            answer["state"] = "excused"
        answers.append(answer)
    is_open = any(each["state"] == "waiting" for each in answers)
    return Call(entry=call.entry, what=call.what, how_hard=how_hard(as_told(view, call)), open=is_open, answers=answers)
