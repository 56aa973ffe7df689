"""Whom a form offers: a few to tap, and the names of the others for a box."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

from ....core.queries.view import View
from ....projections.state import Character
from ..stage import on_stage

MOST_PEOPLE = 60  # to tap; any other is named
MOST_SUGGESTIONS = 300
# The commands that are only for some characters.
_ONLY_FOR: dict[str, Callable[[Character], bool]] = {
    "away": lambda each: each.kind == "pc" and not each.absent,
    "back": lambda each: each.kind == "pc" and each.absent,
    "retire": lambda each: each.kind == "pc" and each.presence != "retired",
    "level": lambda each: each.kind == "pc" and each.presence != "retired",
    "dismiss": lambda each: each.kind != "pc",
}


def is_for(command: str | None, character: Character) -> bool:
    return command not in _ONLY_FOR or _ONLY_FOR[command](character)


class People:
    """Those whom one command can be about."""

    def __init__(self, view: View, command: str | None) -> None:
        self.view, self.command = view, command
        self.open_to_all = command not in _ONLY_FOR

    @property
    def words(self) -> tuple[str, ...]:
        """The words for several characters that the command can take."""
        if self.open_to_all:
            return "party", "failed", "passed"
        return ("party",) if self.command == "level" else ()

    @cached_property
    def present(self) -> list[Character]:
        near = self.view.state.characters.heroes() if self.command == "back" else on_stage(self.view, MOST_PEOPLE)
        return [each for each in near if not each.gone and is_for(self.command, each)]

    @cached_property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(each.group for each in self.present if each.group))

    @cached_property
    def absent(self) -> list[str]:
        """The latest of the characters who are not `present`."""
        present, everyone = {each.name for each in self.present}, [*self.view.state.characters.names()]
        others = (name for name in reversed(everyone) if name not in present and self.open_to_all)
        return list(islice(others, MOST_SUGGESTIONS))

    @cached_property
    def sheetless(self) -> list[str]:
        """The latest of the subjects who have no sheet."""
        known = self.view.state.records.subjects
        return [known[id].name for id in islice(reversed(known.named.values()), MOST_SUGGESTIONS)]
