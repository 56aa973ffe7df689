"""The wording for calls for a roll."""

from ....events.base import Data
from ....events.common.calls import CallAnswered, CalledOff, CallForRoll, CallOff, RollCalled
from ...prose import listed
from ...rules.game import Namer, Wording


def how_hard(call: CallForRoll | RollCalled) -> str:
    """`TN 13`, `difficulty -2`, or nothing. Players get a call that hides its TN without either."""
    figure = f"difficulty {call.difficulty:+}" if call.difficulty else "" if call.tn is None else f"TN {call.tn}"
    if call.hide_tn:
        return f"{figure}, hidden" if figure else "TN hidden"
    return figure


def _call(call: CallForRoll, name: Namer) -> str:
    cast = listed(dict.fromkeys(map(name, call.cast)))
    return ", ".join(filter(None, (f"A call for {cast} to roll {call.what}", how_hard(call))))


WORDS: dict[type[Data], Wording] = {
    CallForRoll: _call,
    CallOff: "The call for a roll in #{entry} is off",
    RollCalled: lambda x, name: f"{x.what} is asked of {listed(map(name, x.cast), most=12) or 'nobody'}",
    CallAnswered: "{who} answers the call in #{call}",
    CalledOff: "the call in #{call} is off",
}
