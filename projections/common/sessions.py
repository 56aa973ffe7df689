"""The fold for sessions, scenes and the stage."""

from ...events import common as c
from ..fold import Fold
from ..state import AnyState

FOLD = Fold()


@FOLD.on(c.SessionStarted)
def _session_started(state: AnyState, event: c.SessionStarted) -> None:
    state.session += 1
    state.in_session = True
    state.title, state.date, state.scene = event.title, event.date, ""


@FOLD.on(c.SessionEnded)
def _session_ended(state: AnyState, event: c.SessionEnded) -> None:
    state.in_session = False
    state.records.last_scene = state.scene or state.records.last_scene
    state.scene = ""
    state.records.dismissed.clear()
    for hero in state.characters.heroes():
        if hero.presence == "away":
            hero.presence = "present"


@FOLD.on(c.SceneStarted)
def _scene_started(state: AnyState, event: c.SceneStarted) -> None:
    state.scene = event.title


@FOLD.on(c.Dismissed)
def _dismissed(state: AnyState, event: c.Dismissed) -> None:
    state.records.dismissed[event.who] = None


@FOLD.on(c.EncounterTitled)
def _encounter_titled(state: AnyState, event: c.EncounterTitled) -> None:
    state.records.fight = (state.encounters, event.title)
