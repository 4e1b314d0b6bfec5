"""The demo's server: a GM, four players, their party, and an encounter ready to play."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import simcord

from bot.app import create_bot
from bot.config import Config

_PARTY: tuple[dict[str, Any], ...] = (
    {"name": "Brom", "class": "fighter", "level": 3, "hp": 17, "magic_item": True},
    {"name": "Mira", "class": "magic-user", "level": 3, "hp": 7},
    {"name": "Odo", "class": "cleric", "level": 3, "hp": 12},
    {"name": "Pip", "class": "thief", "level": 3, "hp": 9},
)
ENCOUNTER = "2 wights"


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: dict[str, simcord.MemberActor]
    """By their character's name."""


@asynccontextmanager
async def staged() -> AsyncIterator[Stage]:
    """Nothing outlives the demo: its database is a temporary file."""
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Config(database=Path(folder) / "demo.db", backups_kept=0))
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.bot_user.name = "One Roll"
                yield await _seeded(env)
        finally:
            await bot.close()


async def _seeded(env: simcord.Env) -> Stage:
    guild = env.create_guild("One Roll demo")
    channel = guild.create_text_channel("table")
    gm = guild.add_member(env.create_user("GM"))
    players = {
        sheet["name"]: guild.add_member(env.create_user(f"{sheet['name']}'s player"))
        for sheet in _PARTY
    }
    await env.settle()
    await gm.slash(channel, "game start")
    for sheet in _PARTY:
        await players[sheet["name"]].slash(channel, "character add", **sheet)
    await gm.slash(channel, "fight start", monster=ENCOUNTER)
    return Stage(env, channel, gm, players)
