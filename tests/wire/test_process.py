"""The real process's start, stop and refusals."""

import re
import signal
import socket
import sqlite3
import time
from contextlib import closing

import pytest

from bot.cli import main
from tests.wire.process import TOKEN, answered, until
from tests.wire.server import Wire
from tests.wire.world import INVITE_PERMISSIONS, text_of

SYNC = ("PUT", "/applications/*/commands")


async def test_a_token_is_enough_to_start_and_answer(wire, host):
    guild = wire.world.create_guild()
    table, player = guild.create_text_channel("table"), wire.world.join(guild, "ann")
    bot = await host.start()

    assert text_of((await answered(await player.slash(table, "help"))).response)
    await until(lambda: list(host.folder.glob("backups/*.db")))
    assert re.search(rf"permissions={INVITE_PERMISSIONS.value}\b", bot.log)
    assert not re.search("WARNING|ERROR", bot.log)
    assert [login["intents"] for login in wire.gateway.identifies] == [1]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly(host, number):
    bot = await host.start(log_level="DEBUG", backups_kept=0, fresh=True)

    assert await bot.stop(number) == 0
    assert bot.log.endswith("Stopped.\n")
    assert not re.search("Traceback|Unclosed|ERROR", bot.log)
    assert not host.database.with_suffix(".db-wal").exists()


async def test_a_signal_stops_it_while_discord_is_slow(wire, host):
    slow = wire.faults.hold(*SYNC)
    bot = await host.spawn()
    await until(lambda: slow.hits)

    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_a_wrong_token_gives_one_line_and_one_request(wire, host):
    bot = await host.spawn(token="not.the.token")

    assert await bot.exited() == 2
    (line,) = bot.log.splitlines()
    assert "does not accept the token" in line
    assert "not.the.token" not in line
    assert len(wire.requests()) == 1


async def test_a_token_reset_while_running_is_explained(wire, host):
    bot = await host.start()
    await wire.gateway.drop(4004)

    assert await bot.exited() == 2
    assert "does not accept the token" in bot.log
    assert "Traceback" not in bot.log


async def test_no_network_gives_one_line_and_the_bot_connects_when_it_returns(host):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        bot = await host.spawn(port=port)
        await until(lambda: bot.log.endswith("\n"))
        (line,) = bot.log.splitlines()
        assert "Cannot reach Discord" in line

    network = Wire()
    network.port = port
    async with network:
        await bot.skip(300)
        await bot.ready()
        assert await bot.stop() == 0
    assert bot.log.count("Cannot reach Discord") == 1


async def test_a_second_process_is_refused_but_check_and_backup_work(wire, host, monkeypatch):
    first = await host.start()
    second = await host.spawn()

    assert await second.exited() == 2
    (line,) = second.log.splitlines()
    assert "already running" in line
    assert len(wire.requests("GET", "/users/@me")) == 1
    monkeypatch.chdir(host.folder)
    assert main(["check"]) == main(["backup", "copy.db"]) == 0
    assert main(["restore", "copy.db"]) == 2
    assert first.running


async def test_a_restart_after_a_crash_is_prompt_and_does_not_sync_again(wire, host):
    await (await host.start(paced=True)).kill()
    bot = await host.start(paced=True)

    assert "Waiting" not in bot.log
    assert len(wire.requests(*SYNC)) == 1


async def test_a_sync_that_a_crash_cut_short_is_repeated(wire, host):
    bot = await host.spawn()
    wire.faults.kill(bot, *SYNC)
    await bot.exited()
    await host.start()

    assert [request.status for request in wire.requests(*SYNC)] == [503, 200]


async def test_a_crash_loop_waits_before_logging_in(wire, host):
    await (await host.start()).kill()
    logins = host.database.with_suffix(".db.logins")
    assert logins.exists()
    logins.write_text(f"{int(time.time()) + 86_400} 1")
    bot = await host.spawn(paced=True)
    await until(lambda: "daily limit" in bot.log)

    assert await bot.stop() == 0
    assert len(wire.gateway.identifies) == 1


@pytest.mark.parametrize(("configured", "opened"), [(0, 2), (3, 3)])
async def test_shards_come_from_discord_unless_configured(wire, host, configured, opened):
    wire.gateway.shard_count = 2
    await host.start(shard_count=configured)

    shards = [login["shard"] for login in wire.gateway.identifies]
    assert shards == [[shard, opened] for shard in range(opened)]


async def test_a_newer_database_is_refused_before_any_request(wire, host):
    await (await host.start()).stop()
    with closing(sqlite3.connect(host.database)) as connection, connection:
        connection.execute("INSERT INTO one_roll_migrations VALUES (9999)")
    requests = len(wire.requests())
    bot = await host.spawn()

    assert await bot.exited() == 2
    (line,) = bot.log.splitlines()
    assert "newer One Roll" in line
    assert len(wire.requests()) == requests


async def test_an_error_that_repeats_the_token_is_logged_without_it(wire, host):
    wire.faults.fail("GET", "/users/@me", 400, message=f"What is {TOKEN}?")
    bot = await host.spawn()

    assert await bot.exited() == 1
    assert "What is [token]?" in bot.log


async def test_a_spent_command_quota_does_not_stop_the_bot(wire, host):
    wire.faults.fail(*SYNC, 400, 30034)
    bot = await host.start()
    assert "commands" in bot.log
    await bot.live(86_400)

    assert [request.status for request in wire.requests(*SYNC)] == [400, 200]


@pytest.mark.parametrize("trouble", ["down", "busy"])
async def test_a_start_outlasts_discords_trouble(wire, host, trouble):
    login = ("GET", "/users/@me")
    if trouble == "down":
        fault = wire.faults.fail(*login, 503, times=None)
    else:
        fault = wire.faults.rate_limit(*login, retry_after=600, times=None)
    bot = await host.spawn(backups_kept=0)
    await until(lambda: fault.hits)
    await bot.live(3_600)
    assert 5 < fault.hits < 25

    fault.lift()
    await bot.live(1_000)
    await bot.ready()
    assert "Traceback" not in bot.log
