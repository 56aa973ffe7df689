"""Making files that appear whole or not at all, and never in place of a campaign."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import FileTrouble
from .database import APPLICATION_ID


def is_campaign(path: str) -> bool:
    if os.path.realpath(path).lower().endswith(".rosebook"):
        return True
    with open(path, "rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite") and header[68:] == APPLICATION_ID.to_bytes(4, "big")


@contextmanager
def whole_file(path: str, *, replace: bool = False, as_private_as: str | None = None) -> Iterator[str]:
    """Give an empty file to write, and move it to `path` if the block ends well.

    With `replace`, it takes the place of any ordinary file there that is not a campaign. Only those who
    can read the file that it replaces, and the file `as_private_as`, can read it.
    """
    draft = os.path.join(os.path.dirname(path), f".rosebook-{os.urandom(6).hex()}.part")
    try:
        _check_free(path, replace)
        os.close(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _mode(path, as_private_as)))
        yield draft
        with open(draft, "rb+") as file:
            os.fsync(file.fileno())
        _check_free(path, replace)
        if not replace:
            open(path, "xb").close()  # claims the name, should two programs race for it
        os.replace(draft, path)
    except FileTrouble as trouble:
        trouble.message = trouble.message.replace(draft, path)
        raise
    except OSError as error:
        raise FileTrouble(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check that its folder exists, may be written to, and has room.",
        ) from None
    finally:
        for leftover in (draft, f"{draft}-journal"):
            with suppress(OSError):
                os.remove(leftover)


def _mode(*models: str | None) -> int:
    mode = 0o666
    for model in filter(None, models):
        with suppress(OSError):
            mode &= os.stat(model).st_mode
    return mode | 0o600


def _check_free(path: str, replace: bool) -> None:
    if not os.path.basename(path) or path == "-":
        raise FileTrouble(f"'{path}' is not the name of a file.", "Name the file to write.")
    if path.lower().endswith((".rosebook-journal", *[".rosebook"] * replace)):
        raise FileTrouble(f"{path} is a campaign's name.", "Choose another ending: a campaign is never overwritten.")
    if not os.path.lexists(path):
        return
    if not (replace and os.path.isfile(path)):
        raise FileTrouble(f"{path} already exists.", "Choose another name: it is never overwritten.")
    if is_campaign(path):
        raise FileTrouble(f"{path} is a campaign.", "Choose another name: a campaign is never overwritten.")
