"""The stamps of a vault's pages, in the form that `stamps` reads."""

import re
from hashlib import sha256
from zlib import crc32

from msgspec import json

from ..stamps import COMMENT, Stamp, stamp_of

_KIND = "vault page"


def kind_at(path: str) -> str:
    """The kind of the page at a path within a vault. One that somebody has moved or copied is so no longer ours."""
    return f"{_KIND} {crc32(path.casefold().encode(errors='replace')):08x}"


def stamped(path: str, text: str, seal: str, players: bool) -> tuple[str, str]:
    label = json.encode(Stamp(kind_at(path), seal, players)).replace(b'"', b"'")
    before = b"%b%brosebook %b " % (text.encode(), COMMENT.opening, label)
    return path, (before + sha256(before).hexdigest().encode() + COMMENT.closing).decode()


def page_stamp(file: str) -> Stamp | None:
    """The stamp of a file that Rosebook wrote as a vault's page."""
    stamp = stamp_of(file)
    return stamp if stamp and stamp.kind.startswith(_KIND) else None


def unstamped(text: str) -> str:
    return re.sub(rf"<!-- rosebook \{{'kind':'{_KIND} [^{{}}\n]*\}} [0-9a-f]{{64}} -->", "", text)
