"""Controls that page through the record, or take a step of it back."""

from collections.abc import Sequence

from bot.game.turn import Note
from bot.service import bestiary, history, undoing
from bot.ui.cards import imports, journal
from bot.ui.controls.inputs import veiled
from bot.ui.exchange import Exchange
from bot.ui.text import mention, note_lines


async def fight_list(exchange: Exchange, page: int) -> None:
    found = await exchange.read(history.fight_page, exchange.sight, page, journal.FIGHTS_A_PAGE)
    await exchange.show(journal.fight_list(exchange.ids, *found, exchange.actor))


async def log(exchange: Exchange, number: int, page: int) -> None:
    fight, steps = await exchange.read(history.fight_log, exchange.sight, number)
    await exchange.show(
        journal.fight_log(exchange.ids, fight, steps, veiled(exchange, fight), page)
    )


async def recap(exchange: Exchange, number: int) -> None:
    fight, _ = await exchange.read(history.fight_log, exchange.sight, number)
    await exchange.tell(*journal.recap_lines(fight, veiled(exchange, fight)))


async def between(exchange: Exchange, page: int) -> None:
    steps = await exchange.read(history.between_fights, exchange.sight)
    await exchange.show(journal.between_fights(exchange.ids, steps, page))


async def announce(
    exchange: Exchange, notes: Sequence[Note], veil: bool = False, public: bool = True
) -> None:
    first, *rest = note_lines(notes, veil)
    await exchange.tell(f"⚖️ {mention(exchange.actor.id)}: {first}", *rest, public=public)


async def undo(exchange: Exchange, seq: int) -> None:
    note, hidden = await exchange.write(undoing.undo, seq)
    await announce(exchange, [note], hidden)


async def monster_list(exchange: Exchange, page: int) -> None:
    monsters = await exchange.read(bestiary.listing)
    await exchange.show(imports.monster_list(exchange.ids, monsters, page))


CONTROLS = {
    "fights": fight_list,
    "log": log,
    "recap": recap,
    "between": between,
    "undo": undo,
    "monster-list": monster_list,
}
