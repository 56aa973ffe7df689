"""The fold for calls for a roll. A call is open until all have rolled, it is called off, or the scene is over."""

from msgspec.structs import replace

from ...events.common.calls import CallAnswered, CalledOff, RollCalled
from ...events.common.sessions import SceneStarted, SessionEnded, SessionStarted
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(RollCalled)
def _called(state: AnyState, event: RollCalled) -> None:
    state.records.calls[event.entry] = event


@FOLD.on(CallAnswered)
def _answered(state: AnyState, event: CallAnswered) -> None:
    calls = state.records.calls
    if call := calls.get(event.call):
        if waiting := tuple(who for who in call.cast if who != event.who):
            calls[event.call] = replace(call, cast=waiting)
        else:
            del calls[event.call]


@FOLD.on(CalledOff)
def _called_off(state: AnyState, event: CalledOff) -> None:
    state.records.calls.pop(event.call, None)


@FOLD.on(SceneStarted, SessionStarted, SessionEnded)
def _moment_passed(state: AnyState, event: SceneStarted | SessionStarted | SessionEnded) -> None:
    state.records.calls.clear()
