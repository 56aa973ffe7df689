"""The backups that are kept in the user's data folder, out of a sync tool's reach."""

import os
import re
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..errors import FileTrouble

MOST_KEPT = 5
_ID_DIGITS = 6
_NAME = re.compile(r"(\d+)_([0-9a-f]+)_((\d+)-[0-9a-f]+)\.rosebook")
_LONGEST_BACKUP = 3600  # seconds. An older draft is that of a program which was killed.


class KeptBackup(NamedTuple):
    """One backup, as its name describes it. Serial numbers give their order, since a clock can be set back."""

    serial: int
    campaign: str  # the start of its id
    seal: str
    entries: int
    path: str


class KeptBackups:
    """The backups of whichever campaigns have been at one path. Each campaign keeps its own last few."""

    def __init__(self, location: str) -> None:
        real = os.path.normcase(os.path.realpath(location))
        self._name = "-".join([*re.findall(r"\w+", Path(real).stem[:30]), sha256(os.fsencode(real)).hexdigest()[:8]])

    @property
    def folder(self) -> Path:
        try:
            return platformdirs.user_data_path("rosebook", appauthor=False) / "backups" / self._name
        except RuntimeError:
            raise FileTrouble("This user has no home folder.", "Set HOME to one.") from None

    def all(self) -> list[KeptBackup]:
        """The oldest first."""
        try:
            names = filter(None, map(_NAME.fullmatch, os.listdir(self.folder)))
        except (OSError, FileTrouble):
            return []
        return sorted(KeptBackup(int(m[1]), m[2], m[3], int(m[4]), str(self.folder / m[0])) for m in names)

    def next_path(self, id: str, seal: str) -> str:
        """A name for a new backup, in a folder that only its user can read."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            hint = "Check that it may be written to, and has room."
            raise FileTrouble(f"Cannot make the folder {self.folder}: {error.strerror}.", hint) from None
        serial = max((each.serial for each in self.all()), default=0) + 1
        return str(self.folder / f"{serial:03}_{id[:_ID_DIGITS]}_{seal}.rosebook")

    def prune(self, id: str) -> None:
        """Remove a campaign's older backups. What cannot be removed now is tried again the next time."""
        for each in [each for each in self.all() if id.startswith(each.campaign)][:-MOST_KEPT]:
            with suppress(OSError):
                os.remove(each.path)
        for draft in self.folder.glob(".rosebook-*.part*"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _LONGEST_BACKUP:
                    draft.unlink()
