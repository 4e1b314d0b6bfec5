"""The client's connection pool. It reports each answer's status, even if discord.py retries."""

from collections.abc import Callable
from typing import Any

import aiohttp
from aiohttp.connector import Connection


class ReportingConnector(aiohttp.TCPConnector):
    """An aiohttp trace would do the same, for 3% more of the bot's CPU time."""

    def __init__(self, report_status: Callable[[int], None]) -> None:
        class Response(aiohttp.ClientResponse):
            async def __aenter__(self) -> aiohttp.ClientResponse:
                report_status(self.status)
                return await super().__aenter__()

        self._response_class = Response

    def open(self) -> None:
        """aiohttp's set-up needs a running loop, and a client may be made before there is one."""
        super().__init__(limit=0)

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        req.response_class = self._response_class
        return await super().connect(req, *args, **kwargs)
