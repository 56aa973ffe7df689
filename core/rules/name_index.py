"""Indexes that narrow the cast down to the few whom a typed word could mean."""

from collections.abc import Callable

from ...projections.cast import Cast, Roster
from ...projections.state import Character

START = "\0"  # comes before each name and group; no name holds it
Spelling = Callable[[str], str]


class NameIndex:
    """A roster's names and groups as one text in a simplified spelling, with what has been found in it so far."""

    def __init__(self, spell: Spelling) -> None:
        self._spell, self._text, self._size = spell, "", 0
        self._found: dict[str, tuple[int, int, list[int]]] = {}  # by word: the length and size searched, and the places

    def places(self, roster: Roster, word: str) -> list[int]:
        """The places of those whose name or group holds a word."""
        if self._size < len(roster.ids):
            labels = [""] * (2 * (len(roster.ids) - self._size))
            labels[::2], labels[1::2] = roster.names[self._size :], roster.groups[self._size :]
            self._text += self._spell(START + START.join(labels))
            self._size = len(roster.ids)
        text, (at, size, places) = self._text, self._found.get(word) or (0, 0, [])
        if size < self._size:
            begun = 2 * size  # labels
            while (found := text.find(word, at)) >= 0:
                begun += text.count(START, at, found + 1)
                place, at = (begun - 1) // 2, found + 1
                if not places or places[-1] != place:
                    places.append(place)
            self._found[word] = len(text), self._size, places
        return places


class WholeNameIndex:
    """A roster's names in a simplified spelling, and the first place of each."""

    def __init__(self, spell: Spelling) -> None:
        self._spell, self._names = spell, list[str]()
        self._first: dict[str, int] = {}

    def places(self, roster: Roster, word: str, size: int) -> list[int]:
        """The places, among the first `size`, of those whose whole name is a word."""
        names = self._names
        if (known := len(names)) < size:
            names += self._spell(START.join(roster.names[known:size])).split(START)
            for place in range(known, size):
                self._first.setdefault(names[place], place)
        return [place for place in range(self._first.get(word, size), size) if names[place] == word]


def listed_as(cast: Cast[Character], spell: Spelling, word: str) -> list[tuple[str, str]]:
    """The id and name of each whose whole name is a word in this spelling, in the order of joining."""
    roster, key = cast.roster, (WholeNameIndex, spell)
    index = roster.indexes.get(key) or roster.indexes.setdefault(key, WholeNameIndex(spell))
    return [(roster.ids[place], roster.names[place]) for place in index.places(roster, word, cast.size)]


def listed_with(cast: Cast[Character], spell: Spelling, word: str) -> list[tuple[str, str, str]]:
    """The id, name and group of each whose name or group holds a word in this spelling, in the order of joining."""
    roster, size = cast.roster, cast.size
    index = roster.indexes.get(spell) or roster.indexes.setdefault(spell, NameIndex(spell))
    places = index.places(roster, word)
    return [(roster.ids[place], roster.names[place], roster.groups[place]) for place in places if place < size]
