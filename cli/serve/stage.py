"""Whom the pages show. However large the cast, it is the heroes and a bounded number of those on stage."""

from collections.abc import Iterable
from typing import Any

from ...core.queries.redaction import outward
from ...core.queries.view import View
from ...core.wording.entry_view import EntryView
from ...events.common import Add, EndSession, Note, Scene, ShowSubject, StartSession
from ...events.corrections import Correction
from ...projections.state import Character, Sheet


def on_stage(view: View, most: int) -> list[Character]:
    """The heroes but the retired, and so many NPCs on stage: first the living, those in a fight, and the latest."""
    cast, order = view.state.characters, set(view.state.table()["order"])
    ids = view.stage.npcs
    if len(ids) > most:
        fighting = {id for id, name in zip(cast, cast.names(), strict=True) if name in order}
        fighting.update(id for name in order for id in cast.group(name))
        latest = [id for id in reversed(cast.keys()) if id in ids]
        # Reading a character takes time, so the dead are sought only among the likeliest.
        likeliest = sorted(latest, key=lambda id: id not in fighting)[: 4 * most]
        ids = set(sorted(likeliest, key=lambda id: cast[id].gone)[:most])
    return [*filter(view.stage.has, cast.heroes()), *cast.in_order(ids)]


def _sheet(view: View, character: Character) -> Sheet:
    """A dead NPC is only named."""
    named = character.kind != "pc" and character.state == "dead"
    return outward(view.state, character) if named else view.sheet_in(view.state, character)


def read_aloud(latest: Iterable[EntryView]) -> str:
    """Given the latest entries, newest first: the note that opened the scene, until a fight or the session's end."""
    opening = None
    for entry in latest:
        if isinstance(entry.command, Scene):
            return opening.text if opening else ""
        if entry.encounter or isinstance(entry.command, EndSession | StartSession):
            break
        if not isinstance(entry.command, Add | ShowSubject | Correction):  # a prepared scene's people come first
            opening = entry.command if isinstance(entry.command, Note) and not entry.remarks.seat else None
    return ""


class Staged:
    """A view's status, with the sheets of only those who get a card."""

    MOST_NPCS = 60

    def __init__(self, view: View) -> None:
        state, tasks = view.state, view.stage.tasks
        self.present = on_stage(view, self.MOST_NPCS)
        self.status: dict[str, Any] = view.place(state) | {
            "characters": {each.name: _sheet(view, each) for each in self.present},
            "reminders": view.game.reminders_at(state, view.clock()),
        }
        if tasks is not None and "tasks" in self.status:
            self.status["tasks"] = {name: task for name, task in self.status["tasks"].items() if name in tasks}

    @property
    def bystanders(self) -> set[str]:
        """The names of the living NPCs who have no part in a fight that is going on. A turn may go by a group's."""
        fighting = set(self.status["order"])
        npcs = (each for each in self.present if each.kind != "pc" and each.state != "dead")
        return {each.name for each in npcs if not fighting & {each.name, each.group}} if fighting else set()
