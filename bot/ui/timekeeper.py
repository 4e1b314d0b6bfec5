"""One task that sleeps until the earliest deadline."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.service.table import FightKey
from bot.service.upkeep import Upkeep
from bot.ui.callers import now

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class Timekeeper:
    def __init__(self, client: discord.Client, upkeep: Upkeep) -> None:
        self._client, self._upkeep = client, upkeep
        self._asleep_until: int | None = None
        self._roused = False
        self._offline_shards: set[int] = set()
        self._online_since = 0

    def rouse(self) -> None:
        self._roused = True
        self._client.dispatch("deadline_moved")

    def notice(self, deadline: int | None) -> None:
        if deadline and (self._asleep_until is None or deadline < self._asleep_until):
            self.rouse()

    def set_online(self, shard: int, online: bool) -> None:
        """Players cannot press while the gateway is down, so nothing fires then."""
        if not online:
            self._offline_shards.add(shard)
        elif shard in self._offline_shards:
            self._offline_shards.remove(shard)
            self._online_since = now()
            self.rouse()

    async def run(self, deliver: Callable[[FightKey], None]) -> None:
        self._online_since = now()
        while True:
            self._roused, self._asleep_until = False, None
            try:
                due = await self._fire_what_is_due(deliver)
            except Exception:
                log.exception("Keeping deadlines failed, and will be tried again in a minute.")
                due = now() + _RETRY_SECONDS
            if not self._roused:
                self._asleep_until = due
                seconds = due and max(0.0, due - discord.utils.utcnow().timestamp())
                with suppress(TimeoutError):
                    await self._client.wait_for("deadline_moved", timeout=seconds)

    async def _fire_what_is_due(self, deliver: Callable[[FightKey], None]) -> int | None:
        while not self._offline_shards:
            due = await self._upkeep.next_deadline()
            if due is None or due > now():
                return due
            for key in await self._upkeep.fire(now(), self._online_since, self._is_in_guild):
                deliver(key)
        return None

    def _is_in_guild(self, guild: int) -> bool:
        return self._client.get_guild(guild) is not None
