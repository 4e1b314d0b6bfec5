"""What happens around a table: time passes, the host goes down, the server changes."""

import sqlite3
from contextlib import closing, contextmanager

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

HOUR = 3_600
BATTLE = {"side_a": "orcs", "count_a": 9, "hd_a": "1", "side_b": "elves", "count_b": 4, "hd_b": "1"}


async def wait(t, hours):
    await t.env.advance_time(hours * HOUR)


def now(t):
    return int(t.env.now().timestamp())


async def downtime(t, hours):
    await t.env.bot.close()
    await wait(t, hours)
    await t.restart()


def reminders(t, at=None):
    return [post for post in t.posts(at) if post.text.startswith("⏰")]


async def deny_bot(t, channel, **permissions):
    """With no permission named, it has all of its own again."""
    backend, denied = t.env.backend, discord.Permissions(**permissions).value
    backend.set_overwrite(
        channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
    )
    await t.env.settle()


async def remove_bot(t):
    """simcord's own removal deletes the server, and Discord keeps it."""
    t.env.backend.emit("GUILD_DELETE", {"id": str(t.guild.id)})
    await t.env.settle()


async def invite_bot(t):
    backend = t.env.backend
    payload = dict(serializers.guild_create_payload(backend, backend.guilds[t.guild.id]))
    del payload["unavailable"]  # Its absence is what tells a join from the end of an outage.
    backend.emit("GUILD_CREATE", payload)
    await t.env.settle()


async def gateway_event(t, name):
    with t.env._bot_scope():
        t.env.bot.dispatch(name, 0)
    await t.env.settle()


async def delete_channel(t, channel):
    t.env.backend.delete_channel(channel.id)
    await t.env.settle()


async def channel(t, name, only=()):
    """A text channel; with `only`, one that just those members and the bot can see."""
    sees = discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys((*only, t.env.bot.user), sees)
    overwrites[t.guild.default_role] = discord.PermissionOverwrite(view_channel=not only)
    made = t.guild.create_text_channel(name, overwrites=overwrites)
    await t.env.settle()
    return made


@contextmanager
def savepoint(t):
    """Gives a function that puts the database back. It is the bot's only state."""
    with closing(sqlite3.connect(":memory:")) as copy:
        with closing(sqlite3.connect(t.config.database)) as live:
            live.backup(copy)

        def restore():
            with closing(sqlite3.connect(t.config.database)) as live:
                live.execute("PRAGMA synchronous = OFF")
                copy.backup(live)

        yield restore
