"""What the Narrator is told once, after an entry: what can be done next, and what must not be forgotten."""

from collections.abc import Iterator
from itertools import groupby

from ...events.base import Command, followed
from ...events.blue_rose import commands as c
from ...events.common import Add, Set
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import UNSTATED_HEALTH, BlueRoseCharacter
from ...projections.blue_rose.sheets import effect_text
from ...projections.blue_rose.state import BlueRoseState
from ...projections.blue_rose.world import Encounter, StuntWindow
from ...projections.state import AnyState
from ..prose import counted, listed, quoted
from ..rules import people
from .combat import weapons
from .stunts.prices import affordable, stunt_window
from .tables.action_table import AIR
from .tables.stunt_table import STUNTS, StuntRow

_GRANTS = {"attack": "attack {} TARGET", "arcana": "cast {} ARCANUM", "test": "test {} WHAT"}


def priced(rows: list[StuntRow]) -> str:
    """Rows in order of cost: `(1) Skirmish+, Stay Aware; (2) Mighty Blow`."""
    by_cost = groupby(rows, lambda row: row.cost)
    return "; ".join(f"({cost}) {', '.join(map(_listed, same))}" for cost, same in by_cost)


def _listed(row: StuntRow) -> str:
    return f"{row.name}+" if row.step else row.name


def within_reach(state: AnyState, who: str) -> tuple[int, list[StuntRow], dict[str, list[StuntRow]]]:
    """A character's stunt points, what they can buy, and what more each relationship brings within reach."""
    assert isinstance(state, BlueRoseState)
    character, window = state.characters[who], state.world.stunt_window(who)
    rows, further = affordable(state, character), {}
    for id, relationship in character.living_relationships().items():
        if more := [
            row for row in affordable(state, character, state.intensity_left(id, relationship)) if row not in rows
        ]:
            further[relationship.other] = more
    return window.points if window else 0, rows, further


def hints(state: BlueRoseState, command: Command) -> Iterator[str]:
    encounter = state.world.encounter
    match command:
        case c.Next() | c.StartEncounter() if encounter:
            yield from _turn(state, encounter, command)
        case c.JoinEncounter():
            yield f"Order: {', '.join(state.table()['order'])}."
        case c.Rolling():
            yield from _after_a_roll(state, command)
        case c.FormRelationship() if not (command.target or command.group or command.self_centered):
            yield _stranger(state, command.other)
        case Add() if not {"health", "max_health"} & command.keys.keys():
            yield f"Health is {UNSTATED_HEALTH} until you set max_health."
        case Set() if {"level", "level+"} & command.keys.keys() and _gain_is_due(state.characters[command.who]):
            yield "A relationship gain is due: form one, or deepen two, with --using level."
    if isinstance(command, c.Attack | c.Damage) and command.subdue:
        victim = state.characters[command.target if isinstance(command, c.Attack) else command.who]
        if victim.state == "unconscious":
            yield f"{victim.name} comes round in 2d6 minutes: then `rosebook set {quoted(victim.name)} state=standing`."


def _stranger(state: BlueRoseState, name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.title(), [character.name for character in state.characters.values()], n=1)
    remedy = f"If you meant {close[0]}, `undo` this." if close else "One added under that name becomes the other side."
    return f"{name} is not a character. {remedy}"


def _gain_is_due(character: BlueRoseCharacter) -> bool:
    return character.kind == "pc" and character.half_gains_left() > 0


def _after_a_roll(state: BlueRoseState, command: c.Rolling) -> Iterator[str]:
    if isinstance(command, c.SpendConviction) and not command.follows:
        return
    named = [state.characters[id] for id in people.named(command)]
    # Anyone in an opposed test can win stunt points; otherwise only whoever acted.
    for character in named if isinstance(command, c.Test) else named[:1]:
        latest = state.world.stunt_window(character.id, secret=True)
        if window := stunt_window(state, character, followed(command) or (latest.test.entry if latest else None)):
            yield from _stunts(state, character, window, command)
        if isinstance(command, c.Test | c.Attack | c.Cast):
            yield from _offers(state, character, command)


def _stunts(state: BlueRoseState, character: BlueRoseCharacter, window: StuntWindow, command: Command) -> Iterator[str]:
    """What a roll's stunt points can still do. The list of stunts is given once, with the roll."""
    row = STUNTS.get(command.stunt) if isinstance(command, c.Stunt) else None
    if row and row.needs and not row.grants and window.test.kind == "test":
        yield f"#{window.test.entry} is a plain test, so apply {row.name} by hand."
    if window.grants:
        line = _GRANTS[window.grants[0]].format(quoted(character.name))
        yield f"{character.name} may now `{line}` once more, for free."
    if window.points and window.bought:
        yield f"{character.name} has {counted(window.points, 'stunt point')} left."
    elif window.points and (rows := affordable(state, character, follows=window.test.entry)):
        aside = "exploration" if window.test.what.startswith("Communication") else "roleplaying"
        likely = [row for row in rows if row.table != aside]
        more = f" `stunt {quoted(character.name)}` adds the {aside} ones." if likely != rows else ""
        whose = f"{character.name}'s stunts" if getattr(command, "vs", None) else "Stunts"
        yield f"{whose}: {priced(likely)}.{more}"


def _offers(state: BlueRoseState, character: BlueRoseCharacter, command: c.Test | c.Attack | c.Cast) -> Iterator[str]:
    resisting = isinstance(command, c.Test) and bool(command.vs or command.vs_total or command.resist)
    for effect in state.world.in_force(character.id):
        if effect.offered and effect.source not in command.use and ("test" in effect.bonuses or resisting):
            option = quoted(effect.source.lower().replace(" ", "-"))
            entry = state.world.secret_tests.get(character.id) or state.world.last_test(character.id)
            yield f"If {effect.source} applies: `rosebook amend {entry} --use {option}`."


def _turn(state: BlueRoseState, encounter: Encounter, command: Command) -> Iterator[str]:
    turn = encounter.order[encounter.turn]
    members = [state.characters[id] for id in turn.members if id in state.characters and id not in encounter.left]
    if isinstance(command, c.StartEncounter):
        yield f"Round 1: {state.turn_name(turn)}'s turn."
    elif ended := [(who, source) for who, source in encounter.expired if not state.characters[who].gone]:
        theirs = (f"{state.name_of(who)}'s {source}" for who, source in dict.fromkeys(ended))
        yield f"Ended: {listed(theirs)}."
    if sum(not character.gone for character in members) > 1:
        ready = (
            character.name
            for character in members
            if character.state == "standing" and character.id not in encounter.surprised
        )
        yield f"To act: {listed(ready) or 'nobody'}."
    for character in members:
        if character.state == "standing":
            yield from _reminders(state, encounter, character)
        elif character.state == "unconscious":
            yield f"{character.name} is unconscious."
    yield from _dying(state, encounter)


def _reminders(state: BlueRoseState, encounter: Encounter, character: BlueRoseCharacter) -> Iterator[str]:
    for effect in state.world.effects:
        if effect.who == character.id:
            yield f"{character.name}, {effect_text(effect, state.name_of)}."
    for name in encounter.unloaded_by(character.id):
        quick = weapons.carried(character).get(name, gear.WEAPONS.get(name))
        remedy = (
            "attack with --reload" if quick and quick.reload == "minor" else f"`act {quoted(character.name)} reload`"
        )
        yield f"{character.name}'s {name} is not loaded: {remedy}."
    if state.world.effect(character.id, "disarmed"):
        yield f"`act {quoted(character.name)} ready` picks the weapon up."
    if character.posture == "prone":
        yield f"{character.name} is prone: `act {quoted(character.name)} stand`."
    elif character.posture in AIR:
        yield f"{character.name} must Fly, Circle, Dive or Fly High this turn, or fall."


def _dying(state: BlueRoseState, encounter: Encounter) -> Iterator[str]:
    for index, turn in enumerate(encounter.order):
        for character in (state.characters[id] for id in turn.members if id in state.characters):
            if state.ticking(character):
                next_turn = state.round + 1 if index <= encounter.turn else state.round
                round = max(state.last_round(character), next_turn)
                when = "later this round" if round == state.round else f"in {counted(round - state.round, 'round')}"
                yield f"{character.name} is dying: dead {when}, on their turn in round {round}."
