"""What a user chose in a menu or typed in a form, and acting on the fight that a control names."""

import re
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from bot.game.fight import Fight
from bot.game.turn import Turn
from bot.refusals import BadInput, quoted
from bot.rules.dice import ascii_signs
from bot.service import fights
from bot.service.recording import Played
from bot.ui.exchange import Exchange
from bot.ui.screens import Ids

P = ParamSpec("P")


def chosen(exchange: Exchange) -> list[str]:
    data: Any = exchange.interaction.data
    if not data.get("values"):
        raise BadInput("Nothing was chosen. Pick something from the menu.")
    return list(data["values"])


def chosen_numbers(exchange: Exchange) -> list[int]:
    return [whole_number(value, "A choice") for value in chosen(exchange)]


def typed(exchange: Exchange, name: str) -> str | None:
    """None for a field left empty."""
    data: Any = exchange.interaction.data
    for holder in data.get("components", ()):
        for field in holder.get("components") or [holder.get("component", {})]:
            if field.get("custom_id") == name:
                return str(field.get("value") or "").strip() or None
    return None


def whole_number(text: str | None, what: str) -> int:
    digits = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", ascii_signs(text or ""))
    if not re.fullmatch(r"[-+]?[0-9]{1,15}", digits):
        raise BadInput(f"{what} must be a whole number, like 3, and {quoted(text or '')} is not.")
    return int(digits)


def typed_number(exchange: Exchange, name: str, what: str) -> int | None:
    text = typed(exchange, name)
    return None if text is None else whole_number(text, what)


def ids_of(exchange: Exchange, fight: Fight) -> Ids:
    return Ids(exchange.game_id, fight.number)


def veiled(exchange: Exchange, fight: Fight) -> bool:
    return fight.veiled_for(exchange.actor)


async def look(exchange: Exchange, number: int) -> Fight:
    return await exchange.read(lambda table: table.fight(number).fight)


async def act(
    exchange: Exchange,
    number: int,
    action: Callable[Concatenate[Fight, Turn, P], Fight],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Played:
    return await exchange.write(
        fights.act, number, lambda fight, turn: action(fight, turn, *args, **kwargs)
    )
