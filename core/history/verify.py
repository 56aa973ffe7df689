"""Checking a campaign file from end to end: its pages, its chain, its snapshots and a seal."""

import re
from collections.abc import Iterator

import msgspec

from ..errors import DamagedFile, Refusal
from ..progress import Progress
from ..store.log import PAGE, Log
from .timeline import Timeline


class Fault(msgspec.Struct, frozen=True):
    """One thing that is wrong with a file, and what to do about it."""

    entry: int | None
    message: str
    remedy: str


class Verification(msgspec.Struct, frozen=True):
    """The result of checking a file."""

    ok: bool
    entries: int
    seal: str
    faults: list[Fault]


def verify(timelines: list[Timeline], seal: str | None, progress: Progress) -> Verification:
    story = timelines[0].story
    tip = story.log.tip(story.head)
    faults = [] if seal is None else list(_seal(story.log, tip.n, seal))
    try:
        for row in story.log.rows(1, tip.n):
            if row.n % PAGE == 0:
                progress(PAGE)
        _pages(story.log)
        for timeline in timelines:
            faults += _snapshots(timeline)
    except DamagedFile as damage:
        faults.insert(0, Fault(damage.entry, damage.message, damage.hint))
    return Verification(not faults, tip.n, tip.seal, faults)


def _seal(log: Log, head: int, seal: str) -> Iterator[Fault]:
    found = re.fullmatch(r"#?(\d{1,12})-([0-9a-f]{12,64})\.?", seal.strip().lower())
    if not found:
        raise Refusal(f"'{seal[:40]}' is not a seal.", "A seal looks like 57-9f3a1c04be72: `session end` prints one.")
    n, remedy = (int(found[1]), "Check the seal's spelling, and look for a later or truer copy of the campaign.")
    if n > head:
        yield Fault(head + 1, f"The seal covers {n} entries, and the log ends at {head}: its tail is lost.", remedy)
    elif not log.tip(n).hash.startswith(found[2].encode()):
        yield Fault(n, f"The log up to entry {n} is not the one that was sealed.", remedy)


def _pages(log: Log) -> None:
    """Have SQLite check its pages. The indexes matter too: corrections are found through them."""
    report = log.db.value("PRAGMA integrity_check(1)")
    if report != b"ok":
        raise DamagedFile(f"The file is damaged outside its entries ({report.decode(errors='replace')}).")


def _snapshots(timeline: Timeline) -> Iterator[Fault]:
    story, state, at = timeline.story, timeline.snapshot(0)[1], 0
    for root in timeline.snapshot_store.roots(timeline.view):
        stored = timeline.snapshot_store.state(timeline.view, root)
        if stored is None:
            continue
        try:
            agrees = root <= story.head and timeline.advance(state, at, root) == story.codec.state.decode(stored)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
            agrees = False
        at = root
        if not agrees:
            if story.log.tip().n == story.head:  # else a writer has since mended it for a longer log
                message = f"The snapshot at entry {root} does not follow from the log."
                yield Fault(root, message, "`rosebook rebuild` makes the snapshots anew.")
            return
