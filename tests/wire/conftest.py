import sys

import pytest

from tests.wire.party import Party
from tests.wire.process import TOKEN, Host
from tests.wire.server import Wire


@pytest.fixture
async def wire():
    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    async with Wire() as wire:
        yield wire


@pytest.fixture
async def host(wire, tmp_path):
    host = Host(wire, tmp_path)
    yield host
    for bot in host.bots:
        await bot.kill()
        print(bot.log)  # shown when the test fails
    assert not any(TOKEN in bot.log for bot in host.bots)


@pytest.fixture
async def party(wire, host):
    """A running bot, and a fight that waits for its roll. The party will win, 6 against 1."""
    party = Party(wire, host)
    await host.start(dice=[6, 1], seed=0, backups_kept=0)
    await party.open_fight()
    yield party
    assert not any("Traceback" in bot.log for bot in host.bots) or party.expects_bug
