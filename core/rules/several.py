"""One command for several characters. The game's ordinary rules resolve and decide it once for each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec.json import encode
from msgspec.structs import asdict, fields

from ...events.base import Command, OwnRoll, followed, is_plural
from ...events.common.causes import NobodyConcerned
from ...events.entry import Rolled
from ...projections.state import AnyState
from ..errors import Hint, Refusal
from ..prose import listed, quoted
from . import people
from .game import Game
from .names import plain_text, shortlist
from .ruling import AnyRuling, Decider, Ruling

C = TypeVar("C", bound=Command)
Dice = Mapping[str, Rolled]

# The roles that are rolled once for all, by their first word. Every other is each member's own.
SHARED = ("damage", "healing", "vs", "reroll")
_ROLL = ("dice", "total", "drama", "doubles")


def own_role(role: str, who: str) -> str:
    """The name under which one member's dice are stored: `check @2, flawless`."""
    stem, comma, rest = role.partition(",")
    return role if role.startswith(SHARED) else f"{stem} {who}{comma}{rest}"


def dice_of(dice: Dice, who: str) -> dict[str, Rolled]:
    """The dice that one member is decided with, under the roles that they would have alone."""
    theirs = {}
    for role, rolled in dice.items():
        stem, comma, rest = role.partition(",")
        if role.startswith(SHARED):
            theirs[role] = rolled
        elif stem.endswith(f" {who}"):
            theirs[stem.removesuffix(f" {who}") + comma + rest] = rolled
    return theirs


def alone(command: C, who: str) -> C:
    """The command as it would be for one member, with what was typed for them."""
    if not (rolls := getattr(command, "each", ())):
        return people.with_fields(command, who=who)
    own = next((roll for roll in rolls if roll.who == who), OwnRoll(who))
    given = {name: value for name, value in asdict(own).items() if name in _ROLL and _is_given(value)}
    if unknown := [name for name in given if name not in command.__struct_fields__]:
        raise Refusal(f"That roll takes no {listed(unknown, 'or')}.", Hint("Give its faces with --dice.", field="dice"))
    if own.dice or own.total is not None:
        given = _unrolled(type(command)) | given
    mod = getattr(command, "mod", 0) + (own.mod or 0)
    return people.with_fields(command, who=who, each=(), mod=mod, **given)


def _is_given(value: object) -> bool:
    return value is not None and value is not False and value != ()


@cache
def _unrolled(kind: type[Command]) -> dict[str, Any]:
    return {field.name: field.default for field in fields(kind) if field.name in _ROLL}


def check_rolls(state: AnyState, command: Command, members: Sequence[str], dice: Dice) -> None:
    """Refuse a roll given twice, or for an outsider. One whom a correction took out has dice, and is none."""
    seen = set()
    for roll in getattr(command, "each", ()):
        name = state.name_of(roll.who) or "Someone"
        if roll.who in seen:
            raise Refusal(f"{name}'s roll is given twice.", Hint("Give it once.", field="dice"))
        if roll.who not in members and all(role.startswith(SHARED) for role in dice_of(dice, roll.who)):
            hint = Hint("Leave their dice out, or name them among those who do.", field=f"dice:{name}")
            raise Refusal(f"{name} does not make that roll.", hint)
        seen.add(roll.who)


def resolve(state: AnyState, command: C, members: Sequence[str], resolve_one: Callable[[C], C]) -> C:
    """The command as it will be stored. A skill or a bonus that only some members have is spelled as theirs is."""
    if "name" in getattr(command, "keys", ()):
        raise Refusal("Several characters cannot share a name.", Hint("Rename one at a time.", field="who"))
    command = _with_owned_roll(state, command, members)
    readings: dict[str, C] = {}
    refusals = []
    for who in members:
        try:
            reading = people.with_fields(resolve_one(people.with_fields(command, who=who)), who=people.actor(command))
            readings.setdefault(plain_text(encode(reading).decode()), reading)
        except Refusal as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    if any(map(followed, readings.values())):
        raise Refusal("A reroll is for one character.", Hint("Name one of them.", field="who"))
    if len(readings) > 1:
        raise Refusal("That does not mean the same for each of them.", "Type more of the word that is shortened.")
    return readings.popitem()[1]


def _with_owned_roll(state: AnyState, command: C, members: Sequence[str]) -> C:
    """The command without faces that belong to nobody in particular."""
    unrolled = _unrolled(type(command))
    given = {name: getattr(command, name) for name in unrolled if _is_given(getattr(command, name))}
    if not (given and hasattr(command, "each")):
        return command
    if len(members) > 1 or command.each:
        hint = _by_name(state.name_of(members[0]) or "")
        raise Refusal("Each of them rolls, so it is not clear whose roll that is.", hint)
    return people.with_fields(command, each=(OwnRoll(members[0], **given),), **unrolled)


def decide(ruling: AnyRuling, command: Command, decide_one: Decider) -> None:
    """Decide for each member, all on the state before the entry."""
    who, state, others = people.actor(command), ruling.state, people.others(command)
    insisted = {*people.parts(who), *(roll.who for roll in getattr(command, "each", ()))}
    members = [id for id in people.members(state, who, ruling.results) if id in insisted or id not in others]
    check_rolls(state, command, members, ruling.dice)
    ruling.reads += members
    if not members:
        ruling.emit(NobodyConcerned())
    outsiders = {people.actor(follow_up) for _, follow_up in ruling.follow_ups}.difference(members)
    decided, refusals = _Members(ruling, members), {}
    for id in members:
        own = decided.begin(id, [each for each in ruling.follow_ups if people.actor(each[1]) in (id, *outsiders)])
        try:
            decide_one(own, alone(command, id))
        except Refusal as refusal:
            refusals[id] = _for_member(refusal, command, state.name_of(id) or "")
            if not own.objections:
                raise refusals[id] from None
        decided.end(id)
    unable = _unable(decided.rulings, insisted)
    if standing := [refusal for id, refusal in refusals.items() if id not in unable]:
        raise standing[0]
    decided.merge(unable)


def _for_member(refusal: Refusal, command: Command, name: str) -> Refusal:
    """A refusal whose remedy gives faces by name."""
    return Refusal(refusal.message, _by_name(name)) if hasattr(command, "each") and refusal.field == "dice" else refusal


def _by_name(name: str) -> Hint:
    return Hint(f"Give it by name: --dice {quoted(name)}=FACES.", field=f"dice:{name}")


def _unable(rulings: Mapping[str, AnyRuling], insisted: set[str]) -> dict[str, str]:
    """Those whom a word takes in but the rules object to, with the reason. They are left out, if anyone remains.

    An objection that is made to all is one to the line itself.
    """
    objections = {id: [each for each in own.objections if not each.entry] for id, own in rulings.items()}
    kinds = [{each.kind for each in theirs} for theirs in objections.values()]
    to_all = set.intersection(*kinds) if kinds else set()
    unable = {
        id: reasons[0]
        for id, theirs in objections.items()
        if id not in insisted and (reasons := [each.message for each in theirs if each.kind not in to_all])
    }
    return unable if len(unable) < len(rulings) else {}


class _Members:
    """A ruling for each member, and their merging into the entry's own."""

    def __init__(self, whole: AnyRuling, members: Sequence[str]) -> None:
        self.whole, self.rulings = whole, dict[str, AnyRuling]()
        self._own: dict[str, dict[str, Rolled]] = {id: {} for id in members}
        for role, rolled in whole.dice.items():
            self._own.get(role.partition(",")[0].rpartition(" ")[2], {})[role] = rolled
        self._shared = {role: rolled for role, rolled in whole.dice.items() if role.startswith(SHARED)}
        self._so_far: list[Any] = []

    def begin(self, id: str, follow_ups: Sequence[tuple[int, Command]]) -> AnyRuling:
        whole, dice = self.whole, dice_of(self._own[id], id) | self._shared
        own = self.rulings[id] = Ruling(
            whole.state, whole.entry, whole.die, dice, follow_ups, whole.secret, whole.results, whole.reports
        )
        own.alongside, own.among_several = self._so_far, True
        return own

    def end(self, id: str) -> None:
        own = self.rulings[id]
        self._shared |= {role: rolled for role, rolled in own.dice.items() if role.startswith(SHARED)}
        if not own.objections:
            self._so_far += own.events

    def merge(self, unable: Mapping[str, str]) -> None:
        whole, name = self.whole, self.whole.state.name_of
        able = {id: own for id, own in self.rulings.items() if id not in unable}
        # An opponent rolls once, and is shown against someone who beats them, or else against the last.
        rival = next((id for id, own in reversed(able.items()) if own.result.get("winner") == name(id)), None)
        rival = rival or next(reversed(able), None)
        whole.guessed |= whole.die is None and not self._shared.keys() <= whole.dice.keys()
        whole.dice |= self._shared
        for own in self.rulings.values():
            whole.reads += own.reads
        for id, own in able.items():
            if id != rival:
                own.checks = [each for each in own.checks if each.kind not in ("test", "opposition") or each.who == id]
                own.events = [each for each in own.events if getattr(each, "who", id) == id]
            whole.dice |= {own_role(role, id): rolled for role, rolled in own.dice.items() if role not in self._shared}
            whole.checks += own.checks
            whole.events += own.events
            whole.uses += own.uses
            whole.spellings += own.spellings
            whole.objections += own.objections
            whole.guessed |= own.guessed
        if whole.reports:
            whole.result["each"] = {name(id): own.result for id, own in able.items()}
        if unable:
            whole.result["left_out"] = {name(id): reason for id, reason in unable.items()}


def hints(game: Game, state: AnyState, command: Command, names: Collection[str]) -> list[str]:
    """The game's hints for each of the members with these names."""
    members = state.characters.in_order(
        id for name in names for id, theirs, _ in shortlist(state, name) if theirs == name
    )
    return [hint for each in members for hint in game.hints(state, alone(command, each.id))]


def dice_after_amendment(dice: Dice, old: Command, new: Command) -> dict[str, Rolled]:
    """The dice that a character keeps when an amendment makes them one of several, or leaves them alone."""
    was, now = people.actor(old), people.actor(new)
    if not (was and now and old.several and new.several) or is_plural(was) == is_plural(now):
        return {}
    if is_plural(was):
        return dice_of(dice, now)
    return {own_role(role, was): rolled for role, rolled in dice.items() if "@" not in role}
