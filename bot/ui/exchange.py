"""One interaction: its transactions, and its answer."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.game.games import Game
from bot.game.turn import Actor
from bot.refusals import WrongMoment
from bot.service.table import Caller, Done, FightKey, Sight, Table
from bot.ui.answers import Answer, Answers
from bot.ui.callers import caller_of, sight_of
from bot.ui.desk import Host
from bot.ui.screens import Form, Ids, Screen
from bot.ui.text import MESSAGE_TEXT, pages_of

P = ParamSpec("P")
T = TypeVar("T")

DEFER_AFTER = 2.0
"""Seconds. Discord drops an interaction that has no answer after 3."""
_CARD_WAITS = 1.0
"""Seconds. The card follows the answer, unless Discord is slower than this to take that."""


class Exchange:
    game_id: int
    game: Game
    actor: Actor
    """These three are as the latest transaction found them."""

    def __init__(self, interaction: discord.Interaction[Host]) -> None:
        self.interaction = interaction
        self.desk = interaction.client.desk
        self.claimed_game: int | None = None
        self._to_deliver: set[FightKey] = set()
        self._answers = Answers(interaction)
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    @cached_property
    def caller(self) -> Caller:
        return caller_of(self.interaction)

    @cached_property
    def sight(self) -> Sight:
        return sight_of(self.interaction, self.caller)

    @property
    def ids(self) -> Ids:
        return Ids(self.game_id)

    def _adopt(self, done: Done[T]) -> None:
        self.game_id, self.game, self.actor = done.game_id, done.game, done.actor

    async def _run(
        self,
        work: Callable[[Table], T],
        write: bool,
        before_commit: Callable[[Done[T]], object] | None = None,
    ) -> T:
        done = await self.desk.service.run(
            self.caller, work, write=write, game=self.claimed_game, before_commit=before_commit
        )
        self._adopt(done)
        self._to_deliver |= done.to_deliver
        self.desk.timekeeper.notice(done.deadline)
        return done.value

    async def read(
        self, work: Callable[Concatenate[Table, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(lambda table: work(table, *args, **kwargs), write=False)

    async def write(
        self, work: Callable[Concatenate[Table, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(lambda table: work(table, *args, **kwargs), write=True)

    async def write_and_show(self, work: Callable[[Table], T], draw: Callable[[T], Screen]) -> None:
        """Draws while the disk flushes. The screen is still sent only after the commit."""
        loop, drawn = asyncio.get_running_loop(), list[Screen]()

        def draw_early(done: Done[T]) -> None:
            self._adopt(done)
            with suppress(Exception):  # It is drawn again below, where the boundary can see it.
                drawn.append(draw(done.value))

        value = await self._run(work, True, lambda d: loop.call_soon_threadsafe(draw_early, d))
        await self.show(drawn[0] if drawn else draw(value))

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._answers.defer())

    async def _answer(self, answer: Answer) -> None:
        self._watchdog.cancel()
        self._watchdog = asyncio.get_running_loop().call_later(_CARD_WAITS, self.finish)
        try:
            await self._answers.send(answer)
        finally:
            self._watchdog.cancel()

    async def tell(self, *lines: str, public: bool = False) -> None:
        """Markdown, in as many messages as it takes."""
        for page in pages_of(lines, MESSAGE_TEXT, most_lines=200):
            await self._answer(Answer(page, public))

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        """A private screen replaces the private screen whose control was used."""
        pressed = self.interaction.message
        flags = pressed.flags if pressed else discord.MessageFlags()
        in_place = flags.ephemeral and flags.components_v2 and not public
        await self._answer(Answer(screen, public, in_place))

    async def replace(self, screen: Screen) -> None:
        """Redraws the public message whose control was used."""
        await self._answer(Answer(screen, public=True, in_place=True))

    async def hand_over(
        self, text: str, files: Sequence[tuple[str, bytes]], screen: Screen | None = None
    ) -> None:
        await self._answer(Answer(text, files=files))
        if screen:
            await self._answer(Answer(screen))

    async def ask(self, form: Form) -> None:
        self._watchdog.cancel()
        if not await self._answers.open_form(form):
            raise WrongMoment("I was too slow to open that form. Please try again.")

    def finish(self) -> None:
        self._watchdog.cancel()
        while self._to_deliver:
            self.desk.courier.wake(self._to_deliver.pop(), self.tell)
