"""The subjects of the notes that files become.

What the players will have of a note must not depend on a secret. So a link is theirs only if its words are the name of
a file in the same reading, or of a subject that they know. Any other is hidden: its words might be a disguise.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....events.common import Note, NoteFile
from ....events.entry import Position
from ....projections.state import AnyState
from ....projections.subjects import NOTED, noted_id
from ...history.story import Story
from ...history.walk import END
from ...prose import quoted
from ...rules import links
from ...rules.names import creator, identity
from .note_files import MarkdownFile, as_name


class _Subject(NamedTuple):
    """A subject's name, and its id if it is in the story."""

    name: str
    id: str = ""
    first_name: str = ""  # of one that notes made and that has been renamed: it leads to them at any position


class _Directory:
    """The subjects of a state by their whole names and aliases, as `identity` spells them."""

    def __init__(self, state: AnyState) -> None:
        known, cast = state.records.subjects, state.characters
        first_names = {id: each for id in known.named.values() for each in known[id].aliases if noted_id(each) == id}
        by_id = {id: _Subject(known[id].name, id, first_names.get(id, "")) for id in known.named.values()}
        by_id |= {id: _Subject(name, id) for id, name in zip(cast, cast.names(), strict=True)}
        self.named = {identity(each.name): each for each in by_id.values()}
        self.aliased = defaultdict(
            set, {key: {by_id[id] for id in ids if id in by_id} for key, ids in known.aliased.items()}
        )

    def find(self, name: str) -> _Subject | None:
        """An alias that several have leads to none of them."""
        bearers = self.aliased.get(identity(name), set())
        return self.named.get(identity(name)) or (next(iter(bearers)) if len(bearers) == 1 else None)


class Filing:
    """The maker of one reading's notes, from the Narrator's state and the players'."""

    def __init__(self, story: Story, ours: AnyState, theirs: AnyState, files: Sequence[MarkdownFile]) -> None:
        self._story, self._state, self._files = story, ours, files
        self._ours, self._theirs = _Directory(ours), _Directory(theirs)
        self._of_files = {
            identity(file.name): self._ours.find(file.name) or _Subject(file.name) for file in files[::-1]
        }
        for file in files:
            for alias in file.aliases:
                self._ours.aliased[identity(alias)].add(self._of_files[identity(file.name)])

    def about(self, file: MarkdownFile, position: Position, open: bool) -> tuple[str, ...]:
        """The subject of a file. For an `open` note, it is as the players' story would take the name."""
        subject = self._for_players(file.name) if open else self._of_files[identity(file.name)]
        return (self._stored(subject or _Subject(file.name), position),)

    def note(
        self,
        file: MarkdownFile,
        spans: Sequence[links.Span],
        mark: NoteFile,
        about: tuple[str, ...],
        position: Position,
    ) -> Note:
        shown, hidden = dict[str, None](), {self._stored(self._of_files[identity(file.name)], position): None}
        for link in dict.fromkeys(link for span in spans for link in span.links):
            if name := as_name(link.target):
                meant = self._of_files.get(identity(name)) or self._ours.find(name) or _Subject(name)
                hidden[self._stored(meant, position)] = None
                if not link.hidden and (subject := self._for_players(name)):
                    shown[self._stored(subject, position)] = None
        source, text = "".join(span.source for span in spans).strip("\n").rstrip(), links.words_of(spans)
        return Note(
            text,
            about,
            new=about[0][0] != "@",
            source="" if source == text else source,
            links=tuple(each for each in shown if each not in about),
            hidden=tuple(each for each in hidden if each not in about and each not in shown),
            aliases=() if mark.part else file.aliases,
            file=mark,
        )

    def _for_players(self, name: str) -> _Subject | None:
        """One whom they do not know goes by name, and the Narrator's story joins that to its namesake."""
        if known := self._theirs.find(name):
            return known
        own = self._of_files.get(identity(name))
        return _Subject(own.name) if own and identity(own.name) == identity(name) else None

    def _stored(self, subject: _Subject, position: Position) -> str:
        """An id, or the name of a subject that is added only after this position, or that only notes have made."""
        if subject.id.startswith(NOTED):
            return subject.name if position == END else subject.first_name or subject.name
        added = creator(subject.id)
        return subject.id if added and self._story.at(added).position(added) < position else subject.name

    def kept_apart(self, files: Iterable[MarkdownFile], open: bool) -> Iterator[str]:
        """What to say of each name in these files that will be both a subject and another's alias."""
        today = self._state.records.subjects.today
        for file in files:
            own = self._of_files[identity(file.name)]
            found = (
                self._ours.named.get(identity(each)) for each in file.aliases if identity(each) not in self._of_files
            )
            others = [each for each in found if each and each != own]
            apart = [each.name for each in others if each.id.startswith(NOTED)]
            if own.id not in self._state.characters:
                for name in (each.name for each in others if not each.id.startswith(NOTED)):
                    yield f"{own.name} has the alias {name}, who is in the story already. {if_one(own.name, name)}"
            if open and not (self._for_players(file.name) or self._state.exists(today(file.name))):
                apart.append(file.name)
            for name in apart:
                yield f"{name} is a subject of its own, and also an alias of {own.name}. {if_one(name, own.name)}"


def if_one(name: str, other: str, secret: bool = True) -> str:
    """The advice on how to join two subjects."""
    return f"If they are one: `set {quoted(name)} same_as={quoted(other)}{' --secret' if secret else ''}`."
