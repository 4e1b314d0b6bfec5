"""Controls on sheets and on the party."""

from bot.game.characters import FLAGS, Character, SheetEntry
from bot.refusals import NotFound
from bot.rules.saves import parse_saves
from bot.service import health, history, sheets
from bot.service.table import Table
from bot.ui.cards import sheets as sheet_cards
from bot.ui.controls.inputs import typed, typed_number
from bot.ui.exchange import Exchange
from bot.ui.text import mention, note_lines


async def register_entry(exchange: Exchange, entry: SheetEntry, player: int | None = None) -> None:
    def add(table: Table) -> tuple[Character, int | None]:
        character = sheets.add(table, entry, player)
        return character, sheets.joinable_fight(table, character)

    character, fight = await exchange.write(add)
    news = f"Registered by {mention(exchange.actor.id)}"
    await exchange.show(
        sheet_cards.changed_sheet(exchange.ids, character, news, fight), public=True
    )


async def new_character(exchange: Exchange) -> None:
    await exchange.read(sheets.must_be_able_to_register)
    await exchange.ask(sheet_cards.new_character_form(exchange.ids))


async def register(exchange: Exchange) -> None:
    saves = typed(exchange, "saves")
    entry = SheetEntry(
        name=typed(exchange, "name"),
        class_name=typed(exchange, "class"),
        hp=typed_number(exchange, "hp", "Hit points"),
        level=typed_number(exchange, "level", "A level"),
        saves=None if saves is None else parse_saves(saves),
    )
    await register_entry(exchange, entry)


async def flag(exchange: Exchange, which: int, key: str, on: bool) -> None:
    if key not in FLAGS:
        raise NotFound("That flag does not exist. Use /character edit.")

    def edit(table: Table) -> tuple[Character, int | None]:
        character, _ = sheets.edit(
            table, table.character(which), SheetEntry.model_validate({key: on})
        )
        return character, sheets.joinable_fight(table, character)

    character, fight = await exchange.write(edit)
    news = f"{FLAGS[key]} switched {'on' if on else 'off'} by {mention(exchange.actor.id)}"
    await exchange.replace(sheet_cards.changed_sheet(exchange.ids, character, news, fight))


async def party(exchange: Exchange, page: int) -> None:
    living = await exchange.read(sheets.living)
    await exchange.show(sheet_cards.party(exchange.ids, living, page))


async def graveyard(exchange: Exchange, page: int) -> None:
    gone = await exchange.read(history.graveyard, exchange.sight)
    await exchange.show(sheet_cards.graveyard(exchange.ids, gone, page))


async def blow(exchange: Exchange, which: int, damage: int, token: int) -> None:
    note = await exchange.write(health.apply_blow, which, damage, token)
    await exchange.tell(
        f"🩸 {note_lines([note])[0]} Applied by {mention(exchange.actor.id)}.", public=True
    )


CONTROLS = {
    "new-character": new_character,
    "register": register,
    "flag": flag,
    "party": party,
    "graveyard": graveyard,
    "blow": blow,
}
