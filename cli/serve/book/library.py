"""Where questions about the whole campaign are answered, so that neither a roll nor a page waits for one.

Run as a program, it fills one view's read model.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

from ....core import Campaign
from ....core.progress import silent

T = TypeVar("T")

MANY = 1000  # entries that the read model lacks. Fewer are read in a moment.


class Library:
    """One view's thread, with a Campaign of its own. Filling its read model holds up only that view's book."""

    def __init__(self, campaign: Campaign, players: bool) -> None:
        self._campaign = Campaign.open(campaign.path, clock=campaign.clock)
        self._campaign.close()
        self._players, self._thread, self._closing = players, ThreadPoolExecutor(1), False

    async def ask(self, job: Callable[[Campaign], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._answer, job))

    def keep_up(self, entries: int) -> None:
        """Start bringing a long campaign's read model up to date, before anyone asks."""
        if entries > MANY:
            self._thread.submit(self._answer, lambda campaign: _fill(campaign, self._players))

    def _answer(self, job: Callable[[Campaign], T]) -> T:
        with self._campaign as campaign:  # on Windows, a sync tool cannot replace a file that is held open
            if campaign.entries > MANY and campaign.view(players=self._players).model.unread() > MANY:
                self._fill_apart()
            return job(campaign)

    def _fill_apart(self) -> None:
        """In a process, since a busy thread would slow the table's own. If that fails, the next job fills it."""
        words = [sys.executable, "-P", "-m", __name__, "players" if self._players else "narrator", self._campaign.path]
        with subprocess.Popen(words, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as filling:
            while filling.poll() is None and not self._closing:
                time.sleep(0.02)
            filling.kill()
        if self._closing:
            raise CancelledError

    def close(self) -> None:
        self._closing = True
        self._thread.shutdown(cancel_futures=True)


def _fill(campaign: Campaign, players: bool) -> None:
    campaign.view(players=players).model.catch_up(silent)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    _fill(Campaign.open(sys.argv[2]), sys.argv[1] == "players")
