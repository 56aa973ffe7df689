"""A new campaign file made from a jsonl export, and kept only if its whole story can be read."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from ...events.common import CharacterAdded, SheetSet
from ...projections.state import AnyState
from ..errors import DamagedFile, Refusal
from ..history.positions import END, START
from ..history.story import Slot, Story
from ..history.verdicts import Case
from ..progress import Progress, metered
from ..queries.view import View
from ..rules.game import Game
from ..store.database import Database
from ..store.files import whole_file
from ..store.log import Log
from ..wording.phrasing import say
from .read_jsonl import AGAIN, Export


def restore(
    source: str, path: str, cut_short: bool, progress: Progress, rebuilt: Callable[[Database, Game], View]
) -> None:
    """Make the file. `rebuilt` gives a view of a filled database, with its snapshots made anew."""
    export = Export(source, progress, cut_short)
    with whole_file(path, as_private_as=source) as draft, closing(Database(draft, new=True)) as db:
        with db.writing():
            export.fill(Log(db))
        _try_out(
            partial(rebuilt, db, export.game), source, lambda done: progress(done * export.kilobytes // export.tip.n)
        )


def _try_out(rebuilt: Callable[[], View], source: str, progress: Progress) -> None:
    """Fold, judge and word the whole story. All three trust what is stored, so a forged entry can raise anything."""
    reached = 0
    try:
        view = rebuilt()
        story = view.replayer().corrected(START, END, everything=True, only=partial(_judged, view.story))
        for entry in metered(story, progress):
            for event in entry.events:
                say(view.game, event, entry.name)
            reached = entry.summary()["entry"]
        view.status()
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, DamagedFile):
            raise
        where = f", after #{reached}" if reached else ""
        raise Refusal(f"{source} holds an entry that Rosebook could not have recorded{where}.", AGAIN) from error


def _judged(story: Story, state: AnyState, slot: Slot) -> bool:
    """A filter that judges each slot and keeps it. Any verdict will do, since rules change."""
    for event in slot.events:
        if isinstance(event, CharacterAdded | SheetSet):
            for key in event.keys:
                if key.rstrip("+-") not in story.codec.game.keys:
                    raise KeyError(key)
    if slot.standing:
        Case(story, slot).judge(state)
    return True
