"""The wiring: one client, with its database, dice, courier and timekeeper."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.config import Config
from bot.rules.dice import Dice, SystemDice
from bot.service.table import Service
from bot.service.upkeep import StorageTrouble, Upkeep
from bot.store.backups import daily_backup
from bot.store.database import Database
from bot.ui.boundary import handle, refuse_unreadable
from bot.ui.callers import now
from bot.ui.commands import COMMANDS
from bot.ui.controls import dispatch
from bot.ui.courier import Courier
from bot.ui.desk import Desk, Host
from bot.ui.failures import FAILURES
from bot.ui.timekeeper import Timekeeper

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
STOP_SECONDS = 5.0
"""How long a stop waits for Discord. Docker kills a process after 10."""
_LONGEST_RATE_LIMIT = 30.0
_DAILY_COMMAND_LIMIT = 30034
_SYNC_AGAIN_SECONDS = 3 * 3_600
_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class OneRoll(Host):
    def __init__(self, config: Config, dice: Dice) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=config.shard_count or 1,
            max_messages=None,
            # A longer one is raised to the caller, which may know a better way than waiting.
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self._config, self._dice = config, dice
        self._database: Database | None = None
        self._chores: list[asyncio.Task[None]] = []
        self.tree = app_commands.CommandTree(self)
        self.tree.error(refuse_unreadable)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self._database = await Database.open(self._config.database)
        service = Service(self._database, self._dice)
        self._upkeep = Upkeep(service)
        timekeeper = Timekeeper(self, self._upkeep)
        self.desk = Desk(service, Courier(self, self._upkeep, timekeeper.rouse), timekeeper)
        await self.desk.courier.recall()
        self._synced = await self._sync_commands()
        assert self.application_id
        link = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", link)

    async def _sync_commands(self) -> bool:
        """Open fights need only their buttons, so a spent quota does not keep the bot away."""
        try:
            await self._sync_commands_if_changed()
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.HTTPException) and error.code != _DAILY_COMMAND_LIMIT:
                raise
            log.warning("Discord takes no changes to commands for now. The bot will try again.")
            return False
        return True

    async def _sync_commands_later(self) -> None:
        while not self._synced:
            await asyncio.sleep(_SYNC_AGAIN_SECONDS)
            with suppress(*FAILURES, StorageTrouble):
                self._synced = await self._sync_commands()

    async def _sync_commands_if_changed(self) -> None:
        """Discord rations command writes, so a restart must not spend them."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, ours]).encode()).hexdigest()
        if digest == await self._upkeep.fact("commands"):
            theirs = {command.name for command in await self.tree.fetch_commands()}
            if theirs == {command["name"] for command in ours}:
                return
        await self.tree.sync()
        await self._upkeep.set_fact("commands", digest)

    async def on_ready(self) -> None:
        if self._chores:
            return
        chores: list[Coroutine[Any, Any, None]] = [
            self.desk.courier.sweep(),
            self._sync_commands_later(),
            self.desk.timekeeper.run(self.desk.courier.wake),
        ]
        if self._config.backups_kept:
            chores.append(self._back_up_daily())
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def _back_up_daily(self) -> None:
        assert self._database
        folder, kept = self._config.backups_path, self._config.backups_kept
        while True:
            again = await daily_backup(self._database, folder, kept, discord.utils.utcnow())
            await asyncio.sleep((again - discord.utils.utcnow()).total_seconds())

    async def on_interaction(self, interaction: discord.Interaction[Host]) -> None:
        if interaction.type in _CONTROL_TYPES:
            await handle(interaction, dispatch)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        for key in await self._upkeep.resume_guild(guild.id, now()):
            self.desk.courier.wake(key)
        self.desk.timekeeper.rouse()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._upkeep.park_channel(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._upkeep.park_channel(event.guild_id, event.thread_id)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.desk.timekeeper.set_online(shard, online=False)

    async def on_shard_resumed(self, shard: int) -> None:
        self.desk.timekeeper.set_online(shard, online=True)

    async def on_shard_connect(self, shard: int) -> None:
        self.desk.timekeeper.set_online(shard, online=True)

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        try:
            if hasattr(self, "desk"):
                with suppress(TimeoutError):
                    async with asyncio.timeout(STOP_SECONDS):
                        await self.desk.finish()
                await asyncio.gather(*self._chores, return_exceptions=True)
                await self.desk.courier.close()
            # discord.py's sharded close() fails on a client that was never started.
            started = isinstance(self.loop, asyncio.AbstractEventLoop)
            await (super().close() if started else discord.Client.close(self))
        finally:
            if self._database:
                await self._database.close()


def create_bot(config: Config, *, dice: Dice | None = None) -> OneRoll:
    """An unstarted client. Its `close()` releases all that it holds."""
    return OneRoll(config, SystemDice() if dice is None else dice)
