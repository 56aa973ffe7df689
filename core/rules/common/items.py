"""The rules for items and money."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from msgspec.structs import replace

from ....events import common as c
from ....events.base import AND, MOST, PARTY, is_plural
from ....projections.item_names import is_plural_item, item_key, item_words
from ....projections.records import ITEMS
from ....projections.state import AnyState
from ...errors import Hint, Refusal
from ...prose import listed, quoted
from .. import dice_notation, names, people, subjects
from ..game import Game, Rules
from ..ruling import AnyRuling

RULES = Rules()
C = TypeVar("C", c.Give, c.Spend)

PURSE = (PARTY, "party", "the party")
_WHO_HAS_WHAT = "`rosebook items` lists who has what."


def holder(state: AnyState, typed: str) -> str:
    """The id of the subject meant, or PARTY for the shared purse. A character with such a name wins."""
    plain = names.plain(typed)
    if plain in PURSE and not names.is_name(state, typed):
        return PARTY
    return subjects.subject(state, typed)


def _holders(state: AnyState, typed: str) -> str:
    """As `holder`, or else a list or a group. `all` is the list of the living player characters."""
    if names.plain(typed) in PURSE:
        return holder(state, typed)
    who = people.characters(subjects.among(state, typed), typed)
    if any(map(people.by_result, people.parts(who))):
        raise Refusal("Items do not go by who failed or passed.", Hint("Name them, like Aria,Kel.", field="holder"))
    return AND.join(people.members(state, who)) if who == PARTY else who


def _each(state: AnyState, who: str) -> list[str]:
    """The holders that a list or a group stands for."""
    if who == PARTY or not is_plural(who):
        return [who]
    found = ([part] if part == PARTY else people.members(state, part) for part in people.parts(who))
    return list(dict.fromkeys(id for ids in found for id in ids))


def matching(typed: str, items: Iterable[str], known: Container[str] = ()) -> list[str]:
    """The items that were perhaps meant: the one of that name, or else those that have each of its words.
    The name of an item that is `known`, by its key, means that one alone.
    """
    by_key, key = {item_key(item): item for item in items}, item_key(typed)
    if key in by_key or key in known or names.is_keyword(typed):
        return [by_key[key]] if key in by_key else []
    wanted = set(item_words(names.plain(typed).removeprefix("the ")))
    return [item for item in by_key.values() if wanted.issubset(item_words(names.plain(item)))]


def _held(state: AnyState, holders: Sequence[str], typed: str) -> str | None:
    """The item meant, among those that these holders have. A whole name keeps its singular or plural."""
    records = state.records
    found = matching(typed, (item for who in holders for item in records.held_by(who)), records.known_items)
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.", Hint("Type more of the name.", field="item"))
    return _spelled_like(typed, found[0]) if found else None


def _spelled_like(typed: str, known: str) -> str:
    """A known item's name in the number that was typed, with its own capitals."""
    words, theirs = typed.split(), known.split()
    if item_key(typed) != item_key(known) or len(words) != len(theirs):
        return known
    return " ".join(map(_with_capitals, words, theirs))


def _with_capitals(word: str, known: str) -> str:
    pairs = zip_longest(word, known[: len(word)], fillvalue="")
    return "".join(theirs if theirs.lower() == letter.lower() else letter for letter, theirs in pairs)


def named(state: AnyState, typed: str) -> str:
    """The name of an item that is found, with the capitals that the campaign has for it."""
    item = names.new_name(typed, "name for an item")
    if item.lstrip("+-").isdecimal():
        raise Refusal(f"{item} of what?", Hint(f"Name the item after its number, like {item} gold.", field="item"))
    return _spelled_like(item, state.records.known_items.get(item_key(item), item))


def _refuse_sheet_number(game: Game, state: AnyState, who: str, item: str) -> None:
    character = state.characters.get(who) or state.create("", "NAME", {})
    tracks = state.tracks(character)
    for track in (track for track, value in tracks.items() if isinstance(value, int)):
        if names.plain(item) in (names.plain(track), names.plain(game.tracks.get(track, track))):
            command = game.moved_by.get(track) or f"set {quoted(character.name)} {track}+=N"
            hint = Hint(f"Use `rosebook {command}`.", field="item")
            raise Refusal(f"'{item}' is a number on a sheet, not an item.", hint)


def _resolved(game: Game, state: AnyState, command: C, who: str, sources: Sequence[str]) -> C:
    """The command with its items spelled out: as these `sources` have them, or else as new to a holder."""

    def spelled(typed: str) -> str:
        if not any(state.records.count(source, typed) for source in sources):
            _refuse_sheet_number(game, state, who, typed)
        return _held(state, sources, typed) or named(state, typed)

    more = tuple(replace(lot, item=spelled(lot.item)) for lot in command.more)
    return replace(command, item=spelled(command.item), more=more)


def with_lots(command: c.Give, lots: Sequence[c.Lot]) -> c.Give:
    first, *more = lots
    return replace(command, item=first.item, count=first.count, roll=first.roll, more=tuple(more))


def _with_all(state: AnyState, command: c.Give, giver: str | None) -> c.Give:
    if giver is None:
        hint = Hint("Name it after whoever gets it, or take all that someone has with --from.", field="item")
        raise Refusal("No item is named.", hint)
    if not (held := state.records.held_by(giver)):
        raise Refusal(f"{_name(state, giver)} has nothing.", Hint(_WHO_HAS_WHAT, field="giver"))
    return replace(with_lots(command, [c.Lot(*each) for each in held.items()]), taken=True)


def _in_shares(state: AnyState, command: c.Give, giver: str | None, takers: int) -> c.Give:
    """The command with each taker's share as its count. What does not divide stays with the giver."""
    lots = []
    for lot in c.lots_of(command):
        if giver is None or lot.roll:
            raise Refusal("Only what someone has can be split.", Hint("Give it to the party first.", field="item"))
        item = _held(state, [giver], lot.item) or lot.item
        if (count := lot.count or state.records.count(giver, item)) < takers:
            message = (
                f"{count} {item} cannot be split among {takers}." if count else f"{_name(state, giver)} has no {item}."
            )
            raise Refusal(message, Hint(_WHO_HAS_WHAT, field="item"))
        lots.append(c.Lot(item, count // takers))
    return replace(with_lots(command, lots), shares=False)


def _name(state: AnyState, who: str) -> str:
    return "The party" if who == PARTY else state.name_of(who) or ""


@RULES.resolves(c.Give, with_game=True)
def _resolve_give(game: Game, state: AnyState, command: c.Give) -> c.Give:
    who = _holders(state, command.holder)
    giver = None if command.giver is None else holder(state, command.giver)
    first, *others = _each(state, who)
    if not command.item:
        command = _with_all(state, command, giver)
    if command.shares:
        command = _in_shares(state, command, giver, 1 + len(others))
    if giver and others and not all(lot.count or lot.roll for lot in c.lots_of(command)):
        hint = Hint("Put that number before the item.", field="item")
        raise Refusal("It is not clear how many each of them gets.", hint)
    for lot in c.lots_of(command) if giver else ():
        held = state.records.spelling(giver or "", _held(state, [giver or ""], lot.item) or lot.item)
        count = state.records.count(giver or "", held)
        if not (lot.count or lot.roll or is_plural_item(lot.item)) and is_plural_item(held) and count > 1:
            hint = Hint(f"Put 1 or {count} before {lot.item}.", field="item")
            raise Refusal(f"That could be one of the {held}, or all {count}.", hint)
    if giver in (first, *others):
        raise Refusal(
            "The giver and the receiver are the same.", Hint("Name another, or leave --from out.", field="giver")
        )
    return _resolved(game, state, replace(command, holder=who, giver=giver), first, [giver] if giver else [])


@RULES.resolves(c.Spend, with_game=True)
def _resolve_spend(game: Game, state: AnyState, command: c.Spend) -> c.Spend:
    each = _each(state, who := _holders(state, command.holder))
    return _resolved(game, state, replace(command, holder=who), each[0], each)


@RULES.spells_out(c.Give, c.Spend, when=lambda typed: typed.item and not getattr(typed, "taken", False))
def _with_amounts(state: AnyState, command: C) -> C:
    """The command with a count for each item of which all moves."""
    if not (giver := getattr(command, "giver", None)):
        return command
    first, *more = (
        lot if lot.count or lot.roll else replace(lot, count=state.records.count(giver, lot.item) or None)
        for lot in c.lots_of(command)
    )
    return replace(command, count=first.count, more=tuple(more))


def _use(ruling: AnyRuling, who: str) -> str:
    """Tie the entry to a holder, and give their name."""
    if who != PARTY:
        ruling.uses.append(ruling.subject(who))
    return _name(ruling.state, who)


def _has(ruling: AnyRuling, who: str, item: str) -> int:
    """How many a holder has, with what this entry has done so far."""
    moved = (each for each in ruling.events if isinstance(each, c.ItemEvent) and each.who == who)
    alike = [each for each in moved if item_key(each.item) == item_key(item)]
    gained = sum(each.amount if isinstance(each, c.ItemGained) else -each.amount for each in alike)
    return max(0, int(ruling.state.records.count(who, item)) + gained)


def _take(ruling: AnyRuling, who: str, item: str, count: int | None, takers: Sequence[str | None]) -> int:
    """Take so many from a holder for each taker, or all that they have. Returns how many that is."""
    name, has, records = _use(ruling, who), _has(ruling, who, item), ruling.state.records
    ruling.reads.append(ITEMS + who)
    count, item = (has or 1) if count is None else count, records.spelling(who, item)
    if (wanted := count * len(takers)) > has:
        message = f"{name} has only {has} {item}, not {wanted}." if has else f"{name} has no {item}."
        held = [] if has else list(records.held_by(who))
        near = names.candidates(item, held) or names.close(item, held)
        typed = "party" if who == PARTY else quoted(name)
        hint = f"Did you mean {listed(near, 'or')}?" if near else f"`rosebook items {typed}` lists what they have."
        ruling.object("pool", message, Hint(hint, field="item"))
    ruling.emit(*(c.ItemLost(who, item, count, taker) for taker in takers))
    return count


def _concerned(ruling: AnyRuling, holders: str) -> list[str]:
    """The holders, with the entry tied to the members of any group among them."""
    ruling.reads += (part for part in people.parts(holders) if part != PARTY and is_plural(part))
    return _each(ruling.state, holders)


def _counts(ruling: AnyRuling, command: c.Give | c.Spend) -> Iterator[tuple[str, int | None]]:
    """Each item with its count, which is rolled if it is dice. Typed faces go to those from left to right."""
    faces = command.dice
    rolled = [lot for lot in c.lots_of(command) if lot.roll]
    if faces and not rolled:
        raise Refusal("No count there is dice.", Hint("Leave --dice out, or give a count like 2d6.", field="dice"))
    for lot in c.lots_of(command):
        if not lot.roll:
            yield lot.item, lot.count
            continue
        dice = sum(term.count for term in dice_notation.parse(lot.roll, False) if term.sides)
        typed, faces = (faces, ()) if lot is rolled[-1] else (faces[:dice], faces[dice:])
        throw = ruling.amount(f"count {len(ruling.checks) + 1}", lot.roll, typed)
        ruling.checks.append(throw.check("roll", None, lot.item, throw.total))
        if throw.total > MOST:
            raise Refusal(f"{lot.roll} comes to more than {MOST:,}.", Hint("Give a smaller count.", field="item"))
        yield lot.item, max(0, throw.total)


def _report(ruling: AnyRuling, command: c.Give | c.Spend, holders: Sequence[str], item: str, count: int) -> None:
    """Note what became of one item. The first is also the result as a whole."""
    if not ruling.reports:
        return
    item = ruling.state.records.spelling(holders[0], item)
    moved = {"item": item, "count": count}
    each = {_use(ruling, who): moved | {"has": _has(ruling, who, item)} for who in holders}
    several = command.holder != PARTY and is_plural(command.holder)
    result = moved | {"each": each} if several else each.popitem()[1]
    ruling.result.update({} if "item" in ruling.result else result)
    if command.more:
        ruling.result.setdefault("items", []).append(result)


@RULES.decides(c.Give)
def _give(ruling: AnyRuling, command: c.Give) -> None:
    takers, giver, spelling = _concerned(ruling, command.holder), command.giver, ruling.state.records.spelling
    for item, count in _counts(ruling, command):
        count = _take(ruling, giver, item, count, takers) if giver else 1 if count is None else count
        item = spelling(giver, item) if giver else item
        for who in takers:
            _use(ruling, who)
            ruling.emit(c.ItemGained(who, spelling(who, item), count, giver))
        _report(ruling, command, takers, item, count)


@RULES.decides(c.Spend)
def _spend(ruling: AnyRuling, command: c.Spend) -> None:
    holders = _concerned(ruling, command.holder)
    for item, count in _counts(ruling, command):
        count = 1 if count is None else count
        for who in holders:
            _take(ruling, who, item, count, [None])
        _report(ruling, command, holders, item, count)
