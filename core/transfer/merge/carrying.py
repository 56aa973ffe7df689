"""Carrying an entry from another copy: read there, renumbered, and appended here."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ....events.base import Command, Event
from ....events.corrections import Accept, Insert
from ....events.entry import Changes, Position, Remarks, Version, Workings
from ...errors import DamagedFile
from ...history import verdicts
from ...history.codec import decode
from ...history.story import Story
from ...history.timeline import Timeline, after
from ...recording.writer import Writer
from .copies import Copies
from .lineage import Branch
from .references import Renumbering, person_keys


class Entry(Struct):
    """All that one row stores. Its own slot, if it has one, is the last of `versions`."""

    time: str
    command: Command
    remarks: Remarks
    changes: Changes[Event]
    versions: tuple[tuple[Version[Event], Workings[Command]], ...]


def read(story: Story, n: int) -> Entry:
    row, codec, command, changes = story.row(n), story.codec, story.command(n), story.changes(n)
    workings = decode(codec.workings, row.workings or b"[]", n)
    if len(workings) != len(changes.versions):
        raise DamagedFile(f"Entry {n} lacks a part of its changes.", n)
    versions = list(zip(changes.versions, workings, strict=True))
    if row.links is not None:
        slot = story.recorded(n)
        dice, checks = decode(codec.dice, row.dice or b"{}", n), decode(codec.checks, row.checks or b"[]", n)
        versions.append((Version(n, slot.events, slot.links), Workings(command, dice, checks)))
    return Entry(row.time.decode(), command, story.remarks(n), replace(changes, versions=()), tuple(versions))


def referred_to(story: Story, n: int) -> set[int]:
    found: set[int] = set()

    def note(entry: int) -> int:
        found.add(entry)
        return entry

    Renumbering(note, person_keys(story.codec.game))(read(story, n))
    return found


class Carried(Struct):
    """An entry in our numbers, ready to be appended."""

    entry: Entry
    reaches: list[int]  # the entries whose slots it bears on, if it has changes


def carried(copies: Copies, theirs: Branch, positions: dict[int, Position]) -> Iterator[Carried]:
    ours, story, lineage, renumber = copies.ours, copies.theirs, copies.lineage, copies.renumber
    digests = _digests(copies.there, lineage.new, renumber)
    for n in lineage.new:
        entry = read(story, n)
        changes = entry.changes
        if isinstance(entry.command, Accept) and (cause := entry.command.caused_by) and theirs.is_local(cause):
            entry.command = replace(entry.command, caused_by=None)
        if changes.accepts:
            accepts = {slot: digests.get((slot, old), old) for slot, old in changes.accepts.items()}
            entry.changes = replace(changes, accepts=accepts)
        entry.versions = tuple((_accepted(version, digests), workings) for version, workings in entry.versions)
        entry.remarks = replace(entry.remarks, origin=theirs.origins[n])
        switched = (*changes.off, *changes.on)
        actions = [story.follows(each) for each in switched]
        actions = [*map(lineage.number, actions), *(ours.follows(lineage.number(each)) for each in switched)]
        entry = renumber(entry)
        place = positions[lineage.number(n)]
        if len(place) > 1 and story.has_slot(n):
            inserted = entry.command if isinstance(entry.command, Insert) else Insert(place[-3], entry.command)
            entry.command, entry.changes = replace(inserted, entry=place[-3]), replace(entry.changes, place=place)
        yield Carried(entry, [each for each in (*_concerned(entry), *actions) if each])


def _concerned(entry: Entry) -> Iterator[int]:
    changes = entry.changes
    yield from (changes.follows, changes.amends, changes.reveals, *changes.place[:1], *(changes.accepts or ()))
    yield from (*changes.off, *changes.on, *changes.undoes, *changes.redoes, *changes.script, *changes.ripples)
    yield from (each for version, _ in entry.versions for each in (version.slot, version.follows))


def _accepted(version: Version[Event], digests: dict[tuple[int, str], str]) -> Version[Event]:
    digest = digests.get((version.slot, version.links.accepted))
    return replace(version, links=replace(version.links, accepted=digest)) if digest else version


def _digests(copy: Timeline, new: list[int], renumber: Renumbering) -> dict[tuple[int, str], str]:
    """For each slot that these entries accept, and its verdict's digest there: the digest in our numbers."""
    story, slots = copy.story, set[int]()
    for changes in map(story.changes, new):
        slots.update(changes.accepts or (), (each.slot for each in changes.versions if each.links.accepted))
    positions = sorted(story.at(n).position(n) for n in slots)
    digests = {}
    if positions:
        walk = copy.walk(positions[0], after(positions[-1]))
        for slot in walk:
            if slot.n in slots:
                verdict = verdicts.verdict(verdicts.Case(story, slot).judge(walk.state))
                kinds = sorted(renumber.text(each) for each in verdict if isinstance(each, str))
                ours: list[str | Event] = [*(renumber(each) for each in verdict if not isinstance(each, str)), *kinds]
                digests[slot.n, verdicts.digest_of(verdict)] = verdicts.digest_of(ours)
    return digests


def append(writer: Writer, carried: Carried) -> None:
    """Append an entry with the time of its first recording.

    The copies may have the same entries in another order, so its earliest root is worked out anew.
    """
    entry, n, now = carried.entry, writer.tip.n + 1, writer.time
    earlier = {each for each in carried.reaches if each < n}
    roots = (min(writer.log.row(each).alters or each for each in earlier), n) if earlier else None
    writer.time = entry.time
    try:
        writer.append(entry.command, entry.remarks, entry.changes, entry.versions, roots)
    finally:
        writer.time = now
