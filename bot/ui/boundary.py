"""The one error boundary: a refusal gets its sentence, a bug is logged, and both are answered."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.refusals import BadInput, Refusal
from bot.service.upkeep import StorageTrouble
from bot.ui.desk import Host
from bot.ui.exchange import Exchange
from bot.ui.text import plain

log = logging.getLogger(__name__)

P = ParamSpec("P")

_BUG = (
    "Something went wrong on my side, and the host's log has the details. No die is lost: "
    "/fight show and /party tell how things stand."
)


async def handle(
    interaction: discord.Interaction[Host], handler: Callable[[Exchange], Awaitable[None]]
) -> None:
    if not interaction.client.desk.first_sight(interaction.id):
        return
    exchange = Exchange(interaction)
    with ExitStack() as until_answered:
        try:
            until_answered.enter_context(exchange.desk.serving())
            await handler(exchange)
        except Refusal as refusal:
            if isinstance(refusal, StorageTrouble):  # Only the host can mend it.
                log.warning("An action was refused. %s", refusal)
            await exchange.tell(plain(str(refusal)))
        except Exception:
            log.exception("An interaction failed.")
            await exchange.tell(_BUG)
        finally:
            exchange.finish()


def handled(
    command: Callable[Concatenate[Exchange, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction[Host], P], Coroutine[Any, Any, None]]:
    """Lets a slash command take an Exchange where discord.py passes an interaction."""

    @wraps(command)
    async def callback(
        interaction: discord.Interaction[Host], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await handle(interaction, lambda exchange: command(exchange, *args, **kwargs))

    return callback


async def refuse_unreadable(
    interaction: discord.Interaction[Any], error: app_commands.AppCommandError
) -> None:
    """For a command that discord.py could not hand to us, such as one from an older version."""

    async def refuse(_: Exchange) -> None:
        log.warning("Could not read a command: %s", error)
        raise BadInput("I could not read that command. Reload Discord, and type it again.")

    if interaction.type is discord.InteractionType.application_command:
        await handle(interaction, refuse)
