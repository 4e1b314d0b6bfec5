import asyncio

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot.app import create_bot
from bot.config import Config
from bot.ui.connector import ReportingConnector


async def test_each_answer_is_reported_once_even_on_a_reused_connection():
    ports, reported = set(), []

    async def answer(request):
        ports.add(request.transport.get_extra_info("peername"))
        return web.Response(status=int(request.match_info["status"]))

    app = web.Application()
    app.router.add_get("/{status}", answer)
    connector = ReportingConnector(reported.append)
    connector.open()
    async with Server(app) as server, aiohttp.ClientSession(connector=connector) as session:
        for status in (200, 429, 403):
            async with session.get(server.make_url(f"/{status}")) as response:
                await response.read()
    assert reported == [200, 429, 403]
    assert len(ports) == 1


def test_a_bot_can_be_made_before_there_is_a_loop(tmp_path):
    bot = create_bot(Config(database=tmp_path / "bot.db"))
    asyncio.run(bot.close())
    assert bot.is_closed()
