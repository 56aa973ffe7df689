"""Trying a command on one view's story, so that a refusal says only what that view knows."""

from collections.abc import Sequence

from ...events.base import Command, followed
from ..errors import Refusal
from ..history import verdicts
from ..history.blanks import blanked
from ..history.codec import validated
from ..rules import common, people
from ..rules.ruling import AnyRuling, Ruling, fair_die
from .view import View


def resolved(view: View, command: Command) -> Command:
    """The command as it would be stored."""
    command = people.identify(view.state, view.story.codec.checked(command))
    return validated(common.resolve(view.game, view.state, command, clock=view.clock))


def attempt(view: View, command: Command, blanks: Sequence[str] = ()) -> AnyRuling:
    """Decide a resolved command, and any action that it revises. Nothing is recorded, and its dice do not count.

    The characters in `blanks` are taken to have empty sheets.
    """
    ruling: AnyRuling = Ruling(blanked(view.state, blanks), view.head + 1, fair_die)
    common.decide(view.game, ruling, command)
    verdicts.waive(ruling.objections, overrule=False)
    if verdicts.revises(view.game, command):
        _revise(view, followed(command), command, blanks)
    return ruling


def rests_on_hidden_sheets(view: View, command: Command, refusal: Refusal) -> bool:
    """Whether `attempt` would have answered otherwise, had it known of NPCs only what the view shows."""
    try:
        attempt(view, command, [id for id, each in view.state.characters.items() if not view.sees(each)])
    except Refusal as other:
        return str(other) != str(refusal)
    return True


def _revise(view: View, action: int, follow_up: Command, blanks: Sequence[str]) -> None:
    state, slots = view.timeline.seek(view.story.at(action).position(action))
    state, case = blanked(state, blanks), verdicts.Case(view.story, next(slots))
    # What was wrong with the action already is no reason to refuse its follow-up.
    known = case.judge(state).objections
    case.follow_ups = [*case.follow_ups, (view.head + 1, follow_up)]
    verdicts.waive([each for each in case.judge(state, fair_die).objections if each not in known], overrule=False)
