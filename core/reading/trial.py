"""Trying a command on one view's story, so that a refusal says only what that view knows."""

from ...events.base import Command
from .. import common, names, verdicts
from ..campaign import fair_die
from ..codec import validated
from ..ruling import AnyRuling, Ruling
from .view import View


def resolved(view: View, command: Command) -> Command:
    """The command as it would be stored."""
    command = names.identify(view.state, view.story.codec.checked(command))
    return validated(common.resolve(view.game, view.state, command))


def attempt(view: View, command: Command) -> AnyRuling:
    """Decide a resolved command, and any action that it revises. Nothing is recorded, and its dice do not count."""
    ruling: AnyRuling = Ruling(view.state, view.head + 1, fair_die)
    common.decide(view.game, ruling, command)
    verdicts.waive(ruling.objections, overrule=False)
    if verdicts.revises(view.game, command):
        _revise(view, getattr(command, "follows", 0), command)
    return ruling


def _revise(view: View, action: int, follow_up: Command) -> None:
    state, slots = view.timeline.seek(view.story.at(action).position(action))
    case = verdicts.Case(view.story, next(slots))
    # What was wrong with the action already is no reason to refuse its follow-up.
    known = case.judge(state).objections
    case.follow_ups = [*case.follow_ups, (view.head + 1, follow_up)]
    verdicts.waive([each for each in case.judge(state, fair_die).objections if each not in known], overrule=False)
