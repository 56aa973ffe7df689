"""A seat's part in a call for a roll: the move that answers it, and the call that a seat's test is held to."""

from collections.abc import Iterator, Sequence

from ...events.base import Command
from ...events.common.calls import answered
from ...projections.state import Character
from ..errors import Refusal
from ..queries import preflight
from ..queries.calls import as_told
from ..queries.view import View
from ..rules import people
from ..rules.common.calls import answerable, call_rules, without_figure
from ..wording.common.calls import how_hard
from .moves import Move, Panel
from .rules import seat_rules


def answers(view: View, hero: Character, panels: Sequence[Panel]) -> Iterator[Move]:
    """For each call that waits for a character, their usual move for that kind of test, less what the call settles."""
    for call in (call for call in view.state.records.calls.values() if hero.id in call.cast):
        rules = call_rules(view.game)
        kind, fixed = rules.test(call.what)
        if called := seat_rules(view.game).called:
            inputs = called(view.state, hero, fixed)
        else:
            usual = next((move.inputs for panel in panels for move in panel.moves if move.command is kind), ())
            inputs = [each for each in usual if each.field not in (rules.figure, *fixed, *rules.other_uses)]
        settled = {field: value for field, value in fixed.items() if field not in [each.field for each in inputs]}
        fields = {"who": hero.id, **settled, "call": call.entry}
        yield Move(f"Roll {call.what}", kind, fields, inputs, note=how_hard(as_told(view, call)))


def as_answer(view: View, hero: Character, asked: Command) -> Command:
    """A seat's test, as the answer to the call that waits for it.

    The call's TN takes the place of any that was typed, so a hidden one can be neither guessed at nor dodged.
    """
    named = answered(asked)
    if not (named or (view.state.records.calls and hasattr(asked, "call"))):
        return asked
    bare = people.with_fields(without_figure(view.game, asked), call=None)
    test = _as_called(view, hero, preflight.resolved(view, bare), named)
    waiting = [call.entry for call in answerable(view.game, view.state, test, [hero.id])]
    if named and named not in waiting:
        raise Refusal(f"The call in #{named} does not wait for that roll.", "Nothing was recorded.")
    return people.with_fields(bare, call=named or waiting[0]) if waiting else asked


def _as_called(view: View, hero: Character, test: Command, entry: int) -> Command:
    """A test in the words of the call that it answers, wherever the player has only made a choice that it leaves."""
    call, called = view.state.records.calls.get(entry), seat_rules(view.game).called
    if not (call and called):
        return test
    fixed = call_rules(view.game).test(call.what)[1]
    chosen = (it.field for it in called(view.state, hero, fixed) if getattr(test, it.field, None) in (it.choices or ()))
    return people.with_fields(test, **{field: fixed[field] for field in chosen if field in fixed})
