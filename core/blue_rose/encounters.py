"""Action time: initiative, turns, and the actions that a turn allows."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...events.blue_rose import commands as c
from ...events.blue_rose import events as e
from ...projections.blue_rose.hero import Hero
from ...projections.blue_rose.state import BlueRoseState
from ...projections.blue_rose.world import Encounter
from ..errors import Refusal, listed, quoted
from ..game import Rules
from . import focuses, rolls
from .sheet import Rose

RULES = Rules()
_NO_ENCOUNTER = ("No encounter is going.", "Start one with `rosebook encounter start NAME...`.")
_LOOSE = "`rosebook rule turns loose` stops this check."


def _current(ruling: Rose) -> Encounter:
    encounter = ruling.state.world.encounter
    if encounter is None:
        raise Refusal(*_NO_ENCOUNTER)
    ruling.uses.append(encounter.id)
    return encounter


@RULES.resolves(c.StartEncounter, c.JoinEncounter)
def _resolve_joining(state: BlueRoseState, command: c.Joining) -> c.Joining:
    cast = command.cast or tuple(id for id, hero in state.characters.items() if hero.kind == "pc" and not hero.gone)
    if not cast:
        raise Refusal("Nobody is in that encounter.", "Name those who take part.")
    given = [replace(roll, cast=roll.cast or cast) for roll in command.rolls]
    for id in (*command.surprised, *(id for roll in given for id in roll.cast)):
        if id not in cast and not any(
            state.characters[id].group == state.characters[other].group != "" for other in cast
        ):
            raise Refusal(f"{state.characters[id].name} is not among those named.", "Add them to the list.")
    return replace(command, cast=cast, rolls=tuple(given))


def _seats(ruling: Rose, command: c.Joining) -> list[e.Seat]:
    """Roll initiative: once for all who were added together."""
    bands: dict[str, list[Hero]] = {}
    for hero in map(ruling.who, command.cast):
        rolls.able(ruling, hero, resisting=True)
        bands.setdefault(hero.id.partition(".")[0] + hero.group if hero.group else hero.id, []).append(hero)
    seats = []
    for band in bands.values():
        ids, leader = tuple(hero.id for hero in band), band[0]
        theirs = [roll for roll in command.rolls if not set(roll.cast).isdisjoint(ids)]
        typed = [roll for roll in theirs if roll.dice or roll.total is not None]
        if len(typed) > 1 or (typed and len(bands) > 1 and typed[0].cast == command.cast and not leader.group):
            raise Refusal("It is not clear whose initiative that is.", "Give each once, like --dice Aria=3,4,5.")
        roll = typed[0] if typed else c.Initiative(())
        given = c.Rolling(dice=roll.dice, total=roll.total, mod=sum(each.mod for each in theirs))
        made = rolls.attempt(
            ruling, leader, focuses.ask("Dexterity (Initiative)"), given, "initiative", role=f"initiative {leader.id}"
        )
        seats.append(e.Seat(ids, rolls.record(ruling, made).rank))
    return sorted(seats, key=lambda seat: seat.rank, reverse=True)


@RULES.decides(c.StartEncounter)
def _start(ruling: Rose, command: c.StartEncounter) -> None:
    if ruling.state.world.encounter:
        hint = "End it with `rosebook encounter end`, or add to it with `rosebook encounter join NAME`."
        ruling.object("encounter", "An encounter is going already.", hint)
    order = tuple(_seats(ruling, command))
    # The encounter starts first, because its start ends whatever was rolled before it.
    ruling.events.insert(0, e.EncounterStarted(f"!{ruling.entry}", order, command.surprised))
    ruling.result["order"] = [ruling.state.seat_name(seat) for seat in order]


@RULES.decides(c.JoinEncounter)
def _join(ruling: Rose, command: c.JoinEncounter) -> None:
    encounter = _current(ruling)
    for id in filter(encounter.includes, command.cast):
        raise Refusal(f"{ruling.who(id).name} is in the encounter already.", "`rosebook status` shows the order.")
    for seat in _seats(ruling, command):
        slower = [other for other in encounter.order if other.members and other.rank < seat.rank]
        before = max(slower, key=lambda other: other.rank).members[0] if slower else None
        ruling.emit(e.EncounterJoined(seat, before))


@RULES.decides(c.LeaveEncounter)
def _leave(ruling: Rose, command: c.LeaveEncounter) -> None:
    encounter = _current(ruling)
    for hero in map(ruling.who, command.cast):
        if not encounter.includes(hero.id):
            ruling.object("outside", f"{hero.name} is not in the encounter.", "`rosebook status` shows who is.")
        ruling.emit(e.EncounterLeft(hero.id))


@RULES.decides(c.EndEncounter)
def _end(ruling: Rose, command: c.EndEncounter) -> None:
    _current(ruling)
    ruling.emit(e.EncounterEnded())


def _coming(state: BlueRoseState, encounter: Encounter) -> Iterator[tuple[int, list[str]]]:
    """The turns to come, to the end of the next round: each one's round, and those who can take it."""
    for ahead, seats in enumerate((encounter.order[encounter.turn + 1 :], encounter.next_order())):
        absent = encounter.left + (encounter.surprised if not ahead else [])
        for seat in seats:
            heroes = (state.characters[id] for id in seat.members if id in state.characters and id not in absent)
            if able := [hero.id for hero in heroes if not hero.gone]:
                yield state.round + ahead, able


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
    raise Refusal("Nobody is left to take a turn.", "End the encounter with `rosebook encounter end`.")


@RULES.decides(c.Next)
def _next(ruling: Rose, command: c.Next) -> None:
    encounter, hero = _current(ruling), ruling.who(command.cast[0])
    seat = encounter.seat_of(hero.id)
    if seat is None:
        ruling.object("outside", f"{hero.name} is not in the encounter.", "`rosebook encounter join` adds them.")
    if (command.round or 0) > ruling.state.round + 100:
        raise Refusal("That round is too far ahead.", "Leave the round out.")
    ruling.emit(e.TurnBegan(command.round or 1, hero.id))
    ruling.result.update(
        round=command.round, turn=hero.name if seat is None else ruling.state.seat_name(encounter.order[seat])
    )


def take(ruling: Rose, hero: Hero, action: str, cost: str, kind: str = "") -> bool:
    """Spend an action. True if a stunt granted it: a further attack, or arcana, as `kind` says."""
    rolls.able(ruling, hero)
    world = ruling.state.world
    opening, prepared = (world.openings.get(hero.id), world.effect(hero.id, "prepared") if world.effects else None)
    if kind and opening and kind in opening.grants:
        cost = kind
    elif cost == "major" and prepared and prepared.text in ("", action, kind, "attack" * (kind == "attack")):
        cost = "prepared"
    elif world.encounter and cost != "free" and ruling.state.rules["turns"] == "strict":
        _check_turn(ruling, world.encounter, hero, cost)
    ruling.emit(e.Acted(hero.id, action, cost))
    return cost == kind


def _check_turn(ruling: Rose, encounter: Encounter, hero: Hero, cost: str) -> None:
    name, world = quoted(hero.name), ruling.state.world
    if not encounter.includes(hero.id):
        ruling.object(
            "turn", f"{hero.name} is not in the encounter.", f"Add them with `rosebook encounter join {name}`."
        )
        return
    now = encounter.order[encounter.turn]
    if hero.id not in now.members or hero.id in encounter.surprised:
        why = (
            "is surprised this round"
            if hero.id in encounter.surprised
            else f"must wait: it is {ruling.state.seat_name(now)}'s turn"
        )
        ruling.object("turn", f"{hero.name} {why}.", f"`rosebook next {name}` moves on to their turn; {_LOOSE}")
        return
    done = [*done_this_turn(ruling, hero), cost]
    majors, minors, extra = done.count("major"), done.count("minor"), world.bonus(hero.id, "major")
    if "Prepare" in done:
        ruling.object("budget", f"{hero.name}'s turn ended with preparing an action.", "Type `rosebook next`.")
    elif majors > 1 + extra or majors + minors > 2 + extra + world.bonus(hero.id, "minor"):
        taken = listed(each for each in done if each[0].isupper())
        surge = f"`rosebook conviction spend {name} surge` buys one more; " * (hero.kind == "pc")
        message = f"{hero.name} has no {cost} action left this turn, after {taken}."
        ruling.object("budget", message, f"Type `rosebook next`. {surge}{_LOOSE}")


def done_this_turn(ruling: Rose, hero: Hero) -> list[str]:
    """The names and costs of a character's actions so far, with those of the entry being decided."""
    encounter = ruling.state.world.encounter
    done = [what for who, what in encounter.this_turn if who == hero.id] if encounter else []
    return done + [what for x in ruling.events if type(x) is e.Acted for what in (x.cost, x.action)]
