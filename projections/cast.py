"""The cast: every character that a campaign has known, at a cost that depends only on those in play.

A character is kept encoded, on a page that copies of the state share, until someone asks for them. From then on they
are in play: an object that the fold may change. Copying, comparing or storing a cast first puts those away again.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Raw, Struct, field
from msgspec.json import Decoder, encode

PAGE = 64  # characters


class Listed(Protocol):
    """What the cast reads of a character."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def group(self) -> str: ...
    @property
    def kind(self) -> str: ...


C = TypeVar("C", bound=Listed)


@cache
def decoder_of(kind: type) -> Decoder[Any]:
    return Decoder(kind)


class Roster(Struct, dict=True):
    """Ids, names and groups, in the order of joining.

    A roster only grows, so casts can share one, each reading as far as its own size, and its indexes stay true.
    """

    ids: list[str] = []
    names: list[str] = []
    groups: list[str] = []

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def members(self) -> dict[str, list[int]]:
        """The places of each group's members."""
        members: dict[str, list[int]] = {}
        for place, group in enumerate(self.groups):
            if group:
                members.setdefault(group, []).append(place)
        return members

    @cached_property
    def indexes(self) -> dict[object, Any]:
        """What higher layers have worked out from this roster."""
        return {}

    def append(self, character: Listed) -> None:
        place = self.places[character.id] = len(self.ids)
        if character.group:
            self.members.setdefault(character.group, []).append(place)
        self.ids.append(character.id)
        self.names.append(character.name)
        self.groups.append(character.group)

    def lists(self, place: int, character: Listed) -> bool:
        listed = self.ids[place], self.names[place], self.groups[place]
        return listed == (character.id, character.name, character.group)

    def first(self, count: int) -> "Roster":
        return Roster(self.ids[:count], self.names[:count], self.groups[:count])


class Cast(Struct, Generic[C], dict=True, eq=False, forbid_unknown_fields=True):
    """The characters by id, read like a dict. `values` and `items` bring everyone into play, so avoid them.

    A character who has been put away is no longer the state's own: ask for them again.
    """

    roster: Roster = field(default_factory=Roster)
    size: int = 0
    hero_ids: tuple[str, ...] = ()
    pages: list[list[Raw]] = []  # a page is replaced, never changed
    in_play: dict[str, C] = {}

    def holds_only(self, kind: type[C]) -> None:
        """Say what the pages decode to."""
        self._kind = kind

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[str]:
        return islice(self.roster.ids, self.size)

    def __contains__(self, id: Any) -> bool:
        return id in self.in_play or self.roster.places.get(id, self.size) < self.size

    def __getitem__(self, id: Any) -> C:
        return self.in_play.get(id) or self._bring_in(id)

    def get(self, id: Any) -> C | None:
        return self.in_play.get(id) or (self._bring_in(id) if id in self else None)

    def _bring_in(self, id: str) -> C:
        if (place := self.roster.places[id]) >= self.size:
            raise KeyError(id)
        character: C = decoder_of(self._kind).decode(self.pages[place // PAGE][place % PAGE])
        self.in_play[id] = character
        return character

    def keys(self) -> list[str]:
        return self.roster.ids[: self.size]

    def values(self) -> list[C]:
        return [self.in_play.get(id) or self._bring_in(id) for id in self]

    def items(self) -> list[tuple[str, C]]:
        return list(zip(self, self.values(), strict=True))

    def names(self) -> list[str]:
        """Everyone's name, in the order of their ids."""
        return self.roster.names[: self.size]

    def heroes(self) -> list[C]:
        """The player characters, living or not."""
        return [self[id] for id in self.hero_ids]

    def group(self, name: str) -> list[str]:
        """The ids of a group's members, living or not."""
        return [self.roster.ids[place] for place in self.roster.members.get(name, ()) if place < self.size]

    def in_order(self, ids: Iterable[str]) -> list[C]:
        """The characters that have these ids, in the order of joining."""
        return [self[id] for id in sorted({id for id in ids if id in self}, key=self.roster.places.__getitem__)]

    def mentioning(self, text: str) -> list[C]:
        """Those whose stored form has this text as a whole key or value. A field at its default is not stored."""
        quoted, sheets = encode(text), zip(self, chain.from_iterable(self.pages), strict=False)
        stored = [each for each, sheet in sheets if each not in self.in_play and quoted in bytes(sheet)]
        return self.in_order([*stored, *(each for each, sheet in self.in_play.items() if quoted in encode(sheet))])

    def add(self, character: C) -> None:
        """Take in a new character, or one whose name or kind may have changed."""
        id, roster = character.id, self.roster
        if (place := roster.places.get(id, self.size)) < self.size:
            if not roster.lists(place, character):
                roster = self.roster = roster.first(self.size)
                roster.names[place], roster.groups[place] = character.name, character.group
        else:
            if self.size < len(roster.ids) and not roster.lists(self.size, character):
                roster = self.roster = roster.first(self.size)
            if self.size == len(roster.ids):
                roster.append(character)
            self.size += 1
        self.in_play[id] = character
        if (character.kind == "pc") != (id in self.hero_ids):
            self.hero_ids = tuple(sorted({id}.symmetric_difference(self.hero_ids), key=roster.places.__getitem__))

    def put_away(self) -> None:
        """Write those in play back to their pages."""
        if not self.in_play:
            return
        pages, places, own = self.pages, self.roster.places, set()
        for id, character in self.in_play.items():
            (number, line), sheet = divmod(places[id], PAGE), Raw(encode(character))
            if number == len(pages):
                pages.append([])
            if line < len(pages[number]) and pages[number][line] == sheet:
                continue
            if number not in own:
                pages[number] = pages[number].copy()
                own.add(number)
            pages[number][line : line + 1] = (sheet,)
        self.in_play = {}

    def settle(self) -> None:
        """Take the one form in which equal casts are encoded alike."""
        self.put_away()
        if self.size < len(self.roster.ids):
            self.roster = self.roster.first(self.size)

    def copy(self) -> "Cast[C]":
        self.put_away()
        copy: Cast[C] = Cast(self.roster, self.size, self.hero_ids, self.pages.copy())
        copy.holds_only(self._kind)
        return copy

    def __or__(self, others: Mapping[str, C]) -> "Cast[C]":
        """A copy with these characters too, in place of any who have their ids."""
        copy = self.copy()
        for character in others.values():
            copy.add(character)
        return copy

    def differing(self, other: "Cast[C]") -> list[str]:
        """The ids of those who are not the same in both casts: first this one's in order, then the other's."""
        self.put_away()
        other.put_away()
        ours, theirs, shared = self.roster.ids, other.roster.ids, min(self.size, other.size)
        if ours is theirs or ours[:shared] == theirs[:shared]:
            ids = [ours[place] for place in self._unlike_places(other)]
            return [*self._really_unlike(other, ids), *ours[shared : self.size], *theirs[shared : other.size]]
        mine, others = (dict(zip(cast, chain.from_iterable(cast.pages), strict=True)) for cast in (self, other))
        return self._really_unlike(other, [id for id in mine | others if mine.get(id) != others.get(id)])

    def _unlike_places(self, other: "Cast[C]") -> Iterator[int]:
        for number, (ours, theirs) in enumerate(zip(self.pages, other.pages, strict=False)):
            if ours is theirs:
                continue
            if ours == theirs:
                other.pages[number] = ours  # the next comparison need not read it
            else:
                pairs = enumerate(zip(ours, theirs, strict=False), number * PAGE)
                yield from [place for place, (one, another) in pairs if one is not another and one != another]

    def _really_unlike(self, other: "Cast[C]", ids: list[str]) -> list[str]:
        """Equal characters are encoded differently if a table of theirs is in another order."""
        return [id for id in ids if self.get(id) != other.get(id)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cast) or (self.size, self.hero_ids) != (other.size, other.hero_ids):
            return False
        self.put_away()
        other.put_away()
        ours, theirs = self.roster, other.roster
        if any(self.get(ours.ids[place]) != other.get(theirs.ids[place]) for place in self._unlike_places(other)):
            return False
        return ours is theirs or ours.first(self.size) == theirs.first(self.size)

    def __ne__(self, other: object) -> bool:
        return not self == other
