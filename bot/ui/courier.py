"""The only writer of a fight's public messages.

Edits sent by each handler would land out of order and leave a stale card. Here one short-lived
task per fight draws the latest state until Discord has caught up with the database.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from bot.refusals import Refusal
from bot.service.table import FightKey
from bot.service.upkeep import CHANNEL_GONE, Parcel, Shown, Upkeep
from bot.ui.callers import now
from bot.ui.cards.fight_card import called_by_card, card, summary
from bot.ui.cards.reminders import called_by_reminder, reminder
from bot.ui.screens import Ids, view_of

log = logging.getLogger(__name__)

Tell = Callable[[str], Awaitable[None]]

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_NEEDS_NEW_CARD = {_UNKNOWN_MESSAGE, 30046, 50083}
_RETRY_SECONDS = (0.5, 8, 30, 120, 900)
_BURST_SECONDS = 0.25
_MOST_AT_ONCE_AFTER_START = 10
_STAMP = 1_000_000


@dataclass
class _Job:
    again: bool = True
    tell: Tell | None = None
    waiting: bool = False


def _nonce(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def _pinging(users: list[int]) -> discord.AllowedMentions:
    targets = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, roles=False, users=targets or False)


def _obstacle(error: discord.HTTPException, in_thread: bool) -> str:
    if error.code == 50013:
        needed = "Send Messages in Threads" if in_thread else "Send Messages"
        return f"I need the **{needed}** permission here"
    if error.code in (50083, 160005):
        return "this thread is locked or archived"
    if error.status == 403:
        return "I need the **View Channel** permission here, and to be in the server or thread"
    return f"Discord refused it with error {error.code}"


class Courier:
    def __init__(
        self, client: discord.Client, upkeep: Upkeep, on_resume: Callable[[], None]
    ) -> None:
        self._client, self._upkeep, self._on_resume = client, upkeep, on_resume
        self._jobs: dict[FightKey, _Job] = {}
        self._tasks: dict[FightKey, asyncio.Task[None]] = {}
        self._closed = False

    def wake(self, key: FightKey, tell: Tell | None = None) -> None:
        """`tell` reaches the user who acted, should their change not get through."""
        if job := self._jobs.get(key):
            job.again, job.tell = True, tell or job.tell
            if job.waiting:
                self._client.dispatch("courier_woken", key)
        elif not self._closed:
            self._jobs[key] = _Job(tell=tell)
            self._tasks[key] = asyncio.create_task(self._run(key))

    async def sweep(self) -> None:
        """Resumes what a stop left owed, a few at a time."""
        owed = await self._upkeep.owed()
        for start in range(0, len(owed), _MOST_AT_ONCE_AFTER_START):
            if start:
                await asyncio.sleep(1)
            for key in owed[start : start + _MOST_AT_ONCE_AFTER_START]:
                self.wake(key)

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: FightKey) -> None:
        job, failures = self._jobs[key], 0
        try:
            while job.again:
                job.again = False
                try:
                    await self._attempt(key, job)
                    failures = 0
                except (discord.HTTPException, aiohttp.ClientError, OSError, Refusal) as error:
                    log.warning("Could not deliver fight %s of game %s: %s", *key[::-1], error)
                    await self._back_off(key, job, failures)
                    failures += 1
        except Exception:
            log.exception("Delivering fight %s of game %s failed.", *key[::-1])
        finally:
            del self._jobs[key], self._tasks[key]

    async def _back_off(self, key: FightKey, job: _Job, failures: int) -> None:
        job.again = job.waiting = True
        seconds = _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)]
        with suppress(TimeoutError):
            await self._client.wait_for("courier_woken", check=key.__eq__, timeout=seconds)
        job.waiting = False

    async def _attempt(self, key: FightKey, job: _Job) -> None:
        parcel = await self._upkeep.parcel(key)
        # The read came after every action that has woken us so far.
        job.again = False
        if parcel is None or parcel.venue.channel is None:
            return
        try:
            await self._deliver(key, parcel, job)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            await self._park(key, job, error, in_thread=bool(parcel.venue.parent))
            return
        if parcel.parked:
            await self._upkeep.unpark(key, now())
            self._on_resume()
            job.again = True
        elif job.again:
            await asyncio.sleep(_BURST_SECONDS)  # A busy table's presses share the next edit.

    async def _park(
        self, key: FightKey, job: _Job, error: discord.HTTPException, in_thread: bool
    ) -> None:
        log.warning("Fight %s of game %s waits for its next action: %s", *key[::-1], error)
        gone = error.code == _UNKNOWN_CHANNEL
        await self._upkeep.park(key, CHANNEL_GONE if gone else f"error {error.code}")
        tell, job.tell = job.tell, None
        if tell and not gone:
            await tell(
                f"That is saved, but I can't update the card: {_obstacle(error, in_thread)}. "
                "Once that is mended, /fight show brings the card back."
            )

    async def _deliver(self, key: FightKey, parcel: Parcel, job: _Job) -> None:
        fight, shown, pacing = parcel.fight, parcel.shown, parcel.fight.pacing
        shown = await self._shrink(key, parcel, shown)
        current = (shown.stage, shown.reposts) == (pacing.stage, pacing.reposts)
        if not (shown.card and current):
            shown = await self._post(key, parcel, shown)
        elif shown.version < fight.version:
            shown = await self._edit(key, parcel, shown)
        if shown.version < fight.version:
            job.again = True
        elif shown.calls < pacing.calls:
            await self._remind(key, parcel, shown)
            shown = shown._replace(calls=pacing.calls)
            await self._upkeep.mark(key, shown)
        await self._shrink(key, parcel, shown)

    def _channel(self, channel: int | None) -> discord.PartialMessageable:
        assert channel
        return self._client.get_partial_messageable(channel)

    async def _post(self, key: FightKey, parcel: Parcel, shown: Shown, gone: bool = False) -> Shown:
        fight, channel, pacing = parcel.fight, parcel.venue.channel, parcel.fight.pacing
        called = called_by_card(fight) if shown.stage < pacing.stage else []
        stamp = (pacing.stage % 1_000 + 1) * _STAMP + fight.version % _STAMP
        message = await self._channel(channel).send(
            view=view_of(card(Ids(*key), fight), stamp),
            allowed_mentions=_pinging(called),
            nonce=_nonce(key, fight.started, channel, shown.card),
        )
        # After a crash, Discord answers the same nonce with the card that we sent before it.
        posted = getattr(message.components[0], "id", stamp) if message.components else stamp
        same_stage = posted is None or posted // _STAMP == stamp // _STAMP
        shown = Shown(
            version=fight.version if posted in (stamp, None) else 0,
            stage=pacing.stage if same_stage else shown.stage,
            reposts=pacing.reposts,
            calls=pacing.calls if called else shown.calls,
            card_channel=channel,
            card=message.id,
            old_card_channel=shown.card_channel,
            old_card=None if gone else shown.card,
        )
        await self._upkeep.mark(key, shown)
        return shown

    async def _edit(self, key: FightKey, parcel: Parcel, shown: Shown) -> Shown:
        assert shown.card
        message = self._channel(shown.card_channel).get_partial_message(shown.card)
        try:
            await message.edit(view=view_of(card(Ids(*key), parcel.fight)))
        except discord.HTTPException as error:
            if error.code not in _NEEDS_NEW_CARD:
                raise
            return await self._post(key, parcel, shown, gone=error.code == _UNKNOWN_MESSAGE)
        shown = shown._replace(version=parcel.fight.version)
        await self._upkeep.mark(key, shown)
        return shown

    async def _shrink(self, key: FightKey, parcel: Parcel, shown: Shown) -> Shown:
        if shown.old_card is None:
            return shown
        message = self._channel(shown.old_card_channel).get_partial_message(shown.old_card)
        try:
            await message.edit(view=view_of(summary(parcel.fight)))
        except discord.HTTPException as error:
            # If it cannot shrink, its buttons still refuse whatever no longer fits the fight.
            if error.status >= 500 or error.status == 429:
                raise
        shown = shown._replace(old_card_channel=None, old_card=None)
        await self._upkeep.mark(key, shown)
        return shown

    async def _remind(self, key: FightKey, parcel: Parcel, shown: Shown) -> None:
        fight, venue = parcel.fight, parcel.venue
        if fight.open:
            await self._channel(venue.channel).send(
                reminder(fight, venue, shown.card),
                allowed_mentions=_pinging(called_by_reminder(fight)),
                nonce=_nonce(key, fight.started, "call", fight.pacing.calls),
            )
