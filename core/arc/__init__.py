"""ARC's rules."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from ...events.arc import commands as c
from ...events.arc import events as e
from ...events.base import Command, Event, declared
from ...events.common import EndSession, Scene, StartSession
from ...events.entry import Workings
from ...projections.arc import FOLD
from ...projections.arc.character import HEALTH, SKILLS, TRACKS
from ...projections.arc.state import ArcState
from ...projections.arc.world import World
from ..rules.game import Game
from . import hints
from .house_rules import HOUSE_RULES


class Arc(Game):
    """ARC, as the engine sees it."""

    system = "arc"
    title = "ARC"
    commands = declared(Command, c)
    events = declared(Event, e)
    revisable = (c.SkillCheck, c.Attack)
    overrides = (StartSession,)
    pauses = (Scene, StartSession, EndSession, c.EndConflict, c.Rest)
    positional_roles = ("rest",)
    fold = FOLD
    fold_version = 5
    house_rules = HOUSE_RULES
    decider_modules = ("checks", "health", "growth", "doom", "conflicts")
    moved_by = {"xp": "xp", **dict.fromkeys(HEALTH, "heal")}
    tracks = {
        **{name: name.capitalize() for name in (*TRACKS, *SKILLS)},
        **{f"max_{track}": f"maximum {track.capitalize()}" for track in HEALTH},
        **{f"{track}_mod": f"{track.capitalize()} modifier" for track in HEALTH},
        "xp": "XP",
    }

    def empty_state(self) -> ArcState:
        return ArcState(world=World())

    def rollers(self, workings: Workings[Command]) -> Mapping[str, str]:
        return {"rest": f"rest {workings.checks[0].who}"} if workings.checks else {}

    def fight(self, cast: tuple[str, ...], typed: Command | None = None) -> Command | None:
        typed = typed or c.StartConflict()
        return replace(typed, plans=(c.Plan(cast),)) if isinstance(typed, c.StartConflict) and not typed.plans else None

    def reminders_at(self, state: Any, now: datetime) -> list[str]:
        return list(hints.reminders(state, now))


GAME = Arc()
