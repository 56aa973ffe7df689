"""Lines that do several things. Each is recorded as ordinary entries, under one that closes them."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ...events import corrections as k
from ...events.base import Command, Compound, Event
from ...events.entry import Changes, Remarks, Version, Workings
from ..errors import Refusal
from ..history.recent_states import RecentStates
from ..history.story import NO_REMARKS
from .receipt import Receipt, just_decided
from .writer import Writer


class Recorder(Protocol):
    """What records each part."""

    writer: Writer

    def recent(self) -> RecentStates: ...

    def record(self, command: Command, remarks: Remarks) -> Receipt: ...


class Part(NamedTuple):
    """One of the entries of a line. It is made only once those before it are recorded."""

    command: Command
    secret: bool = False


def record_parts(recorder: Recorder, command: Compound, remarks: Remarks) -> Receipt:
    """Record each part, and the entry that closes them if there are several. The first has the line's reason."""
    writer, parts = recorder.writer, list[Receipt]()
    for part in _parts(recorder, command, remarks.secret):
        own = replace(remarks, secret=part.secret, why="" if parts else remarks.why)
        parts.append(recorder.record(part.command, own))
    if len(parts) == 1:
        return parts[0]
    first, n = parts[0].told.entry, writer.tip.n + 1
    writer.append(closing := k.Whole(first), NO_REMARKS, Changes(script=tuple(range(first, n))), roots=(n, n))
    story, result = writer.story(), {key: value for each in parts for key, value in each.result.items()}
    told = just_decided(story, recorder.recent().state, writer.time, Version[Event](n), Workings(closing), NO_REMARKS)
    return Receipt(entry=n, result=result, told=told, story=story, parts=parts)


def _parts(recorder: Recorder, command: Compound, secret: bool) -> Iterator[Part]:
    if secret:
        raise Refusal("That line is meant for the players, and takes no --secret.", "Leave it out.")
    assert isinstance(command, k.RevealMany)
    story = recorder.writer.story()
    for n in dict.fromkeys(command.entries):
        if not story.secret(n) or recorder.writer.story().secret(n):  # revealing one may reveal its follow-ups
            yield Part(k.Reveal(n))
