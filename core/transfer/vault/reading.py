"""A reading of Markdown files: what each adds to the story, or changes in it."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.common import Note, NoteFile, subjects_of
from ....events.entry import Remarks
from ....projections.state import AnyState
from ...history.timeline import Timeline
from ...history.walk import END
from ...prose import listed
from ...recording.note_batches import NoteBatch, record_batch
from ...recording.writer import Writer
from ...rules.names import identity
from ...rules.ruling import Die
from .filing import Filing, if_one
from .matching import Earlier, earlier_files, matched, stored_path
from .note_files import MarkdownFile, name_of, read_files
from .splitting import parts_of

_FILING_KEYS = ("tags", "tag", "cssclasses", "created", "modified", "updated")  # which nobody would miss


class NotesRead(Struct, kw_only=True):
    """The result of a reading. Its numbers count files, and `entry` is None if it recorded nothing."""

    entry: int | None = None
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    passed_over: int = 0  # as Rosebook's own exports
    amended: list[str] = []  # the names of the files that have changed
    revealed: list[str] = []  # the names of the files whose notes were secret, and are open now
    secret_again: list[str] = []
    ripples: list[dict[str, Any]] = []
    notices: list[str] = []


def read_notes(writer: Writer, die: Die, path: str, encoding: str | None, remarks: Remarks) -> NotesRead:
    result = NotesRead()
    found = read_files(path, encoding, result.notices.append)
    result.passed_over = found.passed_over
    files = [file for file in found.files if remarks.secret or not file.secret]
    if withheld := [file.name for file in found.files if file.secret and not remarks.secret]:
        result.notices.append(f"Not read, for holding secrets: {listed(withheld)}. Read those without --open.")
    with writer.transaction():
        reading = _Reading(Timeline(writer.story(), writer.snapshot_store), files, not remarks.secret, result)
        result.entry, result.ripples = record_batch(writer, die, reading.plan(), remarks)
        if reading.renamed:
            result.notices += _left_behind(Timeline(writer.story(), writer.snapshot_store).state(), reading.renamed)
    return result


def _left_behind(state: AnyState, renamed: Mapping[str, str]) -> Iterator[str]:
    """What to say of each subject that other entries keep under its file's old name."""
    today = state.records.subjects.today
    for old, new in renamed.items():
        if state.exists(today(old)) and today(old) != today(new):
            advice = if_one(old, new, secret=False)
            yield f"The file {old} is now {new}, but other entries are still about {old}. {advice}"


def _not_kept(files: Sequence[MarkdownFile]) -> Iterator[str]:
    """What to say of the differences between these files that their notes will not have."""
    if keys := Counter(key for file in files for key in file.other_keys if key.lower() not in _FILING_KEYS):
        commonest = listed((key for key, _ in keys.most_common()), "or")
        yield f"Of the front matter, only aliases are kept, and not {commonest}."
    counts = Counter(identity(file.name) for file in files)
    if shared := {identity(file.name): file.name for file in files if counts[identity(file.name)] > 1}:
        yield f"Files of one name are about one subject: {listed(shared.values())}. To part them, rename one."


class _Reading:
    """The planning of one reading, which counts each file in `result`."""

    def __init__(self, timeline: Timeline, files: Sequence[MarkdownFile], open: bool, result: NotesRead) -> None:
        self.story, self.files, self.open, self.result = timeline.story, files, open, result
        self.home = os.path.dirname(os.path.realpath(self.story.log.db.location))
        self.state, theirs = timeline.state(), Timeline(self.story.for_players(), timeline.snapshot_store).state()
        self.filing, self.batch = Filing(self.story, self.state, theirs, files), NoteBatch()
        self.renamed: dict[str, str] = {}  # the names of files, by those that they had

    def plan(self) -> NoteBatch:
        earlier = matched(self.files, earlier_files(self.story, self.home), self.home, self._text_of)
        taken = [file for file in self.files if self._take(file, earlier.get(file.path) or Earlier(file.path, {}))]
        self.result.notices += *_not_kept(taken), *self.filing.kept_apart(taken, self.open)
        return self.batch

    def _text_of(self, old: Earlier) -> str:
        return " ".join(each.source or each.text for each in map(self.story.asked, old.notes) if isinstance(each, Note))

    def _take(self, file: MarkdownFile, old: Earlier) -> bool:
        """Plan a file's notes. Returns whether any is new, or is to change."""
        story, result, parts = self.story, self.result, parts_of(file.body)
        marks = [NoteFile(stored_path(file.path, self.home), file.digest, part) for part in range(len(parts))]
        renamed = identity(os.path.basename(old.path)) != identity(os.path.basename(marks[0].path))
        had = {(each.digest, each.part) for each in old.notes.values()}
        changed = renamed or had != {(each.digest, each.part) for each in marks}
        standing = sorted(old.notes, key=lambda n: story.at(n).position(n))
        slots = {old.notes[n].part: n for n in reversed(standing)}
        kept = [slots[mark.part] for mark in marks if mark.part in slots]
        opening = [n for n in kept if self.open and story.secret(n)]
        result.added += not standing
        result.changed += bool(standing) and changed
        result.unchanged += not changed
        if not (changed or opening):
            return False
        if renamed and standing:
            self.renamed[name_of(old.path)] = file.name
        result.amended += [file.name] if standing and changed else ()
        result.revealed += [file.name] if opening else ()
        result.secret_again += [file.name] if not (self.open or all(map(story.secret, standing))) else ()
        self.batch.reveals += opening
        self.batch.surplus += (n for n in standing if n not in kept)
        filed = getattr(story.asked(standing[0]), "about", ()) if standing and not (renamed or opening) else ()
        first = next(filter(set(kept).__contains__, standing), None)
        for spans, mark in zip(parts, marks, strict=True):
            n = slots.get(mark.part)
            position = story.at(n).position(n) if n else END
            note = self.filing.note(file, spans, mark, filed or self.filing.about(file, position, self.open), position)
            if not n:
                self.batch.added.append(note)
            elif changed or getattr(story.asked(n), "file", None):  # one amended by hand is revealed as it is
                self.batch.amended[n] = self._still_naming(note, standing) if n == first else note
        return True

    def _still_naming(self, note: Note, replaced: Sequence[int]) -> Note:
        """A note that keeps in the story those subjects of earlier ones that later entries cannot do without."""
        today, named = self.state.records.subjects.today, subjects_of(note)
        former = dict.fromkeys(each for n in replaced for each in subjects_of(self.story.asked(n)) if each[0] != "@")
        needed = (each for each in former if each not in named and today(each) in self._needed)
        return replace(note, hidden=(*note.hidden, *needed))

    @cached_property
    def _needed(self) -> set[str]:
        """Today's ids of the subjects that notes have made, and that an entry holds by its id."""
        sql = """SELECT CAST(command AS TEXT) FROM entries WHERE instr(command, '@s')"""
        held = (id for (command,) in self.story.log.db.query(sql) for id in re.findall(rb"@s[0-9a-f]{12}", command))
        return {self.state.records.subjects.today(id.decode()) for id in held}
