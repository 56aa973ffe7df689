"""The Doomsday Clock and its Omens."""

from datetime import datetime
from math import ceil

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.base import MOST_DICE, Faces
from ...events.common import StartSession
from ...events.entry import Check, Origin, Rolled
from ...projections.arc.state import ArcState
from ..errors import Hint, Refusal
from ..prose import counted
from ..rules import names
from ..rules.common import sessions
from ..rules.game import Rules
from .ruling import ArcRuling

RULES = Rules()
HASTENS = 5  # an Omen's die costs a moment from this face up
_HOW_TO_SET = "Type `rosebook clock set 12`, `clock set --hours 4` or `clock set --sittings 6`."

Timed = c.SetClock | c.AdvanceClock | StartSession


@RULES.stamps(c.SetClock, c.AdvanceClock, StartSession)
def _stamp(command: Timed, now: datetime) -> Timed:
    """The command with the time at the table, from which the next advance is counted."""
    if isinstance(command, StartSession):
        command = sessions.date_session(command, now)
    try:
        time = datetime.fromisoformat(command.time) if command.time else now
        return replace(command, time=(time if time.tzinfo else time.astimezone()).isoformat())
    except (ValueError, OverflowError):
        raise Refusal(f"Cannot read '{command.time[:40]}' as a time.", "Leave it out, to mean now.") from None


@RULES.decides(StartSession)
def _start_session(ruling: ArcRuling, command: StartSession) -> None:
    sessions.start_session(ruling, command)
    ruling.emit(e.SittingBegan(command.time))


def _size_and_pace(minutes: int | None, sittings: int) -> tuple[int | None, int]:
    """The moments for a planned length of play, if enough is known, and the minutes between advances."""
    if sittings > 3:
        return ceil(1.5 * sittings), 0
    an_hour, every = (3.0, 30) if sittings == 1 else (1.5, 60)
    return minutes and ceil(an_hour * minutes / 60), every


@RULES.decides(c.SetClock)
def _set(ruling: ArcRuling, command: c.SetClock) -> None:
    planned = command.minutes or command.sittings
    sized, every = _size_and_pace(command.minutes, command.sittings or 1) if planned else (None, None)
    moments = command.moments or sized
    if not moments:
        raise Refusal("The clock needs its moments, or the hours of play in all.", _HOW_TO_SET)
    ruling.emit(e.ClockSet(moments, command.time, every))
    ruling.result["moments"] = moments


@RULES.decides(c.AdvanceClock)
def _advance(ruling: ArcRuling, command: c.AdvanceClock) -> None:
    world, amount = ruling.state.world, 1
    if world.clock is None:
        raise Refusal("The Doomsday Clock has not been set.", _HOW_TO_SET)
    if not world.clock.moments.now:
        ruling.object("doom", "The Doom has arrived already.", Hint("Begin again with {}.", "clock set"))
    if world.looming() or command.dice:
        rolls = _roll_omens(ruling, list(world.looming()), command.dice)
        faces = tuple(face for rolled in rolls for face in rolled.faces)
        amount += sum(face >= HASTENS for face in faces)
        origin: Origin = "typed" if all(rolled.typed for rolled in rolls) else "rolled"
        ruling.checks += [Check("omens", None, "Omens", 6, faces, origin=origin)] if faces else []
    ruling.emit(e.ClockAdvanced(amount, command.time))
    left = max(0, world.clock.moments.now - amount)
    ruling.result |= {"lost": amount, "moments": left, "doom": not left}


def _roll_omens(ruling: ArcRuling, omens: list[str], typed: Faces) -> list[Rolled]:
    """Roll the open Omens. Each Omen keeps its own die, whichever others a correction adds or takes away."""
    shared = ruling.dice.get("omens")  # format 1 kept one run of faces, which serves as far as it goes
    if shared and typed in ((), shared.faces):
        return [ruling.roll("omens", len(omens), 6)] if omens else []
    typed = ruling.spell_out(typed, [6] * len(omens))
    if typed == tuple(face for rolled in ruling.dice.values() if rolled.typed for face in rolled.faces):
        typed = ()
    if typed and len(typed) != len(omens):
        hint = f"Give {counted(len(omens), 'face')}, one for each." if omens else "Leave --dice out."
        raise Refusal(
            f"That is {counted(len(typed), 'face')}, for {counted(len(omens), 'open Omen')}.", Hint(hint, field="dice")
        )
    return [ruling.roll(f"omen {id}", 1, 6, typed[index : index + 1]) for index, id in enumerate(omens)]


@RULES.resolves(c.AddOmen)
def _resolve_new_omen(state: ArcState, command: c.AddOmen) -> c.AddOmen:
    return c.AddOmen(names.new_name(command.text, "text for an Omen"))


@RULES.decides(c.AddOmen)
def _add_omen(ruling: ArcRuling, command: c.AddOmen) -> None:
    looming = ruling.state.world.looming()
    if names.plain(command.text) in map(names.plain, looming.values()):
        raise Refusal("That Omen is open already.", "`rosebook status` lists the Omens.")
    if len(looming) >= MOST_DICE:
        raise Refusal(f"At most {MOST_DICE:,} Omens can be open.", "Resolve some first.")
    ruling.emit(e.OmenAppeared(f"!{ruling.entry}", command.text))


@RULES.resolves(c.ResolveOmen)
def _resolve_omen(state: ArcState, command: c.ResolveOmen) -> c.ResolveOmen:
    return c.ResolveOmen(names.thing(command.omen, state.world.looming(), "open Omen", "`rosebook status` lists them."))


@RULES.decides(c.ResolveOmen)
def _resolve(ruling: ArcRuling, command: c.ResolveOmen) -> None:
    ruling.uses.append(command.omen)
    if command.omen not in ruling.state.world.looming():
        ruling.object("resolved", "That Omen is not open.", "`rosebook status` lists those that are.")
    ruling.emit(e.OmenResolved(command.omen))
