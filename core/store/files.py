"""Making files that appear whole or not at all, and never in place of a campaign."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import FileTrouble
from .database import APPLICATION_ID


def is_campaign(path: str) -> bool:
    if path.lower().endswith(".rosebook"):
        return True
    with open(path, "rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite") and header[68:] == APPLICATION_ID.to_bytes(4, "big")


@contextmanager
def whole_file(path: str, *, replace: bool = False) -> Iterator[str]:
    """Give an empty file to write, and move it to `path` if the block ends well.

    With `replace`, it takes the place of any ordinary file there that is not a campaign.
    """
    draft = os.path.join(os.path.dirname(path), f".rosebook-{os.urandom(6).hex()}.part")
    try:
        _check_free(path, replace)
        open(draft, "xb").close()
        yield draft
        with open(draft, "rb+") as file:
            os.fsync(file.fileno())
        _check_free(path, replace)
        if not replace:
            open(path, "xb").close()  # claims the name, should two programs race for it
        os.replace(draft, path)
    except OSError as error:
        raise FileTrouble(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check that its folder exists, may be written to, and has room.",
        ) from None
    finally:
        for leftover in (draft, f"{draft}-journal"):
            with suppress(OSError):
                os.remove(leftover)


def _check_free(path: str, replace: bool) -> None:
    if not os.path.lexists(path):
        return
    if not (replace and os.path.isfile(path)):
        raise FileTrouble(f"{path} already exists.", "Choose another name: it is never overwritten.")
    if is_campaign(path):
        raise FileTrouble(f"{path} is a campaign.", "Choose another name: a campaign is never overwritten.")
