"""Buttons, menus and forms. Each id names a verb here, so all of them outlive a restart."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cache
from types import MappingProxyType
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.refusals import NotFound
from bot.ui.controls import building, characters, last_chance, records, saves, sheets, transfers
from bot.ui.exchange import Exchange
from bot.ui.screens import ID_VERSION

Control = Callable[..., Awaitable[None]]

CONTROLS: MappingProxyType[str, Control] = MappingProxyType(
    {
        verb: control
        for module in (building, characters, last_chance, records, saves, sheets, transfers)
        for verb, control in module.CONTROLS.items()
    }
)
_LARGEST = 2**63 - 1


@cache
def _arguments(verb: str) -> TypeAdapter[tuple[Any, ...]]:
    """Reads the game, then whatever the control's own signature asks for."""
    _, *parameters = inspect.signature(CONTROLS[verb]).parameters.values()
    kinds = (int, *(parameter.annotation for parameter in parameters))
    shape: Any = tuple.__class_getitem__(kinds)
    return TypeAdapter(shape)


async def dispatch(exchange: Exchange) -> None:
    data: Any = exchange.interaction.data
    unknown = NotFound("I don't know that control. /fight show brings up the newest card.")
    try:
        version, verb, *words = data["custom_id"].split(":")
        game, *arguments = _arguments(verb).validate_python(words)
    except (ValidationError, ValueError, KeyError):
        raise unknown from None
    if version != ID_VERSION or any(type(a) is int and not 0 <= a <= _LARGEST for a in arguments):
        raise unknown
    exchange.claimed_game = game
    await CONTROLS[verb](exchange, *arguments)
