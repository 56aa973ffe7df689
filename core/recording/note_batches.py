"""Recording many notes and amendments of notes as one.

Each amendment on its own would walk the story from its note to the end. So, as in a merge, all are appended first, and
the entry that closes them makes one search for ripples.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events import corrections as k
from ...events.base import Event
from ...events.common import Note
from ...events.entry import Changes, Remarks, Version, Workings
from ...projections.state import AnyState
from ..errors import Refusal
from ..history import verdicts
from ..history.codec import validated
from ..history.overlay_loader import Draft
from ..history.timeline import Timeline, after
from ..rules import common
from ..rules.game import Game
from ..rules.ruling import AnyRuling, Die, Ruling
from .corrections.apply import Revision
from .writer import Writer


class NoteBatch(Struct):
    """Notes as they will be stored, and what is to become of earlier ones, by their entries."""

    added: list[Note] = []
    amended: dict[int, Note] = {}
    reveals: list[int] = []
    surplus: list[int] = []  # to be undone


def record_batch(
    writer: Writer, die: Die, batch: NoteBatch, remarks: Remarks
) -> tuple[int | None, list[dict[str, Any]]]:
    """Within a transaction: the entry that takes the batch back if it is undone, and the batch's ripples."""
    if not writer.upkeep:
        raise Refusal("Files cannot be read into the past.", "Take that line out, and run it on its own.")
    if batch == NoteBatch():
        return None, []
    before, first = Timeline(writer.story(), writer.snapshot_store), writer.tip.n + 1
    if batch == NoteBatch(batch.added[:1]):
        _add(writer, before.state(), batch.added, remarks)
        return first, []
    state, versions = before.state(), list(_amended_versions(before, batch.amended))
    with writer.all_or_nothing():
        writer.upkeep = False
        try:
            _correct(writer, before, batch, versions, remarks.secret)
            _add(writer, state, batch.added, Remarks(secret=remarks.secret))
        finally:
            writer.upkeep = True
        changes = Changes[Event](script=tuple(range(first, writer.tip.n + 1)), off=tuple(sorted(batch.surplus)))
        receipt = Revision(
            writer, before.story, Draft(writer.tip.n + 1, k.Whole(first), changes), remarks, die
        ).correct()
    return receipt.entry, receipt.ripples


def _decided(game: Game, state: AnyState, n: int, note: Note) -> Version[Event]:
    ruling: AnyRuling = Ruling(state, n, None, reports=False)
    common.decide(game, ruling, validated(note))
    return Version(n, tuple(ruling.events), verdicts.links(ruling, note))


def _amended_versions(timeline: Timeline, amended: dict[int, Note]) -> Iterator[Version[Event]]:
    if positions := sorted(timeline.story.at(n).position(n) for n in amended):
        walk = timeline.walk(positions[0], after(positions[-1]))
        yield from (_decided(timeline.game, walk.state, slot.n, amended[slot.n]) for slot in walk if slot.n in amended)


def _correct(writer: Writer, before: Timeline, batch: NoteBatch, versions: list[Version[Event]], secret: bool) -> None:
    """Append the amendments and the reveals. An amendment gives every field, so that a merge mixes no two."""
    story, revealed = before.story, set(batch.reveals)
    for version in versions:
        n, note = version.slot, batch.amended[version.slot]
        root, needs = story.at(n).position(n)[0], (*sorted(story.at(n).amendments(n)), writer.tip.n + 1)
        amendment, remarks = k.Amend(n, note, note.__struct_fields__), Remarks(secret=secret or n in revealed)
        writer.append(
            amendment, remarks, Changes(amends=n), [(replace(version, needs=needs), Workings(note))], (root, root)
        )
    for n in batch.reveals:
        root = story.at(n).position(n)[0]
        writer.append(k.Reveal(n), Remarks(), Changes(reveals=n), roots=(root, root))


def _add(writer: Writer, state: AnyState, notes: list[Note], remarks: Remarks) -> None:
    game = writer.codec.game
    for note in notes:
        version = _decided(game, state, writer.tip.n + 1, note)
        writer.append(note, remarks, versions=[(version, Workings(note))])
        game.fold.evolve(state, version.events)
