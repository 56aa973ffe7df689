"""Hints: what the table can do next, or must not forget."""

from collections.abc import Iterator
from datetime import datetime

from ...events.arc import commands as c
from ...events.base import Command
from ...events.common import EndSession, Scene, StartSession
from ...projections.arc.state import ArcState
from ..prose import counted, listed, quoted
from ..rules import people

MOST_RECALLED = 6  # unsettled ties, when a scene ends


def hints(state: ArcState, command: Command) -> Iterator[str]:
    for character in (state.characters[id] for id in people.named(command) if id in state.characters):
        if character.state == "fallen" and isinstance(command, c.Attack | c.Damage | c.Next):
            yield f"{character.name} has fallen: `fall {quoted(character.name)} live` or `die`."
    if isinstance(command, c.SkillCheck | c.Attack | c.Upgrade | c.Reroll | c.Choose):
        yield from _ties(state, command.who)
    elif isinstance(command, Scene | StartSession | EndSession):
        for tie in state.world.lapsed_ties[-MOST_RECALLED:]:
            line = f"insert {tie.entry} choose {quoted(state.other(tie.who))} consequence"
            yield f"{state.other(tie.who)}'s tie in #{tie.entry} was never settled: `{line}`, or `opportunity`."
    elif isinstance(command, c.Rest) and command.kind == "long" and command.blood is command.guts is None:
        yield "That rolled the maxima afresh. To keep them, `undo`, and share out 7 points: `blood=4 guts=3`."
    elif isinstance(command, c.Bond):
        major, minor = state.bond(state.characters[command.who], command.target)
        yield f"That Bond is now {major} major and {minor} minor."
    elif isinstance(command, c.Planning | c.Next | c.LeaveConflict):
        yield from _order(state, command)
    elif isinstance(command, c.AdvanceClock | c.Fall) and state.world.clock:
        left = state.world.clock.moments.now
        if isinstance(command, c.AdvanceClock) or state.characters[command.who].state == "dead":
            yield f"{counted(left, 'moment')} left." if left else "The Doom arrives."


def _ties(state: ArcState, who: str) -> Iterator[str]:
    name = quoted(state.other(who))
    if who in state.world.open_ties:
        yield f"`choose {name} consequence` succeeds, `choose {name} opportunity` fails; or `upgrade {name} blood`."
    if earlier := [tie.entry for tie in state.world.earlier_ties() if tie.who == who]:
        way = (
            "`choose` takes it after this one"
            if who in state.world.open_ties
            else f"`choose {name} consequence` or `opportunity`"
        )
        yield f"{state.other(who)}'s tie in #{earlier[-1]} is still to be settled: {way}."


def _order(state: ArcState, command: Command) -> Iterator[str]:
    conflict = state.world.conflict
    if not conflict or (isinstance(command, c.Next) and command.who):
        return
    if waiting := list(state.waiting()):
        yield f"To act in round {state.round}: {listed(map(state.other, waiting))}."
    if undecided := [state.other(id) for id in waiting if not conflict.plans[id]]:
        yield f"No plan yet for {listed(undecided)}: `conflict declare {quoted(undecided[0])}=attack`."
    elif isinstance(command, c.Next):
        yield "Plans carry over. Change them with `conflict declare NAME=PLAN`."


def reminders(state: ArcState, now: datetime) -> Iterator[str]:
    """The advance of the Doomsday Clock that has fallen due, if any."""
    doom = state.world.clock
    if not doom or not doom.moments.now:
        return
    if doom.owed:
        yield "An advance of the clock is due, since a sitting has ended: `rosebook clock advance`."
    elif doom.every and doom.since:
        minutes = (now - datetime.fromisoformat(doom.since)).total_seconds() // 60
        if minutes >= doom.every:
            yield f"An advance of the clock is due, after {minutes:.0f} minutes of play: `rosebook clock advance`."
