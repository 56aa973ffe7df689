"""Making files that appear whole or not at all, and never in place of a campaign."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..errors import FileTrouble
from .database import APPLICATION_ID
from .journals import refuse_leftovers

# Is given the file that is there, once the draft is finished. Returns what replacing it would cost, as the rest of a
# sentence about that file ("has been edited"), or None if nothing would be lost.
Objection = Callable[[str], str | None]

_BESIDE_A_CAMPAIGN = (".rosebook-journal", ".rosebook-wal", ".rosebook-shm")
_SCRATCH, _ABANDONED_AFTER = "rosebook-scratch-", 3600  # seconds


def is_campaign(path: str) -> bool:
    with open(path, "rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite") and header[68:] == APPLICATION_ID.to_bytes(4, "big")


@contextmanager
def whole_file(path: str, *, as_private_as: str | None = None) -> Iterator[str]:
    """An empty draft, which becomes the new campaign `path` if the block ends well.

    Only those who can read the file `as_private_as` can read it.
    """
    with _explained(path):
        _check_name(path, _BESIDE_A_CAMPAIGN)
        target = os.path.realpath(path)
        if os.path.exists(path):
            raise _exists(path)
        refuse_leftovers(path)
        with _draft(path, os.path.dirname(target), _mode(as_private_as)) as draft:
            yield draft
            _sync_file(draft)
            try:
                open(target, "xb").close()  # claims the name, should two programs race for it
            except FileExistsError:
                raise _exists(path) from None
            _move(draft, target)


@contextmanager
def output_file(
    path: str, objection: Objection, *, force: bool = False, as_private_as: str | None = None
) -> Iterator[str]:
    """An empty draft of an export or a page, which goes to `path` if the block ends well.

    It replaces a file only if there is no `objection`, or with `force`, and never a campaign. A link stays a
    link, and a pipe is written to. Only those who can read the file replaced, and `as_private_as`, can read it.
    """
    with _explained(path):
        _check_name(path, (".rosebook", *_BESIDE_A_CAMPAIGN))
        if _is_stream(path):
            with _streamed(path) as draft:
                yield draft
            return
        _check_replaceable(path)
        target = os.path.realpath(path)
        with _draft(path, os.path.dirname(target), _mode(target, as_private_as)) as draft:
            yield draft
            _sync_file(draft)
            _check_replaceable(path)
            holds_something = os.path.exists(target) and os.path.getsize(target) > 0
            if holds_something and not force and (cost := objection(target)):
                raise FileTrouble(f"{path} {cost}.", "Choose another name, or add --force to replace it.")
            _move(draft, target)


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A private temporary folder. Those that killed programs have left are removed first, as they may hold secrets."""
    import shutil
    import tempfile
    from pathlib import Path

    for left in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*"):
        with suppress(OSError):  # another user's, say
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(left)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH) as folder:
        yield folder


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileTrouble(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check that its folder exists, may be written to and has room, and that no program has the file open.",
        ) from None


@contextmanager
def _draft(path: str, folder: str, mode: int) -> Iterator[str]:
    draft = os.path.join(folder, f".rosebook-{os.urandom(6).hex()}.part")
    try:
        os.close(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
        yield draft
    except FileTrouble as trouble:
        trouble.message = trouble.message.replace(draft, path)
        raise
    finally:
        for leftover in (draft, f"{draft}-journal"):
            with suppress(OSError):
                os.remove(leftover)


@contextmanager
def _streamed(path: str) -> Iterator[str]:
    """SQLite cannot write to a pipe, and its reader should get nothing of an output that fails."""
    import shutil

    with scratch_folder() as scratch, _draft(path, scratch, 0o600) as draft:
        yield draft
        with open(draft, "rb") as source, open(path, "wb") as stream:
            shutil.copyfileobj(source, stream)


def _is_stream(path: str) -> bool:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode)


def _mode(*models: str | None) -> int:
    mode = 0o666
    for model in filter(None, models):
        with suppress(OSError):
            mode &= os.stat(model).st_mode
    return mode | 0o600


def _check_name(path: str, reserved: tuple[str, ...]) -> None:
    if not os.path.basename(path) or path == "-":
        raise FileTrouble(f"'{path}' is not the name of a file.", "Name the file to write.")
    if any(name.lower().endswith(reserved) for name in (path, os.path.realpath(path))):
        raise FileTrouble(f"{path} is a campaign's name.", "Choose another ending: a campaign is never overwritten.")


def _check_replaceable(path: str) -> None:
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise _exists(path)
    if is_campaign(path):
        raise FileTrouble(f"{path} is a campaign.", "Choose another name: a campaign is never overwritten.")


def _exists(path: str) -> FileTrouble:
    return FileTrouble(f"{path} already exists.", "Choose another name: it is never overwritten.")


def _move(draft: str, target: str) -> None:
    """A rename outlasts a power cut only once its folder is synced."""
    os.replace(draft, target)
    with suppress(OSError):  # Windows, and some network drives, cannot sync a folder
        folder = os.open(os.path.dirname(target), os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync_file(path: str) -> None:
    with open(path, "rb+") as file:
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    """On a Mac, fsync leaves the data in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
