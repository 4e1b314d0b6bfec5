"""One interaction: its transactions, and its answer."""

import asyncio
import io
import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.game.games import Game
from bot.game.turn import Actor
from bot.refusals import WrongMoment
from bot.service.table import Caller, FightKey, Sight, Table
from bot.ui.callers import caller_of, sight_of
from bot.ui.desk import Host
from bot.ui.screens import Form, Ids, Screen, modal_of, view_of
from bot.ui.text import MESSAGE_TEXT, pages_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

DEFER_AFTER = 2.0
"""Seconds. Discord drops an interaction that has no answer after 3."""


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
        self._answered = self._lost = False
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

    async def _run(self, work: Callable[[Table], T], write: bool) -> T:
        done = await self.desk.service.run(self.caller, work, write=write, game=self.claimed_game)
        self.game_id, self.game, self.actor = done.game_id, done.game, done.actor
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

    def _defer(self) -> None:
        async def defer() -> None:
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
            except (discord.HTTPException, OSError) as error:
                log.warning("Could not ask Discord for more time: %s", error)

        self._deferring = asyncio.create_task(defer())

    async def _send(self, public: bool, in_place: bool, message: dict[str, Any]) -> None:
        interaction, first = self.interaction, not self._answered
        self._answered = True
        if self._deferring:
            await self._deferring
        if first and not interaction.response.is_done():
            if in_place:
                await interaction.response.edit_message(**message)
            else:
                await interaction.response.send_message(ephemeral=not public, **message)
        elif first and not public:
            files = {"attachments": message.pop("files")} if "files" in message else {}
            await interaction.edit_original_response(**message, **files)
        else:
            if first:  # The deferral was private, and cannot turn public.
                await interaction.edit_original_response(content="Done.")
            await interaction.followup.send(ephemeral=not public, **message)

    async def _answer(self, public: bool, in_place: bool = False, **message: Any) -> None:
        self._watchdog.cancel()
        if not self._lost:
            try:
                return await self._send(public, in_place, message)
            except (discord.HTTPException, OSError) as error:
                if getattr(error, "status", 0) == 400 and getattr(error, "code", 0) == 50035:
                    raise
                log.warning("Discord did not take an answer: %s", error)
                if getattr(error, "code", 0) == 40060:
                    return None
                self._lost = True
        if public and not in_place:
            # What was done is done, so the table must still hear of it.
            channel = self.interaction.client.get_partial_messageable(self.caller.channel)
            try:
                await channel.send(**message)
            except (discord.HTTPException, OSError) as error:
                log.warning("Could not repeat a lost answer in its channel: %s", error)
        return None

    async def tell(self, *lines: str, public: bool = False) -> None:
        """Markdown, in as many messages as it takes."""
        for page in pages_of(lines, MESSAGE_TEXT, most_lines=200):
            await self._answer(public, content=page)

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        """A private screen replaces the private screen whose control was used."""
        pressed = self.interaction.message
        flags = pressed.flags if pressed else discord.MessageFlags()
        in_place = flags.ephemeral and flags.components_v2 and not public
        await self._answer(public, in_place, view=view_of(screen))

    async def replace(self, screen: Screen) -> None:
        """Redraws the public message whose control was used."""
        await self._answer(public=True, in_place=True, view=view_of(screen))

    async def hand_over(
        self, text: str, files: Sequence[tuple[str, bytes]], screen: Screen | None = None
    ) -> None:
        uploads = [discord.File(io.BytesIO(data), name) for name, data in files]
        await self._answer(public=False, content=text, files=uploads)
        if screen and not self._lost:
            await self._answer(public=False, view=view_of(screen))

    async def ask(self, form: Form) -> None:
        self._watchdog.cancel()
        if self._deferring:
            raise WrongMoment("I was too slow to open that form. Please try again.")
        self._answered = True
        try:
            await self.interaction.response.send_modal(modal_of(form))
        except discord.NotFound as error:
            log.warning("Discord did not take a form: %s", error)

    def finish(self) -> None:
        self._watchdog.cancel()
        for key in self._to_deliver:
            self.desk.courier.wake(key, self.tell)
