"""Inside the bot's process: a clock that tests can wind on, and a way to tell that it is idle."""

import asyncio
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import wraps

import aiohttp
import discord

from bot.store.database import Database

_STILL_TURNS = 5


class Clock:
    def __init__(self, ahead: float) -> None:
        self.ahead = ahead
        self.started: Counter[str] = Counter()
        self._in_flight = 0

    def install(self) -> None:
        asyncio.BaseEventLoop.time = lambda _: time.monotonic() + self.ahead
        discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=self.ahead)
        self._watch(Database, "_run", "transactions")
        self._watch(aiohttp.ClientSession, "_request", "requests")
        self._watch(aiohttp.ClientResponse, "read", "bodies")
        self._watch(asyncio, "to_thread", "threads")

    def _watch(self, owner: object, name: str, kind: str) -> None:
        original = getattr(owner, name)

        @wraps(original)
        async def watched(*args, **kwargs):
            self.started[kind] += 1
            self._in_flight += 1
            try:
                return await original(*args, **kwargs)
            finally:
                self._in_flight -= 1

        setattr(owner, name, watched)

    async def skip(self, seconds: float) -> None:
        self.ahead += seconds

    async def live(self, seconds: float) -> None:
        """Jump from timer to timer, letting each finish the work that it starts."""
        loop = asyncio.get_running_loop()
        while True:
            await self._idle(loop)
            timers = (timer.when() for timer in loop._scheduled if not timer.cancelled())
            gap = max(0.0, min(timers, default=float("inf")) - loop.time())
            self.ahead += min(gap, seconds)
            if gap > seconds:
                return
            seconds -= gap

    async def _idle(self, loop: asyncio.AbstractEventLoop) -> None:
        still = 0
        while still < _STILL_TURNS:
            await asyncio.sleep(0.001 if self._in_flight else 0)
            still = 0 if self._in_flight or loop._ready else still + 1
