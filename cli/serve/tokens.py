"""The tokens in a table's links. They are kept with the user's settings, so no copy of the campaign carries them."""

import os
import secrets
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp
from threading import Lock

import click
import msgspec

from ...core import Campaign, FileTrouble

# A link's holder is one of these two, or the id of a seat's character.
NARRATOR, PLAYERS = "narrator", "players"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def _file_for(campaign: Campaign) -> Path:
    """Another campaign that takes this one's file name must not inherit its links."""
    identity = os.fsencode(os.path.realpath(campaign.path)) + f"1-{campaign.id[:12]}".encode()
    return Path(click.get_app_dir("rosebook"), "links", f"{sha256(identity).hexdigest()[:24]}.json")


class TokenStore:
    """One campaign's tokens, kept in step with their file."""

    def __init__(self, campaign: Campaign) -> None:
        self.file = _file_for(campaign)
        self.by_holder: dict[str, str] = {}
        self._carried: dict[str, str] = {}
        self._changing = Lock()

    def follow(self, campaign: Campaign) -> None:
        """If the file now holds another campaign, its links apply. The Narrator's page stays open, to be told."""
        if (file := _file_for(campaign)) != self.file:
            with self._changing:
                self.file = file
                self.by_holder = self._carried = {NARRATOR: self.by_holder[NARRATOR]}

    def holder(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        found = [holder for holder, own in self.by_holder.items() if secrets.compare_digest(own.encode(), given)]
        return found[0] if found else None

    def keep(self, holders: Iterable[str], renew: Collection[str] = ()) -> None:
        """Give each holder a token, and take in those that another server has renewed."""
        with self._changing:
            stored = self._read()
            fresh = {holder: new_token() for holder in {*holders}.difference(stored).union(renew)}
            if fresh:
                self._write(stored | fresh)
            if NARRATOR in renew:
                self._carried = {}
            self.by_holder = stored | fresh | self._carried

    def adopt(self, holder: str, token: str) -> None:
        """Keep a link that was given out before the campaign existed."""
        with self._changing:
            self._write(self._read() | {holder: token})

    def _read(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.file.read_bytes(), type=dict[str, str])
        except (FileNotFoundError, msgspec.DecodeError):
            return {}
        except OSError as error:
            raise self._trouble(error) from None

    def _write(self, tokens: dict[str, str]) -> None:
        try:
            self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
            descriptor, draft = mkstemp(dir=self.file.parent)  # which only its owner can read
            with open(descriptor, "wb") as file:
                file.write(msgspec.json.encode(tokens))
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, self.file)
        except OSError as error:
            raise self._trouble(error) from None

    def _trouble(self, error: OSError) -> FileTrouble:
        return FileTrouble(
            f"Cannot keep the links in {self.file.parent}: {error.strerror}.",
            "Check that the folder may be written to, and has room.",
        )
