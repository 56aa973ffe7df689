"""The rules for items and money."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ....events import common as c
from ....events.base import AND, PARTY, is_plural
from ....projections.records import ITEMS
from ....projections.state import AnyState
from ...errors import Refusal
from ...prose import listed, quoted
from .. import names, people
from ..game import Game, Rules
from ..ruling import AnyRuling

RULES = Rules()

_PURSE = (PARTY, "party", "the party")
# For a number of a sheet, the command that moves it in any game that has the number.
_COMMANDS = {
    "conviction": "conviction", "corruption": "corruption", "fatigue": "fatigue", "xp": "xp",
    "health": "heal` or `rosebook damage", "blood": "heal` or `rosebook damage", "guts": "heal` or `rosebook damage",
}  # fmt: skip


def holder(state: AnyState, typed: str) -> str:
    """The id of the character meant, or PARTY for the shared purse. A character with such a name wins."""
    plain = names.plain(typed)
    if plain in _PURSE and not names.is_name(state, typed):
        return PARTY
    return names.character(state, typed)


def _holders(state: AnyState, typed: str) -> str:
    """As `holder`, or else a list or a group. `all` is the list of the living player characters."""
    if names.plain(typed) in _PURSE:
        return holder(state, typed)
    who = people.characters(state, typed)
    if any(map(people.by_result, people.parts(who))):
        raise Refusal("Items do not go by who failed or passed.", "Name them, like Aria,Kel.")
    return AND.join(people.members(state, who)) if who == PARTY else who


def _each(state: AnyState, who: str) -> list[str]:
    """The holders that a list or a group stands for."""
    if who == PARTY or not is_plural(who):
        return [who]
    found = ([part] if part == PARTY else people.members(state, part) for part in people.parts(who))
    return list(dict.fromkeys(id for ids in found for id in ids))


def _held(state: AnyState, holders: Sequence[str], typed: str) -> str | None:
    """The item meant, among those that these holders have."""
    held = dict.fromkeys(item for who in holders for item in state.records.items.get(who, {}))
    found = [typed] if typed in held else names.candidates(typed, held) or _in_other_number(typed, held)
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", "Type more of the name.")
    return found[0] if found else None


def _in_other_number(typed: str, held: Iterable[str]) -> list[str]:
    """The items whose name is the singular or the plural of this one."""
    plain, singulars = names.plain(typed), names.singulars_of(typed)
    return [item for item in held if names.plain(item) in singulars or plain in names.singulars_of(item)]


def _new_item(game: Game, state: AnyState, who: str, typed: str) -> str:
    """An item's name as typed, or as it is already spelled: by this holder, or else by anyone."""
    item = names.new_name(typed, "name for an item")
    if item.lstrip("+-").isdecimal():
        raise Refusal(f"{item} of what?", f"Name the item after its number, like `{item} gold`.")
    _refuse_sheet_number(game, state, who, item)
    plain, items = names.plain(item), state.records.items
    own = items.get(who, {})
    alike = [name for name in own if names.plain(name) == plain] or _in_other_number(item, own)
    others = (name for held in items.values() for name in held if names.plain(name) == plain)
    return alike[0] if alike else next(others, item)


def _refuse_sheet_number(game: Game, state: AnyState, who: str, item: str) -> None:
    character = state.characters.get(who) or state.create("", "NAME", {})
    tracks = state.tracks(character)
    for track in (track for track, value in tracks.items() if isinstance(value, int)):
        if names.plain(item) in (names.plain(track), names.plain(game.tracks.get(track, track))):
            command = _COMMANDS.get(track) or f"set {quoted(character.name)} {track}+=N"
            raise Refusal(f"'{item}' is a number on a sheet, not an item.", f"Use `rosebook {command}`.")


@RULES.resolves(c.Give, with_game=True)
def _resolve_give(game: Game, state: AnyState, command: c.Give) -> c.Give:
    who = _holders(state, command.holder)
    giver = None if command.giver is None else holder(state, command.giver)
    first, *others = _each(state, who)
    if giver and others and not command.count:
        raise Refusal("It is not clear how many each of them gets.", "Put that number before the item.")
    if giver in (first, *others):
        raise Refusal("The giver and the receiver are the same.", "Name another, or leave --from out.")
    held = _held(state, [giver], command.item) if giver else None
    return replace(command, holder=who, giver=giver, item=held or _new_item(game, state, first, command.item))


@RULES.resolves(c.Spend, with_game=True)
def _resolve_spend(game: Game, state: AnyState, command: c.Spend) -> c.Spend:
    who = _holders(state, command.holder)
    each = _each(state, who)
    if command.item not in state.records.items.get(each[0], {}):
        _refuse_sheet_number(game, state, each[0], command.item)
    item = _held(state, each, command.item) or _new_item(game, state, each[0], command.item)
    return replace(command, holder=who, item=item)


def _use(ruling: AnyRuling, who: str) -> str:
    """Tie the entry to a holder, and give their name."""
    if who == PARTY:
        return "The party"
    ruling.uses.append(who)
    return str(ruling.who(who).name)


def _take(ruling: AnyRuling, who: str, item: str, count: int | None, takers: Sequence[str | None]) -> int:
    """Take so many from a holder for each taker, or all that they have. Returns how many that is."""
    name, has = _use(ruling, who), ruling.state.records.count(who, item)
    ruling.reads.append(ITEMS + who)
    count = count or has or 1
    if (wanted := count * len(takers)) > has:
        message = f"{name} has only {has} {item}, not {wanted}." if has else f"{name} has no {item}."
        typed = "party" if who == PARTY else quoted(name)
        ruling.object("pool", message, f"`rosebook items {typed}` lists what they have.")
    ruling.emit(*(c.ItemLost(who, item, count, taker) for taker in takers))
    return count


def _concerned(ruling: AnyRuling, holders: str) -> list[str]:
    """The holders, with the entry tied to the members of any group among them."""
    ruling.reads += (part for part in people.parts(holders) if part != PARTY and is_plural(part))
    return _each(ruling.state, holders)


def _report(ruling: AnyRuling, command: c.Give | c.Spend, count: int, has: dict[str, int]) -> None:
    """`has` is what each holder is left with, by name."""
    if not ruling.reports:
        return
    each = {name: {"item": command.item, "count": count, "has": left} for name, left in has.items()}
    several = command.holder != PARTY and is_plural(command.holder)
    ruling.result.update({"item": command.item, "count": count, "each": each} if several else each.popitem()[1])


@RULES.decides(c.Give)
def _give(ruling: AnyRuling, command: c.Give) -> None:
    takers, count, has = _concerned(ruling, command.holder), command.count or 1, {}
    if command.giver:
        count = _take(ruling, command.giver, command.item, command.count, takers)
    for who in takers:
        has[_use(ruling, who)] = ruling.state.records.count(who, command.item) + count
        ruling.emit(c.ItemGained(who, command.item, count, command.giver))
    _report(ruling, command, count, has)


@RULES.decides(c.Spend)
def _spend(ruling: AnyRuling, command: c.Spend) -> None:
    has = {}
    for who in _concerned(ruling, command.holder):
        _take(ruling, who, command.item, command.count, [None])
        has[_use(ruling, who)] = max(0, ruling.state.records.count(who, command.item) - command.count)
    _report(ruling, command, command.count, has)
