"""Autocomplete, and options that need more than Discord checks."""

import re
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.game.characters import Character, Status, find_character
from bot.game.values import UPLOAD_BYTES, name_key
from bot.refusals import BadInput, OverLimit, Refusal
from bot.service import bestiary, sheets
from bot.service.table import Table
from bot.ui.callers import caller_of
from bot.ui.cards.imports import hit_dice
from bot.ui.desk import Host
from bot.ui.failures import FAILURES
from bot.ui.text import cut

_MOST = 25
_LONGEST = 100

Commands = tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...]
Offers = list[tuple[str, str]]
"""Each is a label and the value that it stands for."""
Completer = Callable[[discord.Interaction[Host], str], Coroutine[Any, Any, list[Choice[str]]]]


def completer(offer: Callable[..., Offers], *other_options: str) -> Completer:
    """`offer` takes the table, what is typed so far, and the other options named."""

    async def complete(interaction: discord.Interaction[Host], typed: str) -> list[Choice[str]]:
        def work(table: Table) -> Offers:
            return offer(
                table, typed, *(getattr(interaction.namespace, name) for name in other_options)
            )

        try:
            done = await interaction.client.desk.service.run(
                caller_of(interaction), work, write=False
            )
        except Refusal:
            return []
        return [
            Choice(name=cut(label, _LONGEST), value=value)
            for label, value in done.value
            if len(value) <= _LONGEST
        ][:_MOST]

    return complete


def _offers(table: Table, typed: str, wanted: Callable[[Character], bool]) -> Offers:
    everyone, key = sheets.everyone(table), name_key(typed)
    fitting = [c for c in reversed(everyone) if wanted(c) and key in name_key(c.name)]
    fitting.sort(key=lambda c: (not c.living, not table.actor.plays(c), name_key(c.name)))
    offers = []
    for character in fitting[:_MOST]:
        shared = sum(name_key(c.name) == name_key(character.name) for c in everyone) > 1
        value = (
            f"{character.name} #{character.id}"
            if shared and not character.living
            else character.name
        )
        offers.append((value if character.living else f"{value} ({character.status})", value))
    return offers


def _controlled(table: Table, typed: str) -> Offers:
    return _offers(table, typed, lambda c: table.actor.gm or table.actor.plays(c))


def _monsters(table: Table, typed: str) -> Offers:
    """Completes the last name, and keeps the groups and the count before it."""
    parts = re.fullmatch(r"((?:.*, *)?(?:[0-9][0-9d+-]* +)?)(.*)", typed.strip(), re.DOTALL)
    kept, name = parts.groups() if parts and len(typed) <= _LONGEST else (typed, typed)
    found = bestiary.suggestions(table, name, _MOST)
    return [(f"{kept}{m.name} ({hit_dice(m)})", f"{kept}{m.name}") for m in found]


def _saved_monsters(table: Table, typed: str) -> Offers:
    return [(m.name, m.name) for m in bestiary.suggestions(table, typed, _MOST, saved_only=True)]


def _named(names: Sequence[str], typed: str) -> Offers:
    return [(name, name) for name in names if name_key(typed) in name_key(name)]


def _hazards(table: Table, typed: str) -> Offers:
    table.actor.must_be_gm("see the hazards")
    return _named([hazard.name for hazard in table.latest_fight().fight.active_hazards], typed)


def _conditions(table: Table, typed: str, character: str | None) -> Offers:
    sheet = find_character(sheets.everyone(table), character or "")
    return _named([condition.name for condition in sheet.conditions], typed)


any_character = completer(lambda table, typed: _offers(table, typed, lambda _: True))
living_character = completer(lambda table, typed: _offers(table, typed, lambda c: c.living))
fallen_character = completer(
    lambda t, typed: _offers(t, typed, lambda c: c.status is not Status.ALIVE)
)
own_character = completer(_controlled)
monster = completer(_monsters)
saved_monster = completer(_saved_monsters)
hazard = completer(_hazards)
condition = completer(_conditions, "character")


def person(user: discord.User | discord.Member) -> int:
    if user.bot:
        raise BadInput("That is a bot, and a bot cannot press buttons. Choose a person.")
    return user.id


async def content_of(file: discord.Attachment) -> bytes:
    if file.size > UPLOAD_BYTES:
        raise OverLimit(
            f"That file has {file.size / 2**20:.1f} MB, and the limit is 5 MB. Split it."
        )
    try:
        return await file.read()
    except FAILURES:
        raise BadInput("Discord would not give me that file. Upload it again.") from None
