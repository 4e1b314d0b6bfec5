import pytest

from tests.wire.process import TOKEN, Host
from tests.wire.server import Wire


@pytest.fixture
async def wire():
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
