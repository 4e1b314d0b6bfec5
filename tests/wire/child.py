"""`one-roll run`, pointed at the loopback Discord and unable to reach anything else."""

import json
import os
import random
import signal
import sys
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket

import bot.app
from bot.cli import main
from bot.store.database import Database

LOOPBACK = "127.0.0.1"


def refuse_other_hosts(event: str, arguments: tuple) -> None:
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect":
        host = arguments[1][0]
    else:
        return
    if host != LOOPBACK:
        raise SystemExit(f"The bot tried to reach {host}.")


def point_at_loopback(port: int) -> None:
    async def without_pause(*_: object, **__: object) -> None:
        return None

    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")
    discord.Client.before_identify_hook = without_pause


class PlannedDice:
    def __init__(self, faces: list[int], seed: int | None) -> None:
        self._faces = faces
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._faces.pop(0) if self._faces else self._random.randint(1, sides)


def watch_clients(ready_file: Path, dice: PlannedDice | None) -> None:
    create_bot = bot.app.create_bot

    def create_watched_bot(config):
        client = create_bot(config, dice=dice)
        state = client._connection
        state.guild_ready_timeout = 0.05
        on_ready = state.handlers["ready"]
        state.handlers["ready"] = lambda: (on_ready(), ready_file.touch())
        return client

    bot.app.create_bot = create_watched_bot


def watch_commits(files: Path) -> None:
    write = Database.write

    async def watched_write(self, work, durable=True):
        changed = False

        def die_if_asked(moment: str) -> None:
            if changed and files.with_suffix(f".kill-{moment}-{durable}").exists():
                os.kill(os.getpid(), signal.SIGKILL)

        def watched_work(connection):
            nonlocal changed
            changes = connection.total_changes
            result = work(connection)
            changed = connection.total_changes != changes
            die_if_asked("before")
            return result

        result = await write(self, watched_work, durable)
        die_if_asked("after")
        return result

    Database.write = watched_write


def run(port: int, files: str, dice: list[int] | None, seed: int | None) -> int:
    sys.addaudithook(refuse_other_hosts)
    point_at_loopback(port)
    planned = PlannedDice(dice or [], seed) if dice or seed is not None else None
    watch_clients(Path(f"{files}.ready"), planned)
    watch_commits(Path(files))
    return main(["run", "--config", f"{files}.toml"])


if __name__ == "__main__":
    sys.exit(run(**json.loads(sys.argv[1])))
