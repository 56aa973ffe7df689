"""The pieces of markup in a replay. Each is made once and stored once."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from markupsafe import Markup

from ...core.queries.view import View
from ...core.reports.fold_inputs import profile_for
from ...projections.state import AnyState, Character
from . import markup

Card = list[int]  # a sheet's lines

_AT_ONCE = 2_000  # pieces in each part of the script
_key = msgspec.msgpack.Encoder().encode


class Pool:
    """The distinct pieces of markup in a view's replay, each with a number."""

    def __init__(self, view: View) -> None:
        self.view, self._profile = view, profile_for(view.game)
        self._ids = {"": 0}
        self._places: dict[bytes, int] = {}
        self._cards_by_rules: dict[bytes, dict[bytes, Card]] = {}
        self._cards: dict[bytes, Card] = {}  # under the rules in force

    def add(self, piece: str) -> int:
        return self._ids.setdefault(piece, len(self._ids))

    def pieces(self) -> list[str]:
        return list(self._ids)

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

    def script(self, **histories: object) -> Iterator[Markup]:
        """JSON for a script element. It comes in parts, since the whole would take many times its size in memory."""
        pieces = self.pieces()
        yield Markup('{"pool":[')
        for at in range(0, len(pieces), _AT_ONCE):
            yield _inert((b"," if at else b"") + msgspec.json.encode(pieces[at : at + _AT_ONCE])[1:-1])
        yield _inert(b"]," + msgspec.json.encode(histories)[1:])


def _inert(json: bytes) -> Markup:
    """JSON that nothing can break out of."""
    return Markup(json.replace(b"</", b"<\\/").replace(b"<!", b"\\u003c!").decode())
