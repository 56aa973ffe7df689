"""What the Narrator is told once, after an entry: what can be done next, and what must not be forgotten."""

from collections.abc import Iterator, Mapping

from ...events.base import Command, Value
from ...events.blue_rose import commands as c
from ...events.common import SHEETLESS, Add, AddMany, Set
from ...projections.blue_rose import gear
from ...projections.blue_rose.character import UNSTATED_HEALTH, BlueRoseCharacter
from ...projections.blue_rose.state import BlueRoseState
from ..prose import listed, quoted
from ..rules import people


def hints(state: BlueRoseState, command: Command) -> Iterator[str]:
    encounter = state.world.encounter
    match command:
        case c.Next() | c.StartEncounter() if encounter:
            from .combat.hints import turn_hints

            yield from turn_hints(state, encounter, command)
        case c.JoinEncounter():
            yield f"Order: {', '.join(state.table()['order'])}."
        case c.Rolling():
            yield from _after_a_roll(state, command)
        case c.FormRelationship() if not (command.target or command.group or command.self_centered):
            yield _stranger(state, command.other)
        case Add() if not (
            {"health", "max_health", "like"} & command.keys.keys() or command.keys.get("kind") in SHEETLESS
        ):
            yield f"Health is {UNSTATED_HEALTH} until you set max_health."
        case Set() if {"level", "level+"} & command.keys.keys():
            yield from _new_level(state.characters[command.who], "level+" in command.keys)
    if isinstance(command, Add | AddMany | Set):
        yield from _assumed_training(state, command)
    if isinstance(command, c.Attack | c.Damage) and command.subdue:
        victim = state.characters[command.target if isinstance(command, c.Attack) else command.who]
        if victim.state == "unconscious":
            yield f"{victim.name} comes round in 2d6 minutes: then `rosebook set {quoted(victim.name)} state=standing`."


def _assumed_training(state: BlueRoseState, command: Add | AddMany | Set) -> Iterator[str]:
    """A sheet that states no training has it for all its gear. That goes without saying for a new NPC."""
    if isinstance(command, Set):
        character = state.characters[command.who]
        given = [(character.name, command.keys)] if character.trained is None else []
    else:
        sheets = command.sheets if isinstance(command, AddMany) else (command,)
        heroes = (
            each for each in sheets if not (each.count or each.keys.get("like")) and each.keys.get("kind", "pc") == "pc"
        )
        given = [(each.name, each.keys) for each in heroes if "trained" not in each.keys]
    assumed = [(name, training) for name, keys in given if (training := _training_for(keys))]
    if len(assumed) > 1:
        yield f"{listed(name for name, _ in assumed)} count as trained in their gear, until you set `trained`."
    for name, training in assumed if len(assumed) == 1 else ():
        remedy = f"rosebook set {quoted(name)} trained-={quoted(training[0])}"
        yield f"{name} counts as trained in {listed(training)}. To change that: `{remedy}`."


def _training_for(keys: Mapping[str, Value]) -> list[str]:
    """The training that the weapons, armour and shield among these keys call for."""
    lists = (value for key in ("weapons", "weapons+") if isinstance(value := keys.get(key), tuple))
    weapons, untrained = (gear.weapon(each) for own in lists for each in own), BlueRoseCharacter("", "", trained=())
    needed = [weapon.group for weapon in weapons if not untrained.is_trained_in(weapon)]
    if isinstance(armor := keys.get("armor"), str) and gear.ARMOR[armor][1]:
        needed.append(f"{armor} armor")
    if keys.get("shield") not in (None, "none", 0):
        needed.append("shield")
    return list(dict.fromkeys(needed))


def _stranger(state: BlueRoseState, name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.title(), state.characters.names(), n=1)
    remedy = f"If you meant {close[0]}, `undo` this." if close else "One added under that name becomes the other side."
    return f"{name} is not a character. {remedy}"


def _new_level(character: BlueRoseCharacter, unsaid: bool) -> Iterator[str]:
    now = f"{character.name} is at level {character.level}."
    if character.kind == "pc" and character.half_gains_left() > 0:
        yield f"{now} A relationship gain is due: form one, or deepen two, with --using level."
    elif unsaid:
        yield now


def _after_a_roll(state: BlueRoseState, command: c.Rolling) -> Iterator[str]:
    if isinstance(command, c.SpendConviction) and not command.follows:
        return
    named = [state.characters[id] for id in people.named(command)]
    # Anyone in an opposed test can win stunt points; otherwise only whoever acted.
    for character in named if isinstance(command, c.Test) else named[:1]:
        windows = state.world.stunt_windows.get(character.id), state.world.secret_windows.get(character.id)
        if isinstance(command, c.Stunt) or any(each and (each.points or each.grants) for each in windows):
            from .stunts.hints import stunt_hints

            yield from stunt_hints(state, character, command)
        if isinstance(command, c.Test | c.Attack | c.Cast):
            yield from _offers(state, character, command)


def _offers(state: BlueRoseState, character: BlueRoseCharacter, command: c.Test | c.Attack | c.Cast) -> Iterator[str]:
    resisting = isinstance(command, c.Test) and bool(command.vs or command.vs_total or command.resist)
    for effect in state.world.in_force(character.id):
        if effect.offered and effect.source not in command.use and ("test" in effect.bonuses or resisting):
            option = quoted(effect.source.lower().replace(" ", "-"))
            entry = state.world.secret_tests.get(character.id) or state.world.last_test(character.id)
            yield f"If {character.name}'s {effect.source} applies: `rosebook amend {entry} --use {option}`."
