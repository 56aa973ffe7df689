"""Lines that do several things: the ordinary entries that each is made of."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...events import common as c
from ...events import corrections as k
from ...events.base import PARTY, Command
from ...projections.records import Playing
from ...projections.state import AnyState
from ...projections.subjects import NOTED
from ..errors import Hint, Refusal
from ..history.timeline import Timeline
from ..prose import listed
from ..rules import names, subjects
from ..rules.common import items, preparation
from ..rules.subject_lists import listed_in


class Part(NamedTuple):
    """One of the entries of a line."""

    command: Command
    secret: bool = False


class Parts:
    """The maker of a line's parts. Each is made once those before it are recorded, from the story as it then is."""

    def __init__(self, timeline: Callable[[], Timeline], state: Callable[[], AnyState]) -> None:
        self.timeline, self.state, self.game = timeline, state, timeline().game

    def of(self, command: Command, secret: bool) -> Iterator[Part]:
        if isinstance(command, c.AddMany):  # so that each can be revealed alone
            return (Part(sheet, secret=True) for sheet in command.sheets)
        if isinstance(command, c.Give):
            return (Part(each, secret) for each in self._taking_all(command))
        if secret:
            hint = Hint("Leave --secret out, or type its parts in secret.", field="secret")
            raise Refusal("That shows things to the players, so it cannot be secret.", hint)
        match command:
            case k.RevealMany():
                return self._revealing(command)
            case c.StartPrepared():
                return self._scene(preparation.scene_meant(self.state(), command.title))
            case c.Loot():
                return self._loot()
        return self._fight(None if isinstance(command, c.Fight) else command)

    def _revealing(self, command: k.RevealMany) -> Iterator[Part]:
        story = self.timeline().story
        for n in dict.fromkeys(command.entries):
            if not story.secret(n) or self.timeline().story.secret(n):  # revealing one may reveal its follow-ups
                yield Part(k.Reveal(n))
        ids = listed_in(self.state(), command.names) if command.names or not command.entries else []
        if known := [self.state().name_of(id) for id in ids if not self._is_secret(id)]:
            raise Refusal(
                f"The players know of {listed(known)} already.", "`rosebook log` marks the entries that are secret."
            )
        yield from self._revealed(ids)

    def _players_state(self) -> AnyState:
        timeline = self.timeline()
        return Timeline(timeline.story.for_players(), timeline.snapshot_store).state()

    def _is_secret(self, id: str) -> bool:
        if not id.startswith(NOTED):
            return self.timeline().story.secret(names.creator(id))
        theirs = self._players_state()
        return not theirs.exists(theirs.records.subjects.today(subjects.reference(self.state(), id)))

    def _revealed(self, ids: list[str]) -> Iterator[Part]:
        """The parts that give the players these subjects, and no other name."""
        state, story = self.state(), self.timeline().story
        for id in ids:
            if not self._is_secret(id):
                continue
            if id.startswith(NOTED):
                yield Part(c.ShowSubject(state.records.subjects[id].name))
                continue
            n = names.creator(id)
            added = dict(
                filter(
                    None,
                    (
                        event.introduces()
                        for event in story.slot(n).events
                        if isinstance(event, c.CharacterAdded | c.SubjectAdded)
                    ),
                )
            )
            hint = Hint("If they may know that, type {}. Otherwise amend that entry.", f"reveal {n}")
            if others := [name for each, name in added.items() if each not in ids]:
                raise Refusal(f"#{n} adds {listed(others)} as well as {state.name_of(id)}.", hint)
            yield Part(k.Reveal(n))
            if renamed := [
                name for each, name in added.items() if self._players_state().name_of(each) != state.name_of(each)
            ]:
                raise Refusal(f"The players would get {listed(renamed)}, the name that #{n} gives.", hint)

    def _scene(self, scene: c.ScenePrepared) -> Iterator[Part]:
        yield Part(c.Scene(scene.name))
        yield Part(c.UsePrepared(scene.name, "scene"))
        present: list[str] = []
        yield from self._bringing_on(preparation.roles_of(scene.keys, "people"), present)
        if text := str(scene.keys.get("text", "")):
            yield Part(c.Note(text))
        if present:
            yield Part(c.Enter(tuple(present)))

    def _bringing_on(self, roles: Iterable[str], cast: list[str]) -> Iterator[Part]:
        """Reveal the subjects among some roles, and copy the defined NPCs. Those with a sheet are added to `cast`."""
        ids = [self.state().records.subjects.today(role) for role in roles if role[:1] == "@"]
        yield from self._revealed(ids)
        for role in roles:
            if role[:1] != "@":
                yield Part(_alone_if_free(self.state(), preparation.copies(role)))
                made = self.timeline().story.slot(self.timeline().story.head).events
                cast += (each.who for each in made if isinstance(each, c.CharacterAdded))
        cast += (id for id in ids if id in self.state().characters and not self.state().characters[id].gone)

    def _playing(self, part: str) -> Playing:
        playing = self.state().records.playing
        if playing is None:
            hint = "Name those whom you mean, or start a prepared scene with `rosebook prep start WORDS`."
            raise Refusal("No prepared scene is being played.", hint)
        if not playing.scene.keys.get(part) or part in playing.used:
            lack = "has had its" if part in playing.used else "has no"
            raise Refusal(f"{playing.scene.name} {lack} {part}.", "Name those whom you mean.")
        return playing

    def _fight(self, typed: Command | None) -> Iterator[Part]:
        """A start that names nobody brings on all the foes; one that names some of the copies, only those."""
        scene, foes = self._playing("foes").scene, list[str]()
        roles, named = preparation.roles_of(scene.keys, "foes"), typed and not self.game.fight((), typed)
        wanted = preparation.foes_named(self.state(), typed) if typed and named else roles
        if all(role in wanted or role[:1] == "@" for role in roles):
            yield Part(c.UsePrepared(scene.name, "foes"))
        yield from self._bringing_on(wanted, foes)
        yield Part(self.game.fight((PARTY, *foes), typed) or typed or c.Enter(tuple(foes)))

    def _loot(self) -> Iterator[Part]:
        scene = self._playing("loot").scene
        yield Part(c.UsePrepared(scene.name, "loot"))
        yield Part(items.with_lots(c.Give(PARTY, taken=True), preparation.loot_of(scene.keys["loot"])))

    def _taking_all(self, command: c.Give) -> list[c.Give]:
        """A `give` from each of several who have anything."""
        state = self.state()
        if not command.giver or names.plain(command.giver) in items.PURSE:
            return [command]
        ids = listed_in(state, command.giver.split())
        if ids[1:] and not (ids := list(filter(state.records.held_by, ids))):
            raise Refusal("None of them has anything.", Hint("Record a find with {}.", "give party", blank="ITEM"))
        return [replace(command, giver=id) for id in ids]


def _alone_if_free(state: AnyState, copies: c.Add) -> c.Add:
    """A single copy goes without a number, unless that name is taken."""
    free = copies.count == 1 and not names.starting(state, copies.name) and not subjects.whole_name(state, copies.name)
    return c.Add(copies.name, copies.keys) if free else copies
