"""Starting, watching and killing real `one-roll run` processes."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from simcord.results import InteractionResult

if TYPE_CHECKING:
    from tests.wire.server import Wire

T = TypeVar("T")

TOKEN = "loopback.only.0123456789abcdefghijklmnopqrstuvwxyz"
CHILD = Path(__file__).with_name("child.py")
# Reached only when a test is failing, so it can be generous.
GIVE_UP_SECONDS = 60


async def until(condition: Callable[[], T]) -> T:
    """Wait for `condition` to give something true, and return that."""
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while not (result := condition()):  # noqa: ASYNC110 (it may be watching another process)
            await asyncio.sleep(0.005)
    return result


async def answered(result: InteractionResult) -> InteractionResult:
    """Wait for the bot's answer to an actor's action, past any "thinking…"."""
    await until(lambda: result.acknowledged and not result._interaction.loading)
    return result


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process, files: Path) -> None:
        self._process = process
        self._files = files

    @property
    def log(self) -> str:
        """Standard output and standard error so far."""
        return self._files.with_suffix(".log").read_text("utf-8")

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    async def ready(self) -> None:
        await until(lambda: self._files.with_suffix(".ready").exists() or not self.running)
        assert self.running, self.log

    async def exited(self) -> int:
        return await asyncio.wait_for(self._process.wait(), GIVE_UP_SECONDS)

    async def stop(self, number: int = signal.SIGTERM) -> int:
        self._process.send_signal(number)
        return await self.exited()

    async def kill(self) -> None:
        if self.running:
            self._process.kill()
        await self.exited()

    def kill_at_commit(self, moment: Literal["before", "after"], *, durable: bool = True) -> None:
        """SIGKILL at the next commit that changes a row. `durable=False` picks out the marks."""
        self._files.with_suffix(f".kill-{moment}-{durable}").touch()


class Host:
    """One folder with one database, and the bots started there."""

    def __init__(self, wire: "Wire", folder: Path) -> None:
        self.folder = folder
        self.database = folder / "one-roll.db"
        self.bots: list[BotProcess] = []
        self._wire = wire

    async def start(self, **options) -> BotProcess:
        """Start a bot, and wait until it is connected and knows its servers."""
        bot = await self.spawn(**options)
        await bot.ready()
        return bot

    async def spawn(
        self,
        *,
        token: str = TOKEN,
        port: int | None = None,
        dice: list[int] | None = None,
        seed: int | None = None,
        paced: bool = False,
        **config: str | int,
    ) -> BotProcess:
        """Start a bot and do not wait. It rolls `dice` first, then from `seed`.

        Other keywords are config keys. Unless `paced`, earlier logins are forgotten, so that a
        test can restart the bot hundreds of times.
        """
        files = self.folder / f"bot-{len(self.bots)}"
        settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in config.items())
        files.with_suffix(".toml").write_text(settings, "utf-8")
        if not paced:
            self.database.with_suffix(".db.logins").unlink(missing_ok=True)
        plan = {"port": port or self._wire.port, "files": str(files), "dice": dice, "seed": seed}
        with files.with_suffix(".log").open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", CHILD, json.dumps(plan)),
                cwd=self.folder,
                env={**os.environ, "DISCORD_TOKEN": token},
                stdout=log,
                stderr=log,
            )
        self.bots.append(bot := BotProcess(process, files))
        return bot
