"""Action time: initiative, and the passing of turns."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ....events.blue_rose import commands as c
from ....events.blue_rose import events as e
from ....events.common import EncounterTitled
from ....projections.blue_rose.character import BlueRoseCharacter
from ....projections.blue_rose.state import BlueRoseState
from ....projections.blue_rose.world import Encounter
from ...errors import Hint, Refusal
from ...rules import names
from ...rules.game import Rules
from ..rolling import rolls
from ..rolling.attempts import Attempt
from ..ruling import BlueRoseRuling
from ..tables import focuses

J = TypeVar("J", bound=c.Joining)

RULES = Rules()
_INITIATIVE = "initiative "  # with the id of any one of a band, the role of that band's dice
_UNTYPED = c.Rolling()
_NO_ENCOUNTER = ("No encounter is going.", Hint("Start one with {}.", "encounter start", blank="NAME..."))
_WHOSE = ("It is not clear whose initiative that is.", Hint("Give each once, like --dice Aria=3,4,5.", field="dice"))


def _current(ruling: BlueRoseRuling) -> Encounter:
    encounter = ruling.state.world.encounter
    if encounter is None:
        raise Refusal(*_NO_ENCOUNTER)
    ruling.uses.append(encounter.id)
    return encounter


def _band(character: BlueRoseCharacter) -> str:
    """A key that is the same for all who were added together, and who share a turn."""
    return character.id.partition(".")[0] + character.group if character.group else character.id


@RULES.resolves(c.StartEncounter, c.JoinEncounter)
def _resolve_joining(state: BlueRoseState, command: c.Joining) -> c.Joining:
    cast = tuple(dict.fromkeys((*command.cast, *command.surprised)))
    if not command.cast:
        raise Refusal("Nobody is in that encounter.", "Name those who take part.")
    bands = {_band(state.characters[id]) for id in cast}
    for roll in command.rolls:
        if not roll.cast and len(bands) > 1 and not roll.mod:
            raise Refusal(*_WHOSE)
        if roll.cast and bands.isdisjoint(_band(state.characters[id]) for id in roll.cast):
            raise Refusal(f"{state.characters[roll.cast[0]].name} is not among those named.", "Add them to the list.")
    owned = tuple(roll if roll.cast or roll.mod else replace(roll, cast=cast) for roll in command.rolls)
    return replace(command, rolls=owned)


def _with_the_surprised(command: J) -> J:
    return replace(command, cast=tuple(dict.fromkeys((*command.cast, *command.surprised))))


def _roll_turns(ruling: BlueRoseRuling, command: c.Joining) -> list[e.Turn]:
    """Roll initiative, once for each band. The sort is stable, so of equals the one named first leads."""
    bands: dict[str, list[BlueRoseCharacter]] = {}
    for character in map(ruling.who, command.cast):
        rolls.able(ruling, character, resisting=True)
        bands.setdefault(_band(character), []).append(character)
    rollers = {role: ruling.state.characters.get(role.removeprefix(_INITIATIVE)) for role in ruling.dice}
    roles = {_band(character): role for role, character in rollers.items() if character}
    roles |= {key: role for key, band in bands.items() if (role := _INITIATIVE + band[0].id) in ruling.dice}
    rolled = [
        (_initiative(ruling, command, band, roles.get(key, _INITIATIVE + band[0].id)), band)
        for key, band in bands.items()
    ]
    turns: list[e.Turn] = []
    for attempt, band in sorted(rolled, key=lambda pair: pair[0].rank, reverse=True):
        turns.append(e.Turn(tuple([character.id for character in band]), rolls.record(ruling, attempt).rank))
    if ruling.reports:
        ruling.result["initiative"] = [{"name": ruling.state.turn_name(turn), "total": turn.rank[0]} for turn in turns]
    return turns


def _initiative(ruling: BlueRoseRuling, command: c.Joining, band: list[BlueRoseCharacter], role: str) -> Attempt:
    typed_roll = _typed_for(command, band) if command.rolls else _UNTYPED
    return rolls.roll_test(
        ruling, band[0], focuses.parse("Dexterity (Initiative)"), typed_roll, "initiative", role=role
    )


def _typed_for(command: c.Joining, band: list[BlueRoseCharacter]) -> c.Rolling:
    theirs = [roll for roll in command.rolls if not roll.cast or any(character.id in roll.cast for character in band)]
    typed = [roll for roll in theirs if roll.dice or roll.total is not None]
    if len(typed) > 1:
        raise Refusal(*_WHOSE)
    roll = typed[0] if typed else c.Initiative(())
    drama = next((each.drama for each in theirs if each.drama is not None), None)
    return c.Rolling(dice=roll.dice, total=roll.total, drama=drama, mod=sum(each.mod for each in theirs))


@RULES.decides(c.StartEncounter)
def _start(ruling: BlueRoseRuling, command: c.StartEncounter) -> None:
    if ruling.state.world.encounter:
        hint = Hint("End it with {}, or add to it with `rosebook encounter join NAME`.", "encounter end")
        ruling.object("encounter", "An encounter is going already.", hint)
    order = tuple(_roll_turns(ruling, _with_the_surprised(command)))
    # The encounter starts first, because its start ends whatever was rolled before it.
    ruling.events.insert(0, e.EncounterStarted(f"!{ruling.entry}", order, command.surprised))
    if title := command.title.strip():
        ruling.emit(EncounterTitled(title))
    if ruling.reports:
        ruling.result["order"] = [ruling.state.turn_name(turn) for turn in order]


@RULES.decides(c.MoveInOrder)
def _move(ruling: BlueRoseRuling, command: c.MoveInOrder) -> None:
    encounter = _current(ruling)
    (mover, source), (other, target) = (_one_turn(ruling, encounter, cast) for cast in (command.mover, command.before))
    if source == target:
        raise Refusal(f"{mover.name} and {other.name} have the same turn.", "Name someone with another.")
    if source == encounter.turn and target != source + 1 and (encounter.this_turn or target < source):
        message = f"It is {mover.name}'s turn, and moving it would skip or repeat others'."
        ruling.object("turn", message, Hint("Type {} first.", "next"))
    ruling.emit(e.TurnMoved(mover.id, other.id))


def _one_turn(ruling: BlueRoseRuling, encounter: Encounter, cast: tuple[str, ...]) -> tuple[BlueRoseCharacter, int]:
    """The first of those named who is in the encounter, and the place of the turn that they all share."""
    present = [
        (each, encounter.place_of(each.id) or 0) for each in map(ruling.who, cast) if encounter.includes(each.id)
    ]
    if not present:
        who = ruling.who(cast[0]).name if cast else "Nobody named"
        raise Refusal(f"{who} is not in the encounter.", "`rosebook status` shows the order.")
    if len({place for _, place in present}) > 1:
        raise Refusal("Those named have several turns.", "Name one character, or a group that shares a turn.")
    return present[0]


@RULES.resolves(c.AbandonTask)
def _resolve_abandon(state: BlueRoseState, command: c.AbandonTask) -> c.AbandonTask:
    return c.AbandonTask(names.match(command.name, state.world.tasks, "advanced test under way"))


@RULES.decides(c.AbandonTask)
def _abandon(ruling: BlueRoseRuling, command: c.AbandonTask) -> None:
    if command.name not in ruling.state.world.tasks:
        ruling.object("task", f"{command.name} is not under way.", "`rosebook status --all` shows those that are.")
    ruling.emit(e.TaskAbandoned(command.name))


@RULES.decides(c.JoinEncounter)
def _join(ruling: BlueRoseRuling, command: c.JoinEncounter) -> None:
    encounter, command = _current(ruling), _with_the_surprised(command)
    if present := next(filter(encounter.includes, command.cast), None):
        raise Refusal(f"{ruling.who(present).name} is in the encounter already.", "`rosebook status` shows the order.")
    for turn in _roll_turns(ruling, replace(command, cast=_beside_their_band(ruling, encounter, command))):
        slower = [other for other in encounter.order if other.members and other.rank < turn.rank]
        before = max(slower, key=lambda other: other.rank).members[0] if slower else None
        ruling.emit(e.EncounterJoined(turn, before))


def _beside_their_band(ruling: BlueRoseRuling, encounter: Encounter, command: c.JoinEncounter) -> tuple[str, ...]:
    """Give their band's turn to those whose band has one already, unless their own roll is given. Returns the rest."""
    present = (id for turn in encounter.order for id in turn.members if encounter.includes(id))
    mates = {_band(ruling.who(id)): id for id in present if ruling.state.holds(id)}
    rest = []
    for character in map(ruling.who, command.cast):
        if _band(character) in mates and not any(not roll.cast or character.id in roll.cast for roll in command.rolls):
            rolls.able(ruling, character, resisting=True)
            ruling.emit(e.EncounterJoined(e.Turn((character.id,)), beside=mates[_band(character)]))
        else:
            rest.append(character.id)
    return tuple(rest)


@RULES.decides(c.LeaveEncounter)
def _leave(ruling: BlueRoseRuling, command: c.LeaveEncounter) -> None:
    encounter = _current(ruling)
    for character in map(ruling.who, command.cast):
        if not encounter.includes(character.id):
            ruling.object("outside", f"{character.name} is not in the encounter.", "`rosebook status` shows who is.")
        ruling.emit(e.EncounterLeft(character.id))


@RULES.decides(c.EndEncounter)
def _end(ruling: BlueRoseRuling, command: c.EndEncounter) -> None:
    _current(ruling)
    ruling.emit(e.EncounterEnded())


def _coming(state: BlueRoseState, encounter: Encounter) -> Iterator[tuple[int, list[str]]]:
    """The turns to come, to the end of the next round: each one's round, and those who can take it."""
    this_round = state.round, encounter.order[encounter.turn + 1 :], encounter.left + encounter.surprised
    for round, turns, absent in (this_round, (state.round + 1, encounter.next_order(), encounter.left)):
        for turn in turns:
            members = (state.characters[id] for id in turn.members if id in state.characters and id not in absent)
            if able := [character.id for character in members if not character.gone]:
                yield round, able


@RULES.resolves(c.Next)
def _resolve_next(state: BlueRoseState, command: c.Next) -> c.Next:
    if state.world.encounter is None:
        raise Refusal(*_NO_ENCOUNTER)
    if command.round and len(command.cast) == 1:
        return command
    for round, able in _coming(state, state.world.encounter):
        if not command.cast or not set(able).isdisjoint(command.cast):
            return c.Next((able[0],), round, len(able) > 1)
    if command.cast:
        name = state.characters[command.cast[0]].name
        raise Refusal(f"{name} has no turn coming.", "They are dead, or not in the encounter: see `rosebook status`.")
    raise Refusal("Nobody is left to take a turn.", Hint("End the encounter with {}.", "encounter end"))


def _yet_to_act(state: BlueRoseState, encounter: Encounter) -> list[str]:
    """The names of those who share the turn and have done nothing in it, if another of them has."""
    members, acted = encounter.order[encounter.turn].members, {each.who for each in encounter.this_turn}
    idle = (state.characters.get(id) for id in members if id not in (*acted, *encounter.left, *encounter.surprised))
    return [each.name for each in idle if each and each.state == "standing"] if acted.intersection(members) else []


@RULES.decides(c.Next)
def _next(ruling: BlueRoseRuling, command: c.Next) -> None:
    encounter, character = _current(ruling), ruling.who(command.cast[0])
    place = encounter.place_of(character.id)
    if place is None:
        ruling.object("outside", f"{character.name} is not in the encounter.", Hint("{} adds them.", "encounter join"))
    if (command.round or 0) > ruling.state.round + 100:
        raise Refusal("That round is too far ahead.", "Leave the round out.")
    ruling.emit(e.TurnBegan(command.round or 1, character.id))
    if ruling.reports:
        turn = character.name if place is None else ruling.state.turn_name(encounter.order[place])
        ruling.result |= {"round": command.round, "turn": turn}
        if encounter.turn >= 0 and (idle := _yet_to_act(ruling.state, encounter)):
            ruling.result["yet_to_act"] = idle
