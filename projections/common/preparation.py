"""The fold for the bestiary and for prepared scenes. Each is replaced, and never changed."""

from msgspec.structs import replace

from ...events import common as c
from ...events.base import Value
from ..fold import Fold
from ..records import Playing
from ..state import AnyState
from ..subjects import identity

FOLD = Fold()


def _changed(old: dict[str, Value], new: dict[str, Value]) -> dict[str, Value]:
    return {key: value for key, value in (old | new).items() if value not in ("", ())}


@FOLD.on(c.NpcDefined)
def _npc_defined(state: AnyState, event: c.NpcDefined) -> None:
    old = state.records.bestiary.get(key := identity(event.name), event)
    keys, items, extras = _changed(old.keys, event.keys), event.items or old.items, event.extras or old.extras
    state.records.bestiary[key] = c.NpcDefined(old.name, 0, keys, items, extras)


@FOLD.on(c.ScenePrepared)
def _scene_prepared(state: AnyState, event: c.ScenePrepared) -> None:
    records, key = state.records, identity(event.name)
    is_live = records.playing and identity(records.playing.scene.name) == key and key not in records.scenes
    # What the start of a scene uses up prepares it anew.
    playing = records.playing if is_live and event.keys.keys().isdisjoint(("text", "people")) else None
    old = playing.scene if playing else records.scenes.get(key, event)
    scene = c.ScenePrepared(old.name, 0, _changed(old.keys, event.keys))
    if playing:
        records.playing = replace(playing, scene=scene)
    else:
        records.scenes[key] = scene


@FOLD.on(c.PreparedUsed)
def _used(state: AnyState, event: c.PreparedUsed) -> None:
    records = state.records
    if event.part in ("scene", "drop"):
        if (scene := records.scenes.pop(identity(event.title), None)) and event.part == "scene":
            records.playing = Playing(scene)
    elif records.playing:
        records.playing = replace(records.playing, used=(*records.playing.used, event.part))


@FOLD.on(c.SceneStarted)
def _moved_on(state: AnyState, event: c.SceneStarted) -> None:
    """A session that ends halfway through leaves the scene's foes and loot for the next."""
    state.records.playing = None
