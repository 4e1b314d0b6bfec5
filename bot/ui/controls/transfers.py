"""Imports: read in a worker thread, shown, and applied when Import is pressed."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.formats.archive import Archive, fits_an_import, read_archive, write_archive
from bot.formats.monsters import read_bestiary, to_save
from bot.formats.party_csv import party_csv
from bot.formats.sheets import read_characters
from bot.service import bestiary, sheets, transfers
from bot.service.table import Table
from bot.ui.cards import imports
from bot.ui.cards.sheets import party_line
from bot.ui.controls.inputs import typed
from bot.ui.exchange import Exchange
from bot.ui.screens import Screen
from bot.ui.text import counted, mention

T = TypeVar("T")

_TOO_LARGE = (
    "⚠️ It is too large for /game import to take back. /character import reads the party's file, "
    "and only the host's backups can restore the rest."
)


async def _aside(exchange: Exchange, read: Callable[[], T]) -> T:
    """One file at a time: readers side by side would add up their memory, and starve buttons."""
    async with exchange.desk.file_turn:
        return await asyncio.to_thread(read)


def _replacing(saved: int) -> list[str]:
    return [f"This replaces {counted(saved, 'saved monster')} of the same name."] if saved else []


async def _ask_to_import(
    exchange: Exchange, verb: str, what: str, lines: Sequence[str], notes: Sequence[str] = ()
) -> None:
    screen, whole = imports.preview(exchange.ids(verb, exchange.caller.token), what, lines, notes)
    if whole:
        await exchange.hand_over("All that I read:", [("read.txt", whole.encode())], screen)
    else:
        await exchange.show(screen)


def admit_characters(table: Table) -> None:
    sheets.must_be_able_to_register(table)
    transfers.count(table)


def admit_monsters(table: Table) -> None:
    bestiary.must_be_able_to_change(table)
    transfers.count(table)


def admit_game(table: Table) -> None:
    transfers.must_be_able_to_import(table)
    transfers.count(table)


async def offer_characters(exchange: Exchange, data: bytes, filename: str = "") -> None:
    settings = exchange.game.settings
    reading = await _aside(
        exchange, lambda: read_characters(data, filename, settings.system, settings.ac_style)
    )
    read = await exchange.write(transfers.draft_characters, reading.items)
    lines = [imports.character_line(character) for character in read]
    what = counted(len(read), "character")
    await _ask_to_import(exchange, "import-characters", what, lines, reading.notes)


async def offer_monsters(exchange: Exchange, data: bytes, filename: str = "") -> None:
    reading = await _aside(exchange, lambda: to_save(read_bestiary(data, filename)))
    read = reading.items
    notes = [*_replacing(await exchange.write(transfers.draft_monsters, read)), *reading.notes]
    lines = [imports.monster_line(monster) for monster in read]
    await _ask_to_import(exchange, "import-monsters", counted(len(read), "monster"), lines, notes)


async def offer_game(exchange: Exchange, data: bytes) -> None:
    archive = await _aside(exchange, lambda: read_archive(data))
    notes = _replacing(await exchange.write(transfers.draft_game, data, archive))
    await _ask_to_import(exchange, "import-game", "a game", imports.archive_lines(archive), notes)


async def hand_over_export(
    exchange: Exchange, snapshot: Callable[[], Archive], question: Screen | None = None
) -> None:
    def written() -> tuple[str, list[tuple[str, bytes]]]:
        archive = snapshot()
        living = [character for character in archive.characters if character.living]
        name, data = write_archive(archive)
        fate = "/game import takes it back." if fits_an_import(data) else _TOO_LARGE
        text = f"The whole game, secrets included. {fate}"
        return text, [(name, data), ("party.csv", party_csv(living))]

    await exchange.hand_over(*await _aside(exchange, written), question)


async def paste_characters(exchange: Exchange) -> None:
    await exchange.write(admit_characters)
    await offer_characters(exchange, (typed(exchange, "text") or "").encode(errors="replace"))


async def paste_monsters(exchange: Exchange) -> None:
    await exchange.write(admit_monsters)
    await offer_monsters(exchange, (typed(exchange, "text") or "").encode(errors="replace"))


async def import_characters(exchange: Exchange, token: int) -> None:
    added = await exchange.write(transfers.import_characters, token)
    lines = [f"{mention(exchange.actor.id)} imported {counted(len(added), 'character')}."]
    lines += map(party_line, added[:20])
    if len(added) > 20:
        lines.append("/party lists the rest.")
    if exchange.actor.gm:
        lines.append("-# Hand each to their player with /character transfer.")
    await exchange.tell(*lines, public=True)


async def import_monsters(exchange: Exchange, token: int) -> None:
    saved = await exchange.write(transfers.import_monsters, token)
    await exchange.show(Screen([f"Saved {counted(saved, 'monster')}. /monster list shows them."]))


async def import_game(exchange: Exchange, token: int) -> None:
    data = await exchange.read(transfers.drafted_game, token)
    archive = await _aside(exchange, lambda: read_archive(data))
    homeless = await exchange.write(transfers.import_game, token, archive)
    lines = [f"{mention(exchange.actor.id)} imported a game.", *imports.archive_lines(archive)[:3]]
    if homeless:
        lines.append(
            f"Waiting for a channel or thread: {counted(len(homeless), 'open fight')}. "
            "/pending tells a GM how to place each."
        )
    await exchange.tell(*lines, public=True)


async def delete_game(exchange: Exchange, exported: str) -> None:
    await exchange.write(transfers.delete, exported)
    await exchange.tell(f"{mention(exchange.actor.id)} deleted this game.", public=True)


CONTROLS = {
    "paste-characters": paste_characters,
    "paste-monsters": paste_monsters,
    "import-characters": import_characters,
    "import-monsters": import_monsters,
    "import-game": import_game,
    "delete-game": delete_game,
}
