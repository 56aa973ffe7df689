"""Which notes each file became when it was read before. Its folder may since have been moved or copied."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import PurePath

from msgspec import Struct

from ....events.common import Note, NoteFile
from ...history.story import Story
from ...rules.names import identity
from .note_files import MarkdownFile


class Earlier(Struct, eq=False):
    """A file that has been read. `notes` has each standing note of it by its entry. A merge may bring a part twice."""

    path: str  # absolute
    notes: dict[int, NoteFile]

    @property
    def digest(self) -> str:
        return next(iter(self.notes.values())).digest


def stored_path(path: str, home: str) -> str:
    """A path from the campaign's folder, so that the two can move together."""
    with suppress(ValueError):  # on another drive
        path = os.path.relpath(path, home)
    return PurePath(path).as_posix().encode(errors="replace").decode()


def earlier_files(story: Story, home: str) -> list[Earlier]:
    """A note that has since been amended by hand still stands for its file, as that was last read."""
    found: dict[str, Earlier] = {}
    holders = story.log.db.query("""SELECT n FROM entries WHERE instr(command, '"file":{') AND n <= ?""", (story.head,))
    for (n,) in holders:
        if story.has_slot(n) and story.stands(n):
            wordings = (story.command(each) for each in reversed((n, *story.at(n).amendments(n))))
            notes = (getattr(each, "command", each) for each in wordings)
            file = next(note.file for note in notes if isinstance(note, Note) and note.file)
            path = os.path.normpath(os.path.join(home, file.path))
            found.setdefault(path, Earlier(path, {})).notes[n] = file
    return list(found.values())


def matched(
    files: Sequence[MarkdownFile], earlier: Iterable[Earlier], home: str, text_of: Callable[[Earlier], str]
) -> dict[str, Earlier]:
    """By a file's path, what it was. The surest signs are tried first."""
    matching = _Matching(files, earlier)
    matching.by(lambda file: os.path.normpath(os.path.join(home, stored_path(file.path, home))), lambda old: old.path)
    matching.by(lambda file: (_name(file.path), file.digest), lambda old: (_name(old.path), old.digest))
    copies = matching.copied_folders()

    def was_moved(file: MarkdownFile, old: Earlier) -> bool:
        """A namesake in another folder is another file, unless it has much of the old one's text."""
        if _move(old.path, file.path) in copies:
            return True
        same_folder = _parts(old.path)[:2] == _parts(file.path)[:2]
        return _is_gone(old.path, file.path) and (same_folder or _share_words(text_of(old), file.body))

    matching.by(lambda file: _name(file.path), lambda old: _name(old.path), was_moved)
    matching.by(  # renamed
        lambda file: file.digest,
        lambda old: old.digest,
        lambda file, old: bool(file.body) and _is_gone(old.path, file.path),
    )
    matching.join_doubles()
    return matching.found


class _Matching:
    """Files and earlier files that are being paired."""

    def __init__(self, files: Sequence[MarkdownFile], earlier: Iterable[Earlier]) -> None:
        self.files, self.left = files, dict.fromkeys(earlier)
        self.found: dict[str, Earlier] = {}

    def by(
        self,
        key: Callable[[MarkdownFile], object],
        old_key: Callable[[Earlier], object],
        fits: Callable[[MarkdownFile, Earlier], bool] = lambda file, old: True,
    ) -> None:
        """Pair those that have one key and fit, first those whose paths end most alike."""
        files, olds = [file for file in self.files if file.path not in self.found], list(self.left)
        paths = (*(file.path for file in files), *(old.path for old in olds)) if files and olds else ()
        ends = {path: _parts(path) for path in paths}
        for depth in range(max(map(len, ends.values()), default=0), -1, -1) if ends else ():
            waiting: defaultdict[object, list[Earlier]] = defaultdict(list)
            for old in filter(self.left.__contains__, reversed(olds)):
                waiting[old_key(old), ends[old.path][:depth]].append(old)
            for file in (file for file in files if file.path not in self.found):
                alike = waiting[key(file), ends[file.path][:depth]]
                while alike and not fits(file, alike[-1]):
                    alike.pop()
                if alike:
                    self.found[file.path] = alike.pop()
                    del self.left[self.found[file.path]]

    def copied_folders(self) -> set[tuple[object, ...]]:
        """The moves that at least half of the files which they could account for have made unchanged."""
        moves = Counter(_move(old.path, path) for path, old in self.found.items() if old.path != path)
        left, unmatched = (
            {_parts(old.path) for old in self.left},
            [each for each in self.files if each.path not in self.found],
        )
        return {
            (source, target)
            for (source, target), count in moves.most_common(1)
            if count >= sum((*_parts(file.path)[: -len(target) or None], *source) in left for file in unmatched)
        }

    def join_doubles(self) -> None:
        """Take in what another copy of the campaign read of the same files, in a folder that is not here."""
        known = {(_name(old.path), old.digest): (path, old) for path, old in self.found.items()}
        for other in self.left:
            path, old = known.get((_name(other.path), other.digest), ("", other))
            if path and _is_gone(other.path, path):
                old.notes |= other.notes


def _share_words(*texts: str) -> bool:
    """Whether more than half of the words of the shortest text are in all."""
    words = [set(text.casefold().split()) for text in texts]
    return 2 * len(set.intersection(*words)) > (fewest := min(map(len, words))) or not fewest


def _parts(path: str) -> tuple[str, ...]:
    """A path's names from the file's upwards, whatever their letter case."""
    return tuple(map(identity, reversed(PurePath(path).parts)))


def _name(path: str) -> str:
    return identity(os.path.basename(path))


def _move(old: str, new: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The two folders, from which two paths go on alike."""
    source, target = _parts(old), _parts(new)
    shared = len([*takewhile(bool, map(eq, source, target))])
    return source[shared:], target[shared:]


def _is_gone(old: str, new: str) -> bool:
    """Whether a file is neither where it was, nor in a folder of that name near the one that may be it."""
    places = (old, *(os.path.join(folder, *PurePath(old).parts[-2:]) for folder in PurePath(new).parents))
    return not any(
        os.path.exists(each) and not (os.path.exists(new) and os.path.samefile(each, new)) for each in places
    )
