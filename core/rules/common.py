"""The rules that every game shares: characters, sessions, scenes, notes, free rolls and house rules."""

from typing import Any

from msgspec.structs import replace

from ...events import common as c
from ...events.base import MOST_CHARACTERS, Command, Value
from ...projections.fold import absolute
from ...projections.state import AnyState
from .. import clock
from ..errors import Clash, Refusal
from ..prose import quoted
from . import names, sheet_keys
from .game import Game, HouseRule, Rules
from .ruling import AnyRuling

HOUSE_RULES = {"dice": HouseRule("auto", "`table`: Rosebook rolls nothing for a player character", ("auto", "table"))}

RULES = Rules()


def resolve(game: Game, state: AnyState, command: Command, secret: bool = False) -> Command:
    """The command as it will be stored. Its characters are ids already, or words for several, which it keeps."""
    if secret and (action := game.follows_in_secret(state, command)):
        follows: dict[str, Any] = {"follows": action}
        command = replace(command, **follows)
    if not names.plurals(command):
        return _resolve(game, state, command)
    members = names.expanded(state, command)
    resolved = _resolve(game, state, members)
    kept = [name for name in names.people_of(type(command)) if getattr(resolved, name, None) == getattr(members, name)]
    return replace(resolved, **{name: getattr(command, name) for name in kept})


def _resolve(game: Game, state: AnyState, command: Command) -> Command:
    match command:
        case c.Add():
            return _resolve_adds(game, state, [command])[0]
        case c.AddMany():
            return c.AddMany(tuple(_resolve_adds(game, state, list(command.sheets))))
        case c.Set():
            return replace(command, keys=sheet_keys.read(command.keys.items(), game.keys, game.aliases))
        case c.SetRule():
            name = names.match(command.name, game.house_rules, "house rule")
            rule, typed = game.house_rules[name], str(command.value)
            key = (
                sheet_keys.choice("choice", *rule.choices) if rule.choices else sheet_keys.number(rule.least, rule.most)
            )
            value: Any = key.read(typed)
            return c.SetRule(name, value)
    resolver = (game.rules_for(type(command)) or RULES).resolvers.get(type(command))
    return resolver(state, command) if resolver else command


def decide(game: Game, ruling: AnyRuling, command: Command) -> None:
    if words := names.plurals(command):
        ruling.reads += words
        command = names.expanded(ruling.state, command)
        ruling.reads += names.named(command)
    if rules := game.rules_for(type(command)):
        rules.deciders[type(command)](ruling, command)
    elif isinstance(command, c.Add | c.AddMany):
        _add(game, ruling, command.sheets if isinstance(command, c.AddMany) else (command,))
    elif isinstance(command, c.Set):
        _set(game, ruling, command)
    else:
        RULES.deciders[type(command)](ruling, command)


def _resolve_adds(game: Game, state: AnyState, sheets: list[c.Add]) -> list[c.Add]:
    if sum(sheet.count or 1 for sheet in sheets) > MOST_CHARACTERS:
        raise Refusal(f"One entry adds at most {MOST_CHARACTERS:,} characters.", "Add them in several.")
    taken = [person.name for person in state.characters.values()]
    for index, sheet in enumerate(sheets):
        values = sheet_keys.read(sheet.keys.items(), game.keys, game.aliases)
        if relative := next((key for key in values if key.endswith(("+", "-"))), None):
            raise Refusal(f"A new character has no {relative[:-1]} to change.", f"Use {relative[:-1]}=VALUE.")
        name = names.new_name(str(values.pop("name", sheet.name)))
        first = sheet.first or _next_number(name, taken) if sheet.count else None
        sheets[index] = c.Add(name, values, sheet.count, first)
        taken += names_of(sheets[index])
    return sheets


def _next_number(group: str, taken: list[str]) -> int:
    """A second band of Bandits goes on counting where the first stopped."""
    stem = names.plain(group) + " "
    ends = [name[len(stem) :] for name in map(names.plain, taken) if name.startswith(stem)]
    return max((int(end) for end in ends if end.isdecimal() and len(end) < 9), default=0) + 1


def names_of(sheet: c.Add) -> list[str]:
    if not sheet.count:
        return [sheet.name]
    return [f"{sheet.name} {(sheet.first or 1) + index}" for index in range(sheet.count)]


def _add(game: Game, ruling: AnyRuling, sheets: tuple[c.Add, ...]) -> None:
    taken = {names.plain(person.name) for person in ruling.everyone()}
    added = ruling.result["added"] = []
    for sheet in sheets:
        values: dict[str, Value] = {"kind": "npc", **sheet.keys} if sheet.count else sheet.keys
        game.check_sheet(ruling, None, values)
        places = iter(sheet.places)
        for name in names_of(sheet):
            _claim(name, taken)
            added.append(name)
            place = next(places, len(added))
            id = f"@{ruling.entry}.{place}" if place > 1 else f"@{ruling.entry}"
            ruling.emit(c.CharacterAdded(id, name, values, sheet.name if sheet.count else ""))


def _claim(name: str, taken: set[str]) -> None:
    if names.plain(name) in taken:
        raise Clash(
            f"There would be two characters called {name}.",
            f"Choose another name, or change that sheet with `rosebook set {quoted(name)} KEY=VALUE`.",
        )
    taken.add(names.plain(name))


def _set(game: Game, ruling: AnyRuling, command: c.Set) -> None:
    character = ruling.who(command.who)
    if not command.keys:
        raise Refusal("There is nothing to set.", "Give one or more KEY=VALUE.")
    if "name" in command.keys:
        others = {names.plain(other.name) for other in ruling.everyone() if other is not character}
        _claim(str(command.keys["name"]), others)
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


@RULES.resolves(c.StartSession)
def date_session(state: AnyState, command: c.StartSession) -> c.StartSession:
    if not command.date:
        return replace(command, date=clock.today().isoformat())
    from .dates import read_date

    return replace(command, date=read_date(command.date).isoformat())


@RULES.decides(c.StartSession)
def start_session(ruling: AnyRuling, command: c.StartSession) -> None:
    ruling.everyone()
    if ruling.state.in_session:
        message = f"Session {ruling.state.session} is still going."
        ruling.object("session", message, "End it first with `rosebook session end`.")
    ruling.emit(c.SessionStarted(command.date, command.title))
    ruling.result["session"] = ruling.state.session + 1


@RULES.decides(c.EndSession)
def end_session(ruling: AnyRuling, command: c.EndSession) -> None:
    ruling.everyone()
    if not ruling.state.in_session:
        ruling.object("session", "No session is going.", "Start one with `rosebook session start`.")
    ruling.emit(c.SessionEnded())
    ruling.result["session"] = ruling.state.session


@RULES.decides(c.Scene)
def _scene(ruling: AnyRuling, command: c.Scene) -> None:
    if not command.title.strip():
        raise Refusal("The scene has no title.", 'Type it like `rosebook scene "The ford"`.')
    ruling.emit(c.SceneStarted(command.title))


@RULES.decides(c.Note)
def _note(ruling: AnyRuling, command: c.Note) -> None:
    if not command.text.strip():
        raise Refusal("The note is empty.", 'Type it like `rosebook note "The bridge gives way"`.')


@RULES.decides(c.Roll)
def _roll(ruling: AnyRuling, command: c.Roll) -> None:
    by = ruling.who(command.who) if command.who else None
    throw = ruling.throw("roll", command.expression, command.dice, by)
    ruling.checks.append(throw.check("roll", command.who, command.expression, throw.total))
    ruling.result.update(total=throw.total, dice=throw.faces, dropped=throw.dropped)


@RULES.decides(c.SetRule)
def _set_rule(ruling: AnyRuling, command: c.SetRule) -> None:
    ruling.emit(c.RuleChanged(command.name, command.value))
    ruling.result.update(name=command.name, value=command.value)
