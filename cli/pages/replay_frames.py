"""Every state of the replay, rendered here so that the page's script has only to pick one out.

Each piece of markup is stored once, in a pool. A card is stored line by line, and a line only when it changes.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from ...core.queries.view import View
from ...core.reports.fold_inputs import profile_for
from ...core.wording.entry_view import EntryView
from ...events.common import CharacterAdded
from ...events.corrections import Correction
from ...projections.state import AnyState, Sheet
from . import environment, filters

RECENT_NPCS = 8  # stay on the page after their part; four times as many in an encounter
REMEMBERED = 5_000  # renderings


class Frames(Struct):
    """One history's frames. The first five lists have an item a step, and all but `entries` point into the pool."""

    entries: list[int] = []
    genres: list[int] = []
    texts: list[int] = []
    places: list[int] = []
    casts: list[int] = []  # the ids of those on the page, with a * after whoever's turn it is
    cards: dict[str, list[list[int]]] = {}  # for each id and line: step, markup, step, markup...
    sessions: list[tuple[int, str]] = []  # each of these: where one begins, and its name
    scenes: list[tuple[int, str]] = []
    rounds: list[tuple[int, str]] = []


class Pool:
    """The distinct pieces of markup in a replay, each with a number."""

    def __init__(self) -> None:
        self._ids = {"": 0}
        self._rendered: dict[bytes, list[int]] = {}
        self._steps: dict[bytes, tuple[int, dict[str, str]]] = {}  # each with the names that went into it
        self.macros: Any = environment().get_template("replay-parts.html").module

    def add(self, markup: str) -> int:
        return self._ids.setdefault(str(markup), len(self._ids))

    def step(self, entry: EntryView, corrections: Sequence[EntryView], was: str) -> int:
        """An entry's text. Most are the same in both histories, and many are like another but for their number."""
        if corrections:
            return self.add(self.macros.step(entry, corrections, was))
        shown = (entry.command, entry.remarks, entry.checks, entry.events, entry.changes)
        key = msgspec.msgpack.encode((shown, entry.standing, entry.secret, entry.inserted))
        markup, names = self._steps.get(key) or (0, {})
        if not markup or any(entry.name(id) != name for id, name in names.items()):
            names = {}
            noting = replace(entry, name=lambda id: names.setdefault(id, entry.name(id)))
            markup = self.add(self.macros.step(noting, (), ""))
            self._steps[key] = markup, names
        return markup

    def card(self, system: str, sheet: Sheet) -> list[int]:
        key = msgspec.json.encode(sheet)
        if key not in self._rendered:
            if len(self._rendered) > REMEMBERED:
                self._rendered.clear()
            self._rendered[key] = [self.add(line) for line in str(self.macros.card(system, sheet)).split("\n")]
        return self._rendered[key]

    def script(self, **histories: Frames) -> Markup:
        """JSON that nothing can break out of, for a script element."""
        data = msgspec.json.encode({"pool": list(self._ids), **histories}).decode()
        return Markup(data.replace("</", "<\\/").replace("<!", "\\u003c!"))


@lru_cache(maxsize=256)
def _order_of_arrival(id: str) -> tuple[int, str]:
    return len(id.partition(".")[0]), id


class FrameRecorder:
    """The maker of one history's frames. It is shown each entry in turn, with the state after it."""

    def __init__(self, view: View, pool: Pool) -> None:
        self.view, self.pool, self.frames = view, pool, Frames()
        self._sheets: dict[str, Sheet] = {}
        self._place: dict[str, Any] = {}
        self._marks = (0, "", 0, 0)
        self._npcs: dict[str, None] = {}  # the most recent last
        self._party: list[str] = []
        self._population = 0
        self._profile = profile_for(view.game)
        self._game_commands = frozenset(view.game.commands)
        self._cast: list[str] = []
        self._inputs: dict[str, bytes] = {}  # what each card on the page was made from

    def see(self, entry: EntryView, state: AnyState, corrections: Sequence[EntryView] = (), was: str = "") -> None:
        """Add an entry's frame. `was` is what the entry said before these corrections."""
        frames, pool = self.frames, self.pool
        step, place = len(frames.entries), self.view.place(state)
        frames.entries.append(entry.entry)
        frames.genres.append(pool.add(filters.genre(entry) + ("" if entry.standing else " undone")))
        frames.texts.append(pool.step(entry, corrections, was))
        frames.places.append(frames.places[-1] if place == self._place else pool.add(pool.macros.place(place)))
        self._place = place
        self._mark(step, state)
        people = [id for id in entry.people if id in state.characters]
        self._recast(entry, people, state)
        cast, acting = [state.characters[id] for id in self._cast], place.get("acting", [place["turn"]])
        frames.casts.append(pool.add(" ".join([f"{each.id}*" if each.name in acting else each.id for each in cast])))
        # Only a command that every game has, or a correction, can change names, rules, definitions or items.
        if entry.inserted or type(entry.command) not in self._game_commands:
            self._inputs.clear()
        for character in cast:
            seen = self.view.sees(character)
            inputs = msgspec.json.encode((character, seen and self._profile.sheet_inputs(state, character)))
            if self._inputs.get(character.id) != inputs:
                self._inputs[character.id] = inputs
                self._card(step, character.id, self.view.sheet_in(state, character))

    def _mark(self, step: int, state: AnyState) -> None:
        frames, (session, scene, *round) = self.frames, self._marks
        self._marks = (state.session, state.scene, state.encounters, state.round)
        if state.session > session:
            title = f": {state.title}" if state.title else ""
            frames.sessions.append((step, f"Session {state.session}{title}"))
            here = ((id, state.characters.get(id)) for id in self._npcs)
            self._npcs = {id: None for id, npc in here if npc and npc.state != "dead"}
        if state.scene and (state.session, state.scene) != (session, scene):
            frames.scenes.append((step, state.scene))
        if state.round and [state.encounters, state.round] != round:
            frames.rounds.append((step, f"Encounter {state.encounters}, round {state.round}"))

    def _recast(self, entry: EntryView, people: list[str], state: AnyState) -> None:
        """Keep on the page the player characters, and the NPCs who have lately had a part."""
        everyone, npcs = state.characters, self._npcs
        changed = any((everyone[id].kind == "pc") != (id in self._party) for id in people)
        arrivals = sum(isinstance(event, CharacterAdded) and event.who in everyone for event in entry.events)
        if changed or len(everyone) != self._population + arrivals or isinstance(entry.command, Correction):
            self._party = [id for id, each in everyone.items() if each.kind == "pc"]
        self._population = len(everyone)
        for id in people:
            if everyone[id].kind != "pc":
                npcs[id] = npcs.pop(id, None)
        most = max(len(people), RECENT_NPCS * (4 if state.round else 1))
        if len(npcs) > most:
            self._npcs = npcs = dict.fromkeys(list(npcs)[-most:])
        ids = dict.fromkeys((*self._party, *sorted(npcs, key=_order_of_arrival)))
        self._cast = [id for id in ids if id in everyone]

    def _card(self, step: int, id: str, sheet: Sheet) -> None:
        if self._sheets.get(id) == sheet:
            return
        self._sheets[id] = sheet
        stored, lines = self.frames.cards.setdefault(id, []), self.pool.card(self.view.game.system, sheet)
        stored += ([] for _ in lines[len(stored) :])
        for changes, line in zip(stored, chain(lines, repeat(0)), strict=False):
            if not changes or changes[-1] != line:
                changes += (step, line)
