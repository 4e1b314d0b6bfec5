"""Many actions at once: a crowded table, a rush across games, and a long run."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed import history
from benchmarks.speed.bots import Bot, running
from benchmarks.speed.play import GM, Action, Game

CROWD = 30
_IN_FLIGHT = 32


async def crowd(database: Path, rounds: int) -> int:
    """The most public writes that it took to show 30 spells, or 30 saves, pressed at once."""
    most, seats = 0, range(1, CROWD + 1)
    async with running(1, database) as bot:
        game = Game(bot.discord, 0)
        await game.play(game.seating([{"name": f"Mage {n}", "class": "magic-user"} for n in seats]))

        async def everyone(verb: str) -> int:
            await bot.settle()
            bot.discord.take_calls()
            await bot.discord.interact(*(game.press(seat, verb) for seat in seats))
            await bot.settle()
            return sum(call.method == "PATCH" for call in bot.discord.take_calls())

        for _ in range(rounds):
            await game.act(game.start())
            most = max(most, await everyone("spell"))
            await game.act(Action("roll", game.press(GM, "roll")))
            most = max(most, await everyone("save"))
    return most


async def rush(bot: Bot, presses: int) -> float:
    """Seconds to the last answer, when a save is pressed in that many games at one instant."""
    servers, turns = bot.discord.servers, asyncio.Semaphore(_IN_FLIGHT)
    games = [Game(bot.discord, n * servers // presses) for n in range(presses)]
    await asyncio.gather(*(game.play(game.building(), lambda: turns) for game in games))
    slowest = 0.0
    for seat in (1, 2, 3):
        await bot.settle()
        answers = await bot.discord.interact(*(game.press(seat, "save") for game in games))
        assert all(answer.message["components"] for answer in answers), "A save was refused."
        slowest = max(slowest, *(answer.seconds for answer in answers))
    await bot.settle()
    bot.discord.take_calls()
    return slowest


@dataclass(frozen=True)
class LongRun:
    early_memory: int
    late_memory: int
    actions_a_second: float
    cpu_per_action: float
    calls_per_action: float
    bytes_per_fight: float
    lasting_bytes_per_fight: float


async def long_run(database: Path, games: int, fights: int) -> LongRun:
    """Plays flat out. Memory is read after a tenth of the fights, and after all of them."""
    turns = asyncio.Semaphore(_IN_FLIGHT)
    async with running(games, database) as bot:
        tables = [Game(bot.discord, server) for server in range(games)]
        await asyncio.gather(*(game.play(game.seating(), lambda: turns) for game in tables))
        empty, memory, actions, calls = history.bytes_in_use(database), {}, 0, 0
        cpu, start = await bot.settle(), time.perf_counter()
        bot.discord.take_calls()
        for played in range(games, fights + 1, games):
            done = await asyncio.gather(*(g.play(g.fight(), lambda: turns) for g in tables))
            await bot.settle()
            actions += sum(done)
            calls += len(bot.discord.take_calls())
            memory[played] = (await bot.ask("memory"))["resident"]
        seconds, cpu = time.perf_counter() - start, await bot.settle() - cpu
    assert history.finished_fights(database) == fights
    full = history.bytes_in_use(database)
    history.drop_undo_data(database)
    return LongRun(
        early_memory=memory[fights // 10],
        late_memory=memory[fights],
        actions_a_second=actions / seconds,
        cpu_per_action=cpu / actions,
        calls_per_action=calls / actions,
        bytes_per_fight=(full - empty) / fights,
        lasting_bytes_per_fight=(history.bytes_in_use(database) - empty) / fights,
    )
