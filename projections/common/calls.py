"""The fold for calls for a roll. A call is open until all have rolled, it is called off, or the scene is over.

Copies of a state share `records.calls`, so it is replaced and never changed.
"""

from msgspec.structs import replace

from ...events.common.calls import CallAnswered, CalledOff, RollCalled
from ...events.common.sessions import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(RollCalled)
def _called(state: AnyState, event: RollCalled) -> None:
    state.records.calls = state.records.calls | {event.entry: event}


@FOLD.on(CallAnswered)
def _answered(state: AnyState, event: CallAnswered) -> None:
    calls = state.records.calls
    if call := calls.get(event.call):
        if waiting := tuple(who for who in call.cast if who != event.who):
            state.records.calls = calls | {event.call: replace(call, cast=waiting)}
        else:
            _close(state, event)


@FOLD.on(CalledOff)
def _close(state: AnyState, event: CalledOff | CallAnswered) -> None:
    state.records.calls = {n: call for n, call in state.records.calls.items() if n != event.call}


@FOLD.on(SceneStarted, SessionStarted, SessionEnded)
def _moment_passed(state: AnyState, event: SceneStarted | SessionStarted | SessionEnded) -> None:
    state.records.calls = {}
