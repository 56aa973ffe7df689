"""Every state of the replay, rendered here so that the page's script has only to pick one out.

A card is stored line by line, and a line only when it changes.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat

from msgspec import Struct, field

from ...core.wording.entry_view import EntryView
from ...projections.state import AnyState
from . import markup
from .replay_pool import Card, Pool

RECENT_NPCS = 8  # stay on the page after their part; four times as many in an encounter


class Marks(Struct, gc=False):
    """Where the story stands, for the menus that jump."""

    session: int = 0
    title: str = ""
    scene: str = ""
    encounter: int = 0
    round: int = 0


class Frame(Struct, gc=False):
    """What the replay shows at one entry. Its numbers, but for `entry`, point into the pool. Frames share parts."""

    entry: int = 0
    genre: int = 0
    text: int = 0
    place: int = 0
    lineup: int = 0  # the ids of those on the page, with a * after whoever's turn it is
    cards: dict[str, Card] = {}
    marks: Marks = field(default_factory=Marks)
    npcs: list[str] = []  # those who have lately had a part, the most recent last


class FrameRecorder:
    """The maker of one history's frames. It is shown each entry, the state after it, and whom it concerns."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.view = pool, pool.view
        self.frames: list[Frame] = []
        self._last = Frame()
        self._game_commands = frozenset(self.view.game.commands)
        self._in_step = False  # whether the last frame was made here, from the state that has since moved on
        self._names: dict[str, str] = {}  # of those on the page, by id
        self._seen: list[str] = []  # those of them whose numbers show

    def copy(self, frame: Frame) -> None:
        """Add a frame of the other history, where the two agree."""
        self.frames.append(frame)
        self._last, self._in_step = frame, False

    def see(
        self, entry: EntryView, state: AnyState, people: Sequence[str], corrections: Sequence[EntryView] = ()
    ) -> None:
        pool, last, everyone = self.pool, self._last, state.characters
        # Only a command that every game has, or a correction, can change rules, definitions, names or kinds.
        plain = self._in_step and entry.entry == last.entry + 1 and type(entry.command) in self._game_commands
        if entry.inserted or not plain:
            pool.take_rules(state)
            plain, self._in_step = False, True
        npcs, place = self._recent_npcs(people, state), self.view.place(state)
        if not plain or npcs != last.npcs:
            ids = (*everyone.hero_ids, *sorted(npcs, key=_order_of_arrival))
            cast = [each for each in map(everyone.get, ids) if each]
            self._names = {each.id: each.name for each in cast}
            self._seen = [each.id for each in cast if self.view.sees(each)]
        # A whole sheet may change in any entry, but how someone looks only in one that concerns them.
        cards, kept = pool.sheets(state, self._seen), last.cards if plain else {}
        for id in self._names:
            if id not in cards:
                cards[id] = kept[id] if id in kept and id not in people else pool.looks(state, id)
        acting = place.get("acting", [place["turn"]])
        self._last = Frame(
            entry.entry,
            pool.add(markup.genre(entry) + ("" if entry.standing else " undone")),
            pool.add(markup.step(entry, corrections)),
            pool.place(place),
            pool.add(" ".join([f"{id}*" if name in acting else id for id, name in self._names.items()])),
            last.cards if cards == last.cards else cards,
            Marks(state.session, state.title, state.scene, state.encounters, state.round),
            npcs,
        )
        self.frames.append(self._last)

    def _recent_npcs(self, concerned: Sequence[str], state: AnyState) -> list[str]:
        everyone, npcs = state.characters, self._last.npcs
        if state.session > self._last.marks.session:
            npcs = [id for id in npcs if id in everyone and everyone[id].state != "dead"]
        people = [id for id in concerned if id in everyone]
        if met := [id for id in people if id not in everyone.hero_ids]:
            npcs = [id for id in npcs if id not in met] + met
        most = max(len(people), RECENT_NPCS * (4 if state.round else 1))
        return npcs[-most:] if len(npcs) > most else npcs


@lru_cache(maxsize=256)
def _order_of_arrival(id: str) -> tuple[int, str]:
    return len(id.partition(".")[0]), id


class Frames(Struct):
    """One history as the page's script reads it. The first five lists have an item a step."""

    entries: list[int] = []
    genres: list[int] = []
    texts: list[int] = []
    places: list[int] = []
    casts: list[int] = []
    cards: dict[str, list[list[int]]] = {}  # for each id and line: step, markup, step, markup...
    sessions: list[tuple[int, str]] = []  # each of these: where one begins, and its name
    scenes: list[tuple[int, str]] = []
    rounds: list[tuple[int, str]] = []

    @classmethod
    def of(cls, frames: Sequence[Frame]) -> "Frames":
        history = cls(
            [frame.entry for frame in frames],
            [frame.genre for frame in frames],
            [frame.text for frame in frames],
            [frame.place for frame in frames],
            [frame.lineup for frame in frames],
        )
        last, shown = Frame(), dict[str, Card]()
        for step, frame in enumerate(frames):
            if frame.marks != last.marks:
                history._mark(step, last.marks, frame.marks)
            for id, card in frame.cards.items() if frame.cards is not last.cards else ():
                if shown.get(id) is not card:
                    history._redraw(step, id, card)
                    shown[id] = card
            last = frame
        return history

    def _mark(self, step: int, was: Marks, now: Marks) -> None:
        if now.session > was.session:
            self.sessions.append((step, f"Session {now.session}" + (f": {now.title}" if now.title else "")))
        if now.scene and (now.session, now.scene) != (was.session, was.scene):
            self.scenes.append((step, now.scene))
        if now.round and (now.encounter, now.round) != (was.encounter, was.round):
            self.rounds.append((step, f"Encounter {now.encounter}, round {now.round}"))

    def _redraw(self, step: int, id: str, card: Card) -> None:
        stored = self.cards.setdefault(id, [])
        if len(stored) < len(card):
            stored += [[] for _ in card[len(stored) :]]
        for changes, line in zip(stored, chain(card, repeat(0)), strict=False):
            if not changes or changes[-1] != line:
                changes += (step, line)
