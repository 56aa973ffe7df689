"""ARC's rules."""

from collections.abc import Mapping
from typing import Any

from ...events.arc import commands as c
from ...events.arc.events import EVENTS
from ...events.base import Command, Data, Value
from ...events.common import StartSession
from ...events.entry import Workings
from ...projections.arc import FOLD
from ...projections.arc.hero import APPROACHES, HEALTH, SKILLS
from ...projections.arc.state import ArcState
from ...projections.arc.world import World
from ..game import Game, Wording
from ..keys import check_maxima
from ..ruling import AnyRuling
from . import sheet


class Arc(Game):
    system = "arc"
    title = "ARC"
    commands = c.COMMANDS
    events = EVENTS
    revisable = (c.SkillCheck, c.Attack)
    overrides = (StartSession,)
    positional_roles = ("rest",)
    fold = FOLD
    fold_version = 2
    house_rules = sheet.HOUSE_RULES
    keys = sheet.KEYS
    aliases = sheet.ALIASES
    chapters = ("checks", "health", "growth", "doom", "conflicts")
    tracks = {
        **{name: name.capitalize() for name in (*HEALTH, *APPROACHES, *SKILLS)},
        **{f"max_{track}": f"maximum {track.capitalize()}" for track in HEALTH},
        **{f"{track}_mod": f"{track.capitalize()} modifier" for track in HEALTH},
        "xp": "XP",
    }

    def empty_state(self) -> ArcState:
        return ArcState(world=World())

    def rollers(self, workings: Workings[Command]) -> Mapping[str, str]:
        return {"rest": f"rest {workings.checks[0].who}"} if workings.checks else {}

    def words(self) -> Mapping[type[Data], Wording]:
        from .words import WORDS

        return WORDS

    def check_sheet(self, ruling: AnyRuling, character: Any, keys: Mapping[str, Value]) -> None:
        check_maxima(keys, *HEALTH)

    def prospects(self, state: Any, command: Command) -> list[str]:
        from .prospects import prospects

        return list(prospects(state, command))

    def reminders(self, state: Any) -> list[str]:
        from .prospects import reminders

        return list(reminders(state))


GAME = Arc()
