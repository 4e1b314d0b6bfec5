"""Ways to spoil chosen REST requests.

A fault matches a method and a path, both as shell patterns. It lets `skip` matches pass, then
spoils the next `times` (None for all). `when` narrows the match by looking at the request.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from tests.wire.process import BotProcess

# In place of a status: the connection is cut with no reply.
HUNG_UP = 599


@dataclass
class Request:
    method: str
    path: str
    body: Any
    status: int | None = None  # None until it is answered

    def matches(self, method: str, path: str) -> bool:
        return fnmatchcase(self.method, method) and fnmatchcase(self.path, path)


@dataclass
class Reply:
    status: int
    body: Any = None
    headers: dict[str, str] = field(default_factory=dict)


def rate_limited(retry_after: float, code: int = 0, everywhere: bool = False) -> Reply:
    body = {"message": "Slow down", "retry_after": retry_after, "code": code, "global": everywhere}
    # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
    return Reply(429, body, {"Via": "1.1 google"})


# Given the request, and a function that really carries it out.
Spoiler = Callable[[Request, Callable[[], Reply]], Awaitable[Reply]]


@dataclass
class Fault:
    method: str
    path: str
    spoil: Spoiler
    times: int | None = 1
    skip: int = 0
    when: Callable[[Request], bool] | None = None
    hits: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def lift(self) -> None:
        """End the fault, and let any request that it holds go on."""
        self.lifted.set()

    def claims(self, request: Request) -> bool:
        if self.lifted.is_set() or self.hits == self.times:
            return False
        if not request.matches(self.method, self.path) or (self.when and not self.when(request)):
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.hits += 1
        return True


class Faults:
    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def add(self, method: str, path: str, spoil: Spoiler, **match: Any) -> Fault:
        self._faults.append(fault := Fault(method, path, spoil, **match))
        return fault

    def fail(
        self,
        method: str,
        path: str,
        status: int,
        code: int = 0,
        *,
        message="Injected fault",
        applied=False,
        **match: Any,
    ) -> Fault:
        """Answer with an error. With `applied`, the request took effect all the same."""

        async def spoil(_: Request, carry_out: Callable[[], Reply]) -> Reply:
            if applied:
                carry_out()
            return Reply(status, {"code": code, "message": message})

        return self.add(method, path, spoil, **match)

    def rate_limit(
        self, method: str, path: str, retry_after: float = 0.05, code: int = 0, **match: Any
    ) -> Fault:
        async def spoil(*_: object) -> Reply:
            return rate_limited(retry_after, code)

        return self.add(method, path, spoil, **match)

    def hold(
        self, method: str, path: str, *, applied=False, then: Reply | None = None, **match: Any
    ) -> Fault:
        """Be slow until `lift()`: before the request takes effect or, with `applied`, after.

        `then` takes the place of the true reply.
        """

        async def spoil(_: Request, carry_out: Callable[[], Reply]) -> Reply:
            reply = carry_out() if applied else None
            await fault.lifted.wait()
            return then or reply or carry_out()

        fault = self.add(method, path, spoil, **match)
        return fault

    def kill(self, bot: BotProcess, method: str, path: str, *, applied=False, **match) -> Fault:
        """SIGKILL the bot before it hears back. With `applied`, the request took effect."""

        async def spoil(_: Request, carry_out: Callable[[], Reply]) -> Reply:
            if applied:
                carry_out()
            await bot.kill()
            return Reply(503)

        return self.add(method, path, spoil, **match)

    def clear(self) -> None:
        while self._faults:
            self._faults.pop().lift()

    async def answer(self, request: Request, carry_out: Callable[[], Reply]) -> Reply:
        for fault in self._faults:
            if fault.claims(request):
                return await fault.spoil(request, carry_out)
        return carry_out()
