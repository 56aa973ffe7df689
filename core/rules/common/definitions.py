"""The rules for defining things. Each kind of definition says how its keys are read and stored."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from ....events.base import Value
from ....events.common.definitions import Define, DefineMany
from ....projections.state import AnyState
from ...errors import Refusal
from .. import names, sheet_keys
from ..definition_kinds import DefinitionKind
from ..game import Game, Rules
from ..ruling import AnyRuling
from .days import CALENDAR_KIND
from .preparation import SCENE_KIND, npc_kind

RULES = Rules()


@cache
def kinds(game: Game) -> Mapping[str, DefinitionKind]:
    return {**game.definition_kinds(), "calendar": CALENDAR_KIND, "npc": npc_kind(game), "scene": SCENE_KIND}


def kind_name(game: Game, typed: str) -> str:
    """The kind of definition that was meant."""
    known = kinds(game)
    synonyms = {word: name for name, kind in known.items() for word in (f"{name}s", *kind.synonyms)}
    return synonyms.get(names.plain(typed)) or names.match(typed, known, f"kind of definition in {game.title}")


def read(game: Game, command: Define) -> Define:
    """A definition with its kind spelled out, and its name and keys checked."""
    called = kind_name(game, command.kind)
    kind = kinds(game)[called]
    hint = f"Type it like `rosebook define {called} {kind.example}`."
    if kind.named and not command.name.strip():
        raise Refusal(f"The {called} needs a name.", hint)
    if command.name and not kind.named:
        raise Refusal(f"A campaign has one {called}, which takes no name.", hint)
    if relative := next((key for key in command.keys if key.endswith(("+", "-"))), None):
        raise Refusal("A definition's keys are given whole.", f"Use {relative[:-1]}=VALUE.")
    keys = sheet_keys.read(command.keys.items(), kind.keys, kind.aliases)
    return Define(called, names.new_name(command.name) if kind.named else "", keys, command.items, command.extras)


def with_one_changed(game: Game, command: DefineMany, name: str, keys: dict[str, Value]) -> DefineMany:
    """Several definitions, with these keys changed in the one that is named."""
    places = {each.name or each.kind: index for index, each in enumerate(command.definitions)}
    if not name:
        raise Refusal("That entry has several definitions.", "Say which one changes, before the KEY=VALUE.")
    at = names.pick(name, places, "definition in that entry")
    old = command.definitions[at]
    new = replace(old, keys=old.keys | read(game, replace(old, keys=keys)).keys)
    return DefineMany((*command.definitions[:at], new, *command.definitions[at + 1 :]))


@RULES.resolves(Define, with_game=True)
def _resolve(game: Game, state: AnyState, command: Define) -> Define:
    command = read(game, command)
    return kinds(game)[command.kind].resolve(state, command)


@RULES.resolves(DefineMany, with_game=True)
def _resolve_many(game: Game, state: AnyState, command: DefineMany) -> DefineMany:
    definitions = tuple(_resolve(game, state, each) for each in command.definitions)
    if len({each.is_always_secret() for each in definitions}) > 1:
        raise Refusal("NPCs and scenes are secret, and the other definitions are not.", "Put them in two files.")
    return DefineMany(definitions)


@RULES.decides(Define, DefineMany, with_game=True)
def _define(game: Game, ruling: AnyRuling, command: Define | DefineMany) -> None:
    known, definitions = kinds(game), command.definitions if isinstance(command, DefineMany) else (command,)
    for each in definitions:
        known[each.kind].decide(ruling, each)
    ruling.result["defined"] = [each.name or each.kind for each in definitions]
