"""The rules for adding characters and changing their sheets."""

from msgspec.structs import replace

from ....events import common as c
from ....events.base import MOST_CHARACTERS, Value
from ....projections.common.characters import absolute
from ....projections.item_names import item_key
from ....projections.state import AnyState
from ...errors import Clash, Refusal
from ...prose import quoted
from .. import names, sheet_keys
from ..game import Game, Rules
from ..ruling import AnyRuling
from . import items

RULES = Rules()


@RULES.resolves(c.Add, with_game=True)
def _resolve_add(game: Game, state: AnyState, command: c.Add) -> c.Add:
    return _resolve_adds(game, state, [command])[0]


@RULES.resolves(c.AddMany, with_game=True)
def _resolve_add_many(game: Game, state: AnyState, command: c.AddMany) -> c.AddMany:
    return c.AddMany(tuple(_resolve_adds(game, state, list(command.sheets))))


def _resolve_adds(game: Game, state: AnyState, sheets: list[c.Add]) -> list[c.Add]:
    if sum(sheet.count or 1 for sheet in sheets) > MOST_CHARACTERS:
        raise Refusal(f"One entry adds at most {MOST_CHARACTERS:,} characters.", "Add them in several.")
    added: list[str] = []
    for index, sheet in enumerate(sheets):
        values = _read(game, state, sheet.keys)
        if relative := next((key for key in values if key.endswith(("+", "-"))), None):
            raise Refusal(f"A new character has no {relative[:-1]} to change.", f"Use {relative[:-1]}=VALUE.")
        name = names.new_name(str(values.pop("name", sheet.name)))
        first = sheet.first or _next_number(state, name, added) if sheet.count else None
        sheets[index] = c.Add(name, values, sheet.count, first, items=_spelled(state, sheet.items), extras=sheet.extras)
        added += names_of(sheets[index])
    return sheets


def _read(game: Game, state: AnyState, keys: dict[str, Value]) -> dict[str, Value]:
    return sheet_keys.identified(state, sheet_keys.read(keys.items(), game.keys, game.aliases), game.keys)


def _spelled(state: AnyState, typed: dict[str, int]) -> dict[str, int]:
    """Items under the spellings that the campaign has for them already."""
    spellings: dict[str, str] = {}
    counts: dict[str, int] = {}
    for item, count in typed.items():
        name = spellings.setdefault(item_key(item), items.named(state, item))
        counts[name] = counts.get(name, 0) + count
    return counts


@RULES.spells_out(c.Add, c.AddMany)
def _numbered(state: AnyState, command: c.Add | c.AddMany) -> c.Add | c.AddMany:
    """Resolving has given each group its numbers, which may count secret members."""
    return command


def _next_number(state: AnyState, group: str, added: list[str]) -> int:
    """A second band of Bandits goes on counting where the first stopped."""
    stem, taken = names.plain(group) + " ", [*(name for _, name, _ in names.shortlist(state, group)), *added]
    ends = [name[len(stem) :] for name in map(names.plain, taken) if name.startswith(stem)]
    return max((int(end) for end in ends if end.isdecimal() and len(end) < 9), default=0) + 1


def names_of(sheet: c.Add) -> list[str]:
    if not sheet.count:
        return [sheet.name]
    return [f"{sheet.name} {(sheet.first or 1) + index}" for index in range(sheet.count)]


def sheets_of(command: c.Add | c.AddMany) -> tuple[c.Add, ...]:
    return command.sheets if isinstance(command, c.AddMany) else (command,)


@RULES.decides(c.Add, c.AddMany, with_game=True)
def _add(game: Game, ruling: AnyRuling, command: c.Add | c.AddMany) -> None:
    ruling.reads_all()
    taken: set[str] = set()
    added = ruling.result["added"] = []
    for sheet in sheets_of(command):
        values: dict[str, Value] = {"kind": "npc", **sheet.keys} if sheet.count else sheet.keys
        game.check_sheet(ruling, None, values)
        places = iter(sheet.places)
        for name in names_of(sheet):
            if (identity := names.identity(name)) in taken or names.namesakes(ruling.state, name):
                raise _clash(name)
            taken.add(identity)
            added.append(name)
            place = next(places, len(added))
            id = f"@{ruling.entry}.{place}" if place > 1 else f"@{ruling.entry}"
            ruling.emit(c.CharacterAdded(id, name, values, sheet.name if sheet.count else ""))
            for item, count in sheet.items.items():
                ruling.emit(c.ItemGained(id, item, count))
            if sheet.extras:
                game.importer().furnish(ruling, id, sheet.extras)


def _clash(name: str) -> Clash:
    return Clash(
        f"There would be two characters called {name}.",
        f"Choose another name, or change that sheet with `rosebook set {quoted(name)} KEY=VALUE`.",
    )


@RULES.resolves(c.Set, with_game=True)
def _resolve_set(game: Game, state: AnyState, command: c.Set) -> c.Set:
    return replace(command, keys=_read(game, state, command.keys))


@RULES.decides(c.Set, with_game=True)
def _set(game: Game, ruling: AnyRuling, command: c.Set) -> None:
    character = ruling.who(command.who)
    if not command.keys:
        raise Refusal("There is nothing to set.", "Give one or more KEY=VALUE.")
    if "name" in command.keys:
        ruling.reads_all()
        if set(names.namesakes(ruling.state, name := str(command.keys["name"]))) - {character.id}:
            raise _clash(name)
    for key, value in command.keys.items():
        if key.endswith("-") and isinstance(value, tuple):
            has = set(map(ruling.state.identity, ruling.state.value(character, key[:-1]) or ()))
            for item in (item for item in value if ruling.state.identity(item) not in has):
                ruling.object("absent", f"{item} is not among {character.name}'s {key[:-1]}.", "See `sheet`.")
    values = absolute(ruling.state, character, command.keys)
    sheet_keys.read([(key, value) for key, value in values.items() if key not in command.keys], game.keys, {})
    game.check_sheet(ruling, character, values)
    ruling.emit(c.SheetSet(command.who, command.keys))


@RULES.decides(c.Adjust)
def _adjust(ruling: AnyRuling, command: c.Adjust) -> None:
    character = ruling.who(command.who)
    tracks = ruling.state.tracks(character)
    for track, amount in command.amounts.items():
        if not isinstance(tracks.get(ruling.state.track(character, track)), int):
            raise Refusal(f"{track} is not a number on that sheet.", "Use `rosebook set` for it.")
        ruling.emit(c.TrackAdjusted(command.who, track, amount))
