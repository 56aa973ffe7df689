"""Preparing scenes, and playing them."""

from collections.abc import Iterator
from typing import Any

from ...core.rules.common.preparation import SCENE_KIND
from ...events import common as c
from ...events.base import Command
from ..framework.app import Answer, App
from ..framework.command_types import Group, Recording, Values, command, joined
from ..framework.fields import Holds, PartialCommand
from ..framework.params import VIEW, argument
from .define import name_and_keys


def _titles(partial: PartialCommand) -> list[str]:
    return [scene.name for scene in partial.state.records.scenes.values()]


TITLE = argument("title", Holds("name", "WORDS", choices=_titles), "Scene", nargs=-1, required=True)


@command("list", "prep", *VIEW)
def _list(app: App, **view: Any) -> Answer:
    """List the scenes not yet played, as `prep` alone does."""
    scenes = app.campaign.view(**view).prepared()

    def lines() -> Iterator[str]:
        for scene in scenes:
            yield scene["title"]
            for key in (key for key in SCENE_KIND.keys if scene[key]):
                text = scene[key] if isinstance(scene[key], str) else ", ".join(scene[key])
                yield f"  {key.capitalize()}: " + text.replace("\n", "\n    ")
        if not scenes:
            yield 'No scene is prepared. Prepare one with `rosebook prep add "TITLE" text="TEXT"`.'

    return Answer(lambda: {"scenes": scenes}, lines)


class _Add(Recording):
    """`prep add`, which defines a scene."""

    def build(self, fields: Values) -> Command:
        keys = dict(fields.pop("keys", {}))
        if place := keys.pop("place", None):  # it is revealed as they are
            keys["people"] = ", ".join(filter(None, (place, keys.get("people"))))
        return c.Define("scene", keys=keys, **fields)


prep = Group(
    "prep",
    "Prepare scenes in secret, and start them.",
    _Add(
        "add",
        c.Define,
        """Prepare a scene, or change these keys of it.

        text is to read aloud, and notes are the Narrator's. people, and a place, are revealed at the start.
        `fight` brings on the foes: characters, or copies of a defined NPC. `loot` gives the party the loot.""",
        'prep add "The belfry" text="Ropes sway in the dark." loot="120 gold, Bell key"',
        [
            argument(
                "keys",
                Holds("keys", "TITLE KEY=VALUE", choices=tuple(SCENE_KIND.keys), after_a_name=True),
                "Title and keys",
                nargs=-1,
                required=True,
            )
        ],
        name_and_keys,
    ),
    Recording(
        "start",
        c.StartPrepared,
        "Start a prepared scene: its text becomes an open note, and its people come on.",
        "prep start belfry",
        [TITLE],
        joined("title"),
    ),
    Recording(
        "drop",
        c.UsePrepared,
        "Drop a prepared scene.",
        "prep drop belfry",
        [TITLE],
        lambda typed: joined("title")(typed) | {"part": "drop"},
    ),
    _list,
)

fight = Recording("fight", c.Fight, "Bring on the foes of the prepared scene.", "fight")
