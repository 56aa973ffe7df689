"""A campaign as seen from one point, in one history, by the Narrator or the players."""

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, to_builtins

from ...events.entry import Position
from ..errors import Refusal
from ..history import positions
from ..history.timeline import after
from ..rules import names
from ..wording.entry_view import EntryView
from .viewpoint import Viewpoint

if TYPE_CHECKING:
    from .listing import Listed


class View(Viewpoint):
    """A viewpoint and the questions that it answers about entries. `Campaign.view` makes one."""

    def replay(self, session: int | None = None, scene: str | None = None) -> Iterator[EntryView]:
        """The standing entries in story order; as played, every entry in recording order."""
        entries = self._between(*self.span(session))
        if scene is None:
            return entries
        titles = dict.fromkeys(entry.scene for entry in entries if entry.scene)
        title = names.match(scene, titles, "scene")
        return (entry for entry in self.replay(session) if entry.scene == title)

    def _between(self, start: Position, end: Position, everything: bool = False, who: str = "") -> Iterator[EntryView]:
        from .replay import about

        if self.as_played:
            entries = self.replayer().played(*self.recorded(start, end))
        else:
            only = about(who) if who else None
            entries = self.replayer().corrected(start, end, everything=everything, only=only)
        return (entry for entry in entries if who in entry.people) if who else entries

    def log(
        self, session: int | None = None, who: str | None = None, last: int | None = None, everything: bool = False
    ) -> Iterator[EntryView]:
        """Entries by their numbers. `everything` adds those undone, and the corrections."""
        start, end = self.span(session)
        id = self.character(who).id if who is not None else ""
        if last is None:
            return by_number(self._between(start, end, everything, id))
        if last < 1:
            raise Refusal("--last takes a number from 1 up.", "Try --last 10.")
        reach, top = 2 * last + 20, min(end[0], self.story.head)
        while True:
            since = max(start, (top - reach,))
            found = [*self._between(since, end, everything, id), *self._late(start, since, end, everything, id)]
            found = [entry for entry in found if since == start or entry.entry >= since[0]]
            if len(found) >= last or since == start:
                return iter(sorted(found, key=lambda entry: entry.entry)[-last:])
            reach *= 4

    def _late(self, start: Position, since: Position, end: Position, everything: bool, who: str) -> Iterator[EntryView]:
        """Entries recorded since a position, but inserted before it."""
        if self.as_played or since == start:
            return
        head = self.story.head if end == positions.END else end[0]
        places = [changes.place for changes in self.story.cover(since[0] - 1, head).changes.values()]
        runs: dict[Position, list[Position]] = {}
        for place in sorted(place for place in places if start <= place < since and since[0] <= place[-1] <= head):
            runs.setdefault(place[:-1], []).append(place)
        for run in runs.values():
            entries = self._between(run[0], after(run[-1]), everything, who)
            yield from (each for each in entries if (*run[0][:-1], each.entry) in run)

    def lines(self, session: int | None = None, who: str | None = None) -> "list[Listed]":
        """As `log`, from the read model, for a caller that wants mostly the entries' words."""
        from .listing import listed

        return listed(self, session, who)

    def show(self, n: int) -> dict[str, Any]:
        """One entry in full: dice, modifiers, events, versions and corrections."""
        from .entry_details import show

        return show(self, self.entry(n))

    def why(self, name: str, track: str) -> dict[str, Any]:
        """Every change to one number of a sheet, or to how many of an item a character or the party has."""
        from .histories import why

        return plain(why(self, name, track))

    def items(self, name: str | None = None) -> dict[str, Any]:
        """Who has what. `name` narrows it to one holder, or to one item with its `history`."""
        from .belongings import items

        return plain(items(self, name))

    def day(self, since: int | str | None = None) -> dict[str, Any]:
        """The `day` and its `date`, and the `days` since a point or since the latest scene of a title."""
        from .days import day

        return plain(day(self, since))

    def threads(self, last: int | None = None) -> list[dict[str, Any]]:
        """The open threads in story order, or only the last so many."""
        from .threads import open_threads

        return [plain(each) for each in open_threads(self, last)]

    def about(self, subject: str | None = None) -> dict[str, Any]:
        """Who or what that was. Without a name, or where words fit several, it has only a list of `subjects`."""
        from .finding import about

        return plain(about(self, subject))

    def prepared(self) -> list[dict[str, Any]]:
        """The scenes not yet played. The players' view has none."""
        from ..rules.common.preparation import ROLES, SCENE_KIND, roles_of

        return [
            {"title": scene.name}
            | {key: scene.keys.get(key, "") for key in SCENE_KIND.keys}
            | {key: [self.state.name_of(role) or role for role in roles_of(scene.keys, key)] for key in ROLES}
            for scene in self.state.records.scenes.values()
        ]

    def previously(self) -> dict[str, Any]:
        """What a session starts from: the day, the last scene, the open threads, and what ails whom."""
        from .reminders import previously

        return plain(previously(self))

    def loose_ends(self) -> dict[str, Any]:
        """For the Narrator: secret characters who acted in the open in the latest session, and open ripples."""
        from .reminders import loose_ends

        if self.players:
            raise Refusal("The loose ends are the Narrator's alone.", "Ask a view that is not the players'.")
        return plain(loose_ends(self))

    def reconcile(self, name: str, paper: dict[str, int | str]) -> dict[str, Any]:
        """How the numbers on a paper sheet differ from the log's, and where they last agreed."""
        from .reconciling import reconcile

        return plain(reconcile(self, self.character(name), paper))


def plain(answer: Struct) -> dict[str, Any]:
    """An answer as the API and `--json` give it."""
    data: dict[str, Any] = to_builtins(answer)
    return data


def by_number(entries: Iterator[EntryView]) -> Iterator[EntryView]:
    """Entries in recording order. Story order differs only in its insertions, so only they have to wait."""
    waiting: deque[EntryView] = deque()
    unsorted = False
    for entry in entries:
        if entry.inserted:
            waiting.append(entry)
            unsorted = True
            continue
        if unsorted:
            waiting, unsorted = deque(sorted(waiting, key=lambda each: each.entry)), False
        while waiting and waiting[0].entry < entry.entry:
            yield waiting.popleft()
        yield entry
    yield from sorted(waiting, key=lambda each: each.entry)
