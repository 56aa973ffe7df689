"""A campaign while it is served: who reads it, who writes it, and how pages learn of a change.

Reading and writing each have a thread and a Campaign of their own, so a write that waits for the file's lock
holds up neither the event loop nor the pages. So has each view's book.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ...core import Campaign, Refusal
from ..framework.app import replacement_notice
from .book.library import Library
from .commands import CommandRequest, CommandRunner, ServedCampaign
from .parts import part
from .regions import RegionRenderer, Regions
from .replies import Reply
from .tokens import NARRATOR, PLAYERS, TokenStore

T = TypeVar("T")

POLL = 0.04  # seconds between looks for an entry from a terminal
HOLD = 20  # seconds for which a page's question waits for news. Proxies give up on longer ones.
MOST_WAITING = 50  # questions, for each link. Any more are answered at once.


class Hub:
    """What all of a server's requests share: the campaign, its rendered regions, and the pages that wait."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.tokens = campaign, TokenStore(campaign)
        self.runner = CommandRunner(ServedCampaign.open(campaign.path, clock=campaign.clock))
        self.libraries = {players: Library(campaign, players) for players in (False, True)}
        self._minute = 0.0
        self.waiting: Counter[str] = Counter()
        self._reader, self._writer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._changed, self._closing = asyncio.Event(), False
        self._moment: object = None
        self._announced: object = None
        self.renderer: RegionRenderer
        self._look()

    def _look(self) -> object:
        """A value that differs whenever a page may. Reminders go by the clock, so the minute counts."""
        moment = self.campaign.seal, len(self.campaign.replacements), time.time() // 60
        if moment != self._moment:
            self.tokens.follow(self.campaign)
            self.renderer, self._moment = RegionRenderer(self.campaign, self.renderer if self._moment else None), moment
            self._writer.submit(_then_close, self.runner.campaign, self.runner.campaign.follow)
        if moment[-1] != self._minute:
            self._minute = moment[-1]
            for library in self.libraries.values():
                library.keep_up(self.campaign.entries)
        self.tokens.keep([NARRATOR, PLAYERS, *self.renderer.heroes])
        return moment, self.tokens.by_holder, self._notices()

    def _notices(self) -> list[str]:
        """The Narrator's notices, once the file has been replaced. Only the runner knows what it had recorded."""
        losses = [lost for lost in self.runner.campaign.replacements if lost]
        return [replacement_notice(self.campaign.path, lost) for lost in losses or self.campaign.replacements[-1:]]

    async def read(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._reader.submit(_then_close, self.campaign, job))

    async def regions(self, holder: str) -> Regions:
        def render() -> Regions:
            regions = self.renderer.regions(holder)
            if holder != NARRATOR:
                return regions
            return regions | {"notices": part("regions", "notices", self._notices(), len(self.campaign.replacements))}

        return await self.read(render)

    async def refresh(self) -> None:
        with suppress(Refusal):  # a locked file, say: the pages keep what they have until the next look
            if (seen := await self.read(self._look)) != self._announced:
                self._announced = seen
                self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def watch(self) -> None:
        while not self._closing:
            await self.refresh()
            await asyncio.sleep(POLL)

    async def execute(self, holder: str, request: CommandRequest) -> Reply:
        job = partial(self.runner.execute, holder, request)
        reply = await asyncio.wrap_future(self._writer.submit(_then_close, self.runner.campaign, job))
        if not isinstance(reply, Reply):
            return await self.libraries[False].ask(reply)
        if reply.entry:
            await self.refresh()
        return reply

    async def news(self, token: str, holder: str, seen: Collection[str], wait: bool) -> dict[str, tuple[str, str]]:
        """The regions that a page has not `seen`, each with the mark by which it will say that it has.

        A whole answer passes a proxy that would hold a stream back.
        """
        deadline = time.monotonic() + (HOLD if wait and self.waiting[holder] < MOST_WAITING else 0)
        self.waiting[holder] += 1
        try:
            while self.tokens.holder(token) == holder:
                changed, regions = self._changed, {}
                with suppress(Refusal):
                    regions = await self.regions(holder)
                marks = {name: f"{hash((name, html)):x}" for name, html in regions.items()}
                news = {name: (mark, regions[name]) for name, mark in marks.items() if mark not in seen}
                if news or self._closing or not await _within(deadline - time.monotonic(), changed):
                    return news
            return {}
        finally:
            self.waiting[holder] -= 1

    def stop_waiting(self) -> None:
        self._closing = True
        self._wake()

    def close(self) -> None:
        """A write that has begun is finished first."""
        for thread in (self._reader, self._writer):
            thread.shutdown(cancel_futures=True)
        self.runner.campaign.close()
        for library in self.libraries.values():
            library.close()


def _then_close(campaign: Campaign, job: Callable[[], T]) -> T:
    """On Windows, a sync tool cannot replace a file that is held open."""
    with campaign:
        return job()


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
