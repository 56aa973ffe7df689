"""The lines typed at the prompt. They hold the Narrator's secrets, so they stay out of the campaign's folder."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import click
from prompt_toolkit.history import FileHistory, History, InMemoryHistory


class _History(FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):  # a full disk, say, must not cost the line itself
            super().store_string(string)


def history_of(campaign: str) -> History:
    """One file for each campaign, which only its user can read."""
    folder = Path(click.get_app_dir("rosebook"), "history")
    file = folder / sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:16]
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        file.touch(0o600)
        file.chmod(0o600)
    except OSError:
        return InMemoryHistory()
    return _History(file)
