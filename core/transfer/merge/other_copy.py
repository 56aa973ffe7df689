"""Reading another copy of a campaign without touching it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from tempfile import TemporaryDirectory

from ...errors import DamagedFile, FileTrouble, Refusal
from ...history.story import Story
from ...history.timeline import Timeline
from ...store.database import Database
from ...store.files import is_campaign
from ...store.log import Log
from ...store.snapshots import SnapshotStore


@contextmanager
def other_copy(path: str, ours: Story) -> Iterator[Timeline]:
    """The timeline of a copy of this campaign.

    It is read from a scratch duplicate, since SQLite writes to a file that it opens if a journal lies beside it.
    """
    if not os.path.isfile(path):
        raise FileTrouble(f"There is no campaign file at {path}.", "Name the other copy of this campaign.")
    with TemporaryDirectory(prefix="rosebook-") as folder:
        duplicate = os.path.join(folder, "copy")
        _duplicate(path, duplicate)
        with blamed(path):
            db = Database(path, location=duplicate)
        with closing(db):
            log = Log(db)
            with blamed(path):
                first, head = log.row(1), log.tip().n
            if first.hash != ours.log.row(1).hash:
                hint = "Only copies of one file merge. `rosebook add --from FILE` takes sheets from elsewhere."
                raise Refusal(f"{path} is another campaign, not a copy of this one.", hint)
            yield Timeline(Story(log, ours.codec, head), SnapshotStore(db, ours.codec.game.fold_version))


def _duplicate(path: str, duplicate: str) -> None:
    source = os.path.realpath(path)
    try:
        if not is_campaign(source):
            hint = "Name the other copy. For a jsonl export, first make a campaign of it with `rosebook import`."
            raise FileTrouble(f"{path} is not a Rosebook campaign, or its first bytes are damaged.", hint)
        before = _stamp(source)
        shutil.copyfile(source, duplicate)
        for ending in ("-journal", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(source + ending, duplicate + ending)
        if _stamp(source) != before:
            raise FileTrouble(f"{path} changed while it was being read.", "Wait until it has arrived, and try again.")
    except OSError as error:
        hint = "Check its permissions, and that the temporary folder has room for a duplicate of it."
        raise FileTrouble(f"Cannot read {path}: {error.strerror or error}.", hint) from None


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
