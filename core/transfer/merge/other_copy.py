"""Reading another copy of a campaign without touching it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from ...errors import DamagedFile, FileTrouble, Refusal
from ...history.opening import open_database
from ...history.story import Story
from ...history.timeline import Timeline
from ...store.database import Database
from ...store.files import is_campaign, scratch_folder
from ...store.journals import ENDINGS, leftovers
from ...store.log import Log
from ...store.snapshots import SnapshotStore


@contextmanager
def other_copy(path: str, ours: Story) -> Iterator[Timeline]:
    """The timeline of a copy of this campaign."""
    if not os.path.isfile(path):
        raise FileTrouble(f"There is no campaign file at {path}.", "Name the other copy of this campaign.")
    with ExitStack() as stack:
        with blamed(path):
            db = stack.enter_context(closing(_opened(path, stack)))
            log = Log(db)
            first, head = log.row(1), log.tip().n
        if first.hash != ours.log.row(1).hash:
            hint = "Only copies of one file merge. `rosebook add --from FILE` takes sheets from elsewhere."
            raise Refusal(f"{path} is another campaign, not a copy of this one.", hint)
        yield Timeline(Story(log, ours.codec, head), SnapshotStore(db, ours.codec.game.fold_version))


def _opened(path: str, stack: ExitStack) -> Database:
    """The copy as it lies. One with a journal is read from a duplicate, since SQLite must write to take that in."""
    try:
        if not is_campaign(path):
            hint = "Name the other copy. For a jsonl export, first make a campaign of it with `rosebook import`."
            raise FileTrouble(f"{path} is not a Rosebook campaign, or its first bytes are damaged.", hint)
        if not leftovers(path):
            return Database(path, as_it_lies=True)
        duplicate = os.path.join(stack.enter_context(scratch_folder()), "copy")
        _duplicate(path, duplicate)
    except OSError as error:
        hint = "Check its permissions, and that the temporary folder has room for a duplicate of it."
        raise FileTrouble(f"Cannot read {path}: {error.strerror or error}.", hint) from None
    return open_database(path, duplicate)


def _duplicate(path: str, duplicate: str) -> None:
    source = os.path.realpath(path)
    before = _stamp(source)
    shutil.copyfile(source, duplicate)
    for ending in ENDINGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(source + ending, duplicate + ending)
    if _stamp(source) != before:
        raise FileTrouble(f"{path} changed while it was being read.", "Wait until it is at rest, and try again.")


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


@contextmanager
def blamed(path: str) -> Iterator[None]:
    """A block that reads the copy, so that any damage is said to be there."""
    try:
        yield
    except DamagedFile as damage:
        error = DamagedFile(f"The copy {path} cannot be merged. {damage.message}", damage.entry)
        error.hint = (
            "If it is still being copied, wait. Otherwise save what is sound with "
            "`rosebook -c COPY export -o saved.jsonl`, `import` that, and merge the new file."
        )
        error.args = (f"{error.message} {error.hint}",)
        raise error from None
