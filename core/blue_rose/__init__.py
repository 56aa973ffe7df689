"""Blue Rose's rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ...events.base import Command, Event, declared
from ...events.blue_rose import commands as c
from ...events.blue_rose import definitions as d
from ...events.blue_rose import events as e
from ...events.entry import Workings
from ...projections.blue_rose import FOLD
from ...projections.blue_rose.definitions import find
from ...projections.blue_rose.state import BlueRoseState
from ...projections.blue_rose.world import World
from ..rules.game import Game, Rules
from .house_rules import HOUSE_RULES

# A shortcut for the lines typed most in a fight, so that they do not load every decider listed before their own.
_DECIDED_IN: dict[type[Command], str] = {
    c.Attack: "combat.attacks",
    c.Act: "combat.actions",
    c.Cast: "arcana.casting",
    c.Stunt: "stunts.buying",
    c.SpendConviction: "character.conviction",
    c.Next: "action_time.encounters",
}


class BlueRose(Game):
    """Blue Rose, as the engine sees a game."""

    system = "blue-rose"
    title = "Blue Rose"
    commands = declared(Command, c)
    events = declared(Event, e, d)
    revisable = (c.Test, c.Attack, c.Cast, c.Act, c.Stunt, c.FatigueTest, c.CorruptionTest, c.ResistFate, c.Joining)
    positional_roles = ("vs", "vs 1", "vs 2")
    fold = FOLD
    fold_version = 10
    house_rules = HOUSE_RULES
    decider_modules = (
        "rolling.ability_tests", "character.health", "character.conviction", "character.corruption",
        "character.relationships", "action_time.encounters", "combat.actions", "combat.attacks", "stunts.buying",
        "arcana.casting",
    )  # fmt: skip
    moved_by = {"health": "heal", **{track: track for track in ("conviction", "corruption", "fatigue")}}
    tracks = {
        "health": "Health",
        "max_health": "maximum Health",
        "fatigue": "fatigue",
        "corruption": "corruption",
        "conviction": "Conviction",
        "max_conviction": "maximum Conviction",
        "saved_intensity": "saved Intensity",
        "defense": "Defense",
        "speed": "Speed",
    }

    def empty_state(self) -> BlueRoseState:
        return BlueRoseState(world=World())

    def rules_for(self, kind: type[Command]) -> Rules | None:
        if kind in _DECIDED_IN:
            return self._rules.find(kind, (_DECIDED_IN[kind],))
        return super().rules_for(kind)

    def rollers(self, workings: Workings[Command]) -> Mapping[str, str]:
        match command := workings.command:
            case c.Test():
                return {f"vs {n}" if n > 1 else "vs": f"vs {side.who}" for n, side in enumerate(command.vs, 1)}
            case c.Cast():
                return {f"vs {n}": f"vs {id}" for n, id in enumerate(command.targets or (command.who,), 1)}
        return {}

    def fight(self, cast: tuple[str, ...], typed: Command | None = None) -> Command | None:
        typed = typed or c.StartEncounter(())
        return replace(typed, cast=cast) if isinstance(typed, c.StartEncounter) and not typed.cast else None

    def pinned(self, command: Command) -> Command:
        """A stored command, with what format 1 left unsaid and an amendment must not read anew."""
        match command:
            case c.Test() | c.Cast() if (command.vs_dice or command.vs_total or command.vs_mod) and not command.vs_for:
                ids = command.targets if isinstance(command, c.Cast) else tuple(side.who for side in command.vs)
                return replace(command, vs_for=ids)
            case c.FormRelationship() if command.other:
                return replace(command, new=True)
        return command

    def follows_in_secret(self, state: Any, command: Command) -> int | None:
        world: World = state.world
        match command:
            case c.Stunt(follows=None) if window := world.secret_windows.get(command.who):
                return window.test.entry if window.test.kind in ("test", "attack", "arcana") else None
            case c.SpendConviction(follows=None):
                return world.secret_tests.get(command.who)
        return None

    def rolling_as_groups(self, events: Sequence[Event]) -> Collection[str]:
        turns: list[e.Turn] = []
        for event in events:
            if type(event) is e.EncounterStarted:
                turns += event.order
            elif type(event) is e.EncounterJoined:
                turns.append(event.seat)
        return {id for turn in turns if len(turn.members) > 1 for id in turn.members} if turns else ()

    def definitions_read(self, state: Any, ids: Iterable[str], events: Iterable[Event]) -> list[object]:
        """The talents of these characters, and the arcanum that was cast."""
        read: list[object] = []
        if state.definitions.talents:
            read += (talent for id in ids if id in state.characters for talent in state.talents(state.characters[id]))
        if arcana := state.definitions.arcana:
            read += filter(None, (find(arcana, event.arcanum) for event in events if type(event) is e.ArcanumCast))
        return read

    def revises(self, follow_up: Command) -> bool:
        return not isinstance(follow_up, c.Stunt) or follow_up.stunt in self._revising

    @cached_property
    def _revising(self) -> set[str]:
        from .tables.stunt_table import REVISING

        return REVISING


GAME = BlueRose()
