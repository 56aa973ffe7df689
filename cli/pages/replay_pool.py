"""The pieces of markup in a replay. Each is made once and stored once."""

from collections.abc import Sequence
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from ...core.queries.view import View
from ...core.reports.fold_inputs import profile_for
from ...core.wording.entry_view import EntryView
from ...projections.state import AnyState, Character
from . import markup

Card = list[int]  # a sheet's lines

_key = msgspec.msgpack.Encoder().encode


class Pool:
    """The distinct pieces of markup in a view's replay, each with a number."""

    def __init__(self, view: View) -> None:
        self.view, self._profile = view, profile_for(view.game)
        self._ids = {"": 0}
        self._steps: dict[bytes, tuple[int, dict[str, str]]] = {}  # each with the names that went into it
        self._places: dict[bytes, int] = {}
        self._cards_by_rules: dict[bytes, dict[bytes, Card]] = {}
        self._cards: dict[bytes, Card] = {}  # under the rules in force

    def add(self, piece: str) -> int:
        return self._ids.setdefault(piece, len(self._ids))

    def pieces(self) -> list[str]:
        return list(self._ids)

    def step(self, entry: EntryView, corrections: Sequence[EntryView]) -> int:
        """An entry's text. Many are like another but for their number."""
        if corrections:
            return self.add(markup.step(entry, corrections))
        shown = (entry.command, entry.remarks, entry.checks, entry.events, entry.changes)
        key = _key((shown, entry.standing, entry.secret, entry.inserted))
        text, names = self._steps.get(key) or (0, {})
        if not text or list(map(entry.name, names)) != list(names.values()):
            names = {}
            noting = replace(entry, name=lambda id: names.get(id) or names.setdefault(id, entry.name(id)))
            text = self.add(markup.step(noting))
            self._steps[key] = text, names
        return text

    def place(self, place: dict[str, Any]) -> int:
        key = _key(place)
        if key not in self._places:
            self._places[key] = self.add(markup.place(place))
        return self._places[key]

    def take_rules(self, state: AnyState) -> None:
        """Make the cards from now on by this state's house rules and definitions."""
        self._cards = self._cards_by_rules.setdefault(_key(self._profile.rules_of(state)), {})

    def sheets(self, state: AnyState, ids: Sequence[str]) -> dict[str, Card]:
        """The cards of those whose numbers show. One is rendered only if none was ever made from the same inputs."""
        cast, items, texts = [state.characters[id] for id in ids], state.records.items, state.records.texts
        inputs = zip(
            cast, self._profile.sheet_inputs(state, cast), map(items.get, ids), map(texts.get, ids), strict=True
        )
        keys, made = map(_key, inputs), self._cards
        return {each.id: made.get(key) or self._card(key, state, each) for each, key in zip(cast, keys, strict=True)}

    def looks(self, state: AnyState, id: str) -> Card:
        """The card of someone whose numbers are hidden."""
        character = state.characters[id]
        key = _key((character.name, state.looks(character)))
        return self._cards.get(key) or self._card(key, state, character)

    def _card(self, key: bytes, state: AnyState, character: Character) -> Card:
        lines, ids = markup.sheet_lines(self.view.game.system, self.view.sheet_in(state, character)), self._ids
        card = self._cards[key] = [ids.setdefault(line, len(ids)) for line in lines]
        return card

    def script(self, **histories: object) -> Markup:
        """JSON that nothing can break out of, for a script element."""
        data = msgspec.json.encode({"pool": self.pieces(), **histories}).decode()
        return Markup(data.replace("</", "<\\/").replace("<!", "\\u003c!"))
