"""Subjects: who and what the story has named, under which names, and which have turned out to be the same."""

import unicodedata
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

NOTED = "@s"  # the start of the id of a subject that only notes have made


def identity(name: str) -> str:
    """What no two names may share. Rene and René are two."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(folded.replace("-", " ").replace("_", " ").replace("’", "'").split())


def noted_id(name: str) -> str:
    """The id that a subject gets from the first note to name it. No one entry makes it, so it goes by that name."""
    return NOTED + sha256(identity(name).encode()).hexdigest()[:12]


class Subject(Struct, frozen=True, omit_defaults=True, gc=False):
    """A subject, or the part of a character that is no part of their sheet, which has no `name` or `kind`."""

    name: str = ""
    kind: str = ""
    summary: str = ""
    aliases: tuple[str, ...] = ()
    into: str = ""  # the subject that this one has been joined to


UNDESCRIBED = Subject()


class Subjects(Struct, omit_defaults=True, gc=False):
    """The subjects by id. Each is replaced, and never changed."""

    by_id: dict[str, Subject] = {}
    named: dict[str, str] = {}  # by `identity`: the ids of those without a sheet
    aliased: dict[str, tuple[str, ...]] = {}  # by `identity`: the ids of those who have that alias

    def copy(self) -> "Subjects":
        return Subjects(self.by_id.copy(), self.named.copy(), self.aliased.copy())

    def __getitem__(self, id: str) -> Subject:
        return self.by_id.get(id, UNDESCRIBED)

    def today(self, reference: str) -> str:
        """The id that a stored id or name now stands for."""
        id = reference if reference[:1] in "@*" else self.named.get(identity(reference)) or noted_id(reference)
        while into := self[id].into:
            id = into
        return id

    def joined_to(self, id: str) -> list[str]:
        """An id, and those that have been joined to it."""
        return [id, *(each for each, subject in self.by_id.items() if subject.into and self.today(each) == id)]

    def put(self, id: str, subject: Subject) -> None:
        old, self.by_id[id] = self[id], subject
        if old.name and self.named.get(identity(old.name)) == id:
            del self.named[identity(old.name)]
        if subject.name and not subject.into:
            self.named[identity(subject.name)] = id
        for key in map(identity, old.aliases):
            if others := tuple(each for each in self.aliased.pop(key, ()) if each != id):
                self.aliased[key] = others
        for key in map(identity, subject.aliases):
            self.aliased[key] = (*self.aliased.get(key, ()), id)

    def add_aliases(self, id: str, aliases: tuple[str, ...], name: str) -> None:
        """Give a subject further aliases. Its own `name` is none."""
        spellings = {identity(each): each for each in (*self[id].aliases, *aliases) if identity(each) != identity(name)}
        if tuple(spellings.values()) != self[id].aliases:
            self.put(id, replace(self[id], aliases=tuple(spellings.values())))
