"""What the Narrator is told as a turn begins: who acts, what is in force, and who is dying."""

from collections.abc import Iterator

from ....events.base import Command
from ....events.blue_rose import commands as c
from ....projections.blue_rose import gear
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.effect_words import effect_text
from ....projections.blue_rose.state import BlueRoseState
from ....projections.blue_rose.world import Encounter
from ...prose import counted, listed, quoted
from ..tables.action_table import AIR
from . import weapons


def turn_hints(state: BlueRoseState, encounter: Encounter, command: Command) -> Iterator[str]:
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
