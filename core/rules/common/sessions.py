"""The rules for sessions, scenes and the stage."""

from datetime import datetime

from msgspec.structs import replace

from ....events import common as c
from ...errors import Hint, Refusal
from ..game import Rules
from ..ruling import AnyRuling

RULES = Rules()


@RULES.stamps(c.StartSession)
def date_session(command: c.StartSession, now: datetime) -> c.StartSession:
    if not command.date:
        return replace(command, date=now.date().isoformat())
    from ..dates import read_date

    return replace(command, date=read_date(command.date, now.date()).isoformat())


@RULES.decides(c.StartSession)
def start_session(ruling: AnyRuling, command: c.StartSession) -> None:
    ruling.reads_all()
    if ruling.state.in_session:
        message = f"Session {ruling.state.session} is still going."
        ruling.object("session", message, Hint("End it first with {}.", "session end"))
    ruling.emit(c.SessionStarted(command.date, command.title))
    ruling.result["session"] = ruling.state.session + 1


@RULES.decides(c.EndSession)
def end_session(ruling: AnyRuling, command: c.EndSession) -> None:
    ruling.reads_all()
    if not ruling.state.in_session:
        ruling.object("session", "No session is going.", Hint("Start one with {}.", "session start"))
    ruling.emit(c.SessionEnded())
    ruling.result["session"] = ruling.state.session


@RULES.decides(c.Scene)
def _scene(ruling: AnyRuling, command: c.Scene) -> None:
    if not command.title.strip():
        raise Refusal("The scene has no title.", Hint('Type it like `rosebook scene "The ford"`.', field="title"))
    ruling.emit(c.SceneStarted(command.title))


@RULES.decides(c.Dismiss)
def _dismiss(ruling: AnyRuling, command: c.Dismiss) -> None:
    if not command.cast:
        raise Refusal("Nobody is named.", Hint("Type it like `rosebook dismiss Marta`.", field="cast"))
    leaving = [ruling.who(id) for id in command.cast]
    for character in leaving:
        if character.kind == "pc":
            hint = Hint("Name only NPCs.", field="cast")
            raise Refusal(f"{character.name} is a player character, and is always on stage.", hint)
        ruling.emit(c.Dismissed(character.id))
    ruling.result["dismissed"] = [character.name for character in leaving]
