"""The rules for adding characters and changing their sheets."""

from typing import cast

from msgspec.structs import replace

from ....events import common as c
from ....events.base import MOST_CHARACTERS, Value, is_plural
from ....projections.common.characters import absolute
from ....projections.item_names import item_key
from ....projections.records import BESTIARY
from ....projections.state import AnyState
from ....projections.subjects import NOTED
from ...errors import Clash, Hint, Refusal
from ...prose import quoted
from .. import names, sheet_keys
from ..game import Game, Rules
from ..ruling import AnyRuling
from . import items, subjects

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
        sheet = c.Add(
            name,
            _with_model(state, name, values),
            sheet.count,
            first,
            (),
            _spelled(state, sheet.items),
            sheet.extras,
            sheet.new,
        )
        sheets[index] = _as_subject(state, sheet)
        added += names_of(sheets[index])
    return sheets


def _with_model(state: AnyState, name: str, keys: dict[str, Value]) -> dict[str, Value]:
    """The keys, with `like` spelled out. An NPC who bears the whole name of a defined one is a copy."""
    bestiary, rest = state.records.bestiary, {key: value for key, value in keys.items() if key != "like"}
    own = (
        bestiary.get(names.identity(name))
        if keys.get("kind", "pc" if keys.get("player") else "npc") in ("npc", "major")
        else None
    )
    if (like := str(keys.get("like", own.name if own else ""))).lower() in ("", "none"):
        return rest | {"like": ""} if own else rest
    defined = [each.name for each in bestiary.values()]
    return {"like": names.match(like, defined, "defined NPC", "`rosebook define npc` lists them."), **rest}


def _as_subject(state: AnyState, sheet: c.Add) -> c.Add:
    """The sheet, with any subject that it takes over. Its name is checked here, since a merge may bring a namesake."""
    if "same_as" in sheet.keys:
        raise Refusal("same_as joins two subjects that are in the story.", "Add this one first, and then `set` it.")
    if sheetless := sheet.keys.get("kind") in c.SHEETLESS:
        subjects.check_keys(sheet.name, sheet.keys)
        if sheet.count:
            raise Refusal(f"A {sheet.keys['kind']} is added on its own.", "Leave the count out, or make it an NPC.")
    if not state.records.subjects.named and not sheetless:
        return sheet
    for name in names_of(sheet):
        subjects.check_name(state, name, sheet=not sheetless)
    alone = not (sheet.count or sheet.new or sheetless or sheet.keys.get("like"))
    return replace(sheet, takes=subjects.taken_over(state, sheet.name)) if alone else sheet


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


@RULES.spells_out(c.Add, c.AddMany, when=lambda typed: any(sheet.count for sheet in sheets_of(typed)))
def _numbered(state: AnyState, command: c.Add | c.AddMany) -> c.AddMany | None:
    """Resolving has given each group its numbers, which may count secret members. Copies are meant to disclose."""
    if any(sheet.keys.get("like") for sheet in sheets_of(command)):
        return None
    return c.AddMany(tuple(c.Add(sheet.name, count=sheet.count, first=sheet.first) for sheet in sheets_of(command)))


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
    for typed in sheets_of(command):
        sheet, places = _whole_sheet(ruling, typed), iter(typed.places)
        values, sheetless = dict(sheet.keys), sheet.keys.get("kind") in c.SHEETLESS
        disguises = cast(tuple[str, ...], values.pop("aliases", ()) if ruling.secret else ())
        if not sheetless:
            game.check_sheet(ruling, None, values)
        for name in names_of(sheet):
            if (identity := names.identity(name)) in taken or (not sheetless and names.namesakes(ruling.state, name)):
                raise _clash(name)
            taken.add(identity)
            added.append(name)
            place = next(places, len(added))
            id = f"@{ruling.entry}.{place}" if place > 1 else f"@{ruling.entry}"
            if sheet.new:
                ruling.emit(c.KeptApart(name))
            group = sheet.name if sheet.count else ""
            ruling.emit(c.SubjectAdded(id, name, values) if sheetless else c.CharacterAdded(id, name, values, group))
            _furnish(game, ruling, id, sheet, disguises)


def _whole_sheet(ruling: AnyRuling, sheet: c.Add) -> c.Add:
    """A sheet with all that it has from the NPC that it copies, and from being one of a group."""
    keys = {key: value for key, value in sheet.keys.items() if key != "like"}
    if not (like := str(sheet.keys.get("like", ""))):
        return replace(sheet, keys={"kind": "npc", **keys} if sheet.count else keys)
    ruling.reads.append(key := BESTIARY + names.identity(like).encode().hex())
    if not isinstance(model := ruling.state.records.read(key), c.NpcDefined):
        raise Refusal(
            f"No NPC called {like} is defined.",
            Hint("Define it with {}.", f"define npc {quoted(like)}", blank="KEY=VALUE"),
        )
    inherited = {key: value for key, value in model.keys.items() if key.removeprefix("max_") not in keys}
    return replace(
        sheet,
        keys={"kind": "npc", **inherited, **keys},
        items=model.items | sheet.items,
        extras=sheet.extras or model.extras,
    )


def _furnish(game: Game, ruling: AnyRuling, id: str, sheet: c.Add, disguises: tuple[str, ...]) -> None:
    """Give a new subject all that is no key of a sheet."""
    state = ruling.state
    if disguises:
        ruling.emit(c.Disguised(id, disguises))
    if sheet.takes:
        former = state.records.subjects[sheet.takes].name
        ruling.emit(*([c.SubjectsJoined(sheet.takes, id, sheet.name, former)] if former else ()))
    elif ruling.reports and not (sheet.count or sheet.new) and (alike := subjects.alike(state, sheet.name)):
        ruling.result.setdefault("alike", {})[sheet.name] = [
            each for each in alike if names.identity(each) != names.identity(sheet.name)
        ]
    ruling.emit(*(c.ItemGained(id, item, count) for item, count in sheet.items.items()))
    if sheet.extras:
        game.importer().furnish(ruling, id, sheet.extras)


def _clash(name: str) -> Clash:
    return Clash(
        f"There would be two characters called {name}.",
        f"Choose another name, or change that sheet with `rosebook set {quoted(name)} KEY=VALUE`.",
    )


@RULES.resolves(c.Set, with_game=True)
def _resolve_set(game: Game, state: AnyState, command: c.Set) -> c.Set:
    keys = _read(game, state, command.keys)
    if "like" in keys:
        raise Refusal("Only a new character is a copy.", "Type it like `rosebook add Fang like=Hound`.")
    if "same_as" in keys and len(keys) > 1:
        raise Refusal("same_as goes on its own.", "Set the other keys in another line.")
    if "name" in keys and not is_plural(command.who):
        subjects.check_name(state, str(keys["name"]), command.who, sheet=command.who in state.characters)
    return replace(command, keys=keys)


@RULES.decides(c.Set, with_game=True)
def _set(game: Game, ruling: AnyRuling, command: c.Set) -> None:
    if not command.keys:
        raise Refusal("There is nothing to set.", "Give one or more KEY=VALUE.")
    if "same_as" in command.keys:
        return subjects.join(ruling, ruling.subject(command.who), str(command.keys["same_as"]))
    if ruling.state.records.holds(command.who):
        subjects.check_keys(ruling.state.name_of(command.who) or "", command.keys, command.who.startswith(NOTED))
        return ruling.emit(c.SheetSet(command.who, command.keys))
    character = ruling.who(command.who)
    if command.keys.get("kind") in c.SHEETLESS:
        raise Refusal(
            f"{character.name} has a sheet, which a {command.keys['kind']} has not.", "Amend the entry that adds them."
        )
    if "name" in command.keys:
        ruling.reads_all()
        if set(names.namesakes(ruling.state, name := str(command.keys["name"]))) - {character.id}:
            raise _clash(name)
    for key, value in command.keys.items():
        if key.endswith("-") and isinstance(value, tuple) and key != "aliases-":
            has = set(map(ruling.state.identity, ruling.state.value(character, key[:-1]) or ()))
            for item in (item for item in value if ruling.state.identity(item) not in has):
                ruling.object("absent", f"{item} is not among {character.name}'s {key[:-1]}.", "See `sheet`.")
    values = absolute(ruling.state, character, command.keys)
    sheet_keys.read([(key, value) for key, value in values.items() if key not in command.keys], game.keys, {})
    game.check_sheet(ruling, character, values)
    return ruling.emit(c.SheetSet(command.who, command.keys))


@RULES.decides(c.Adjust)
def _adjust(ruling: AnyRuling, command: c.Adjust) -> None:
    character = ruling.who(command.who)
    tracks = ruling.state.tracks(character)
    for track, amount in command.amounts.items():
        if not isinstance(tracks.get(ruling.state.track(character, track)), int):
            raise Refusal(f"{track} is not a number on that sheet.", "Use `rosebook set` for it.")
        ruling.emit(c.TrackAdjusted(command.who, track, amount))
