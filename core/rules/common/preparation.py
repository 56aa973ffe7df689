"""The rules for the bestiary and for prepared scenes, each of which is a kind of definition."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from ....events import common as c
from ....events.base import LONGEST_TEXT, MOST_CHARACTERS, Command, Value, is_plural
from ....projections.state import AnyState
from ...errors import Hint, Refusal
from ...prose import quoted
from .. import item_lists, names, people, sheet_keys, subjects
from ..definition_kinds import DefinitionKind
from ..game import Game, Rules
from ..ruling import AnyRuling

RULES = Rules()
ROLES = ("people", "foes")
_COPIES = re.compile(r"(?:(?P<before>\d{1,4})[x×]? )?(?P<name>.*?)(?: [x×] ?(?P<after>\d{1,4}))?", re.IGNORECASE)


def npc_kind(game: Game) -> DefinitionKind:
    """A defined NPC has the keys of a sheet. An empty value takes one away."""
    own = {
        name: key for name, key in game.keys.items() if name not in ("name", "player", "presence", "same_as", "like")
    }
    keys = {name: replace(key, read=partial(_or_nothing, key)) for name, key in own.items()}
    return DefinitionKind(
        keys, partial(_define_npc, game), _bestiary, 'Hound summary="A grey dog"', aliases=game.aliases
    )


def _or_nothing(key: sheet_keys.Key, typed: str) -> Value:
    return key.read(typed) if typed else ""


def _define_npc(game: Game, ruling: AnyRuling, command: c.Define) -> None:
    if command.keys.get("kind") not in (None, "", "npc", "major"):
        raise Refusal("A defined NPC is of kind npc or major.", "Add any other with `rosebook add`.")
    game.check_sheet(ruling, None, {"kind": "npc"} | {key: value for key, value in command.keys.items() if value != ""})
    ruling.emit(c.NpcDefined(command.name, ruling.entry, command.keys, command.items, command.extras))


def _bestiary(state: AnyState) -> dict[str, Mapping[str, Value]]:
    return {each.name: each.keys for each in state.records.bestiary.values()}


def roles_of(keys: Mapping[str, Value], key: str) -> tuple[str, ...]:
    """A scene's `people` or `foes`."""
    return roles if isinstance(roles := keys.get(key), tuple) else ()


def copies(role: str) -> c.Add:
    """The command that brings on a stored role which is no id, such as `Hound x3`."""
    name, _, count = role.rpartition(" x")
    return c.Add(name, {"like": name}, int(count))


def _role(state: AnyState, typed: str, is_foe: bool) -> list[str]:
    """Ids, or so many copies of a defined NPC. A character's whole name comes before a definition's."""
    if typed[:1] == "@" and state.exists(typed):
        return [typed]
    wide = state if is_foe else subjects.among(state, typed)
    found, defined = _COPIES.fullmatch(typed), list(_bestiary(state))
    name, count = (found["name"], int(found["before"] or found["after"] or 0)) if found else (typed, 0)
    models = [] if names.is_name(wide, typed) else _models(name, defined)
    whole = [each for each in models if names.plain(each) in (names.plain(name), *names.singulars_of(name))]
    if count or whole or (models and not names.called(wide, typed)):
        if count > MOST_CHARACTERS:
            raise Refusal(f"A scene brings on at most {MOST_CHARACTERS:,} of one NPC.", "Give fewer.")
        hint = f"Define it first: `rosebook define npc {quoted(name)} KEY=VALUE`."
        model = names.the_only(name, whole or models) if models else names.match(name, defined, "defined NPC", hint)
        return [f"{model} x{count or 1}"]
    if models or not (names.called(wide, typed) or people.groups_called(wide, typed)):
        names.match(typed, [*wide.characters.names(), *defined], "character or defined NPC")
    who = people.characters(wide, typed)
    return people.members(wide, who) if is_plural(who) else [who]


def _models(typed: str, defined: list[str]) -> list[str]:
    return names.candidates(typed, defined) or [
        each for one in names.singulars_of(typed) for each in names.candidates(one, defined)
    ]


def _resolve_scene(state: AnyState, command: c.Define) -> c.Define:
    keys = dict(command.keys)
    for key in ROLES:
        if isinstance(typed := keys.get(key), tuple):
            keys[key] = tuple(dict.fromkeys(each for role in typed for each in _role(state, role, key == "foes")))
    return replace(command, keys=keys)


def loot_of(typed: Value) -> list[c.Lot]:
    return item_lists.read(item_lists.words_in(str(typed))) if typed else []


def _loot(typed: str) -> str:
    loot_of(typed)
    return typed


def _prepare_scene(ruling: AnyRuling, command: c.Define) -> None:
    ruling.uses += [ruling.subject(role) for key in ROLES for role in roles_of(command.keys, key) if role[:1] == "@"]
    ruling.emit(c.ScenePrepared(command.name, ruling.entry, command.keys))


def _scenes(state: AnyState) -> dict[str, Mapping[str, Value]]:
    return {each.name: each.keys for each in state.records.scenes.values()}


SCENE_KIND = DefinitionKind(
    {
        "text": sheet_keys.text(LONGEST_TEXT),
        "notes": sheet_keys.text(LONGEST_TEXT),
        **dict.fromkeys(ROLES, sheet_keys.items(str)),
        "loot": sheet_keys.Key(_loot),
    },
    _prepare_scene,
    _scenes,
    '"The belfry" text="Ropes sway in the dark." foes="Hound x3"',
    aliases={"npcs": "people", "enemies": "foes", "monsters": "foes", "treasure": "loot", "description": "text"},
    resolve=_resolve_scene,
)


def scene_meant(state: AnyState, typed: str) -> c.ScenePrepared:
    """The scene yet to be played whose title has these words."""
    scenes = {each.name: each for each in state.records.scenes.values()}
    if not scenes:
        raise Refusal("No scene is prepared.", Hint("Prepare one with {}.", "prep add", blank="TITLE KEY=VALUE"))
    return names.pick(typed, scenes, "prepared scene")


@RULES.resolves(c.UsePrepared)
def _resolve_use(state: AnyState, command: c.UsePrepared) -> c.UsePrepared:
    return replace(command, title=scene_meant(state, command.title).name) if command.part == "drop" else command


@RULES.decides(c.UsePrepared)
def _use(ruling: AnyRuling, command: c.UsePrepared) -> None:
    ruling.emit(c.PreparedUsed(command.title, command.part))
    ruling.result["scene"] = command.title
    scene = ruling.state.records.scenes.get(names.identity(command.title))
    if command.part == "scene" and scene:
        ruling.result["notes"] = scene.keys.get("notes", "")


def foes_named(state: AnyState, start: Command) -> list[str]:
    """The copies that the scene being played has yet to bring on, and that the start of a fight names."""
    playing = state.records.playing
    waiting = roles_of(playing.scene.keys, "foes") if playing and "foes" not in playing.used else ()
    roles = {copies(role).name: role for role in waiting if role[:1] != "@"}
    strangers = (typed for typed in people.named(start) if roles and not names.called(state, typed))
    return list(dict.fromkeys(roles[name] for typed in strangers for name in _models(typed, list(roles))))
