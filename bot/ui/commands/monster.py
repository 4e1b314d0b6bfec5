"""/monster"""

import discord
from discord import app_commands

from bot.service import bestiary
from bot.ui.boundary import handled
from bot.ui.cards import imports
from bot.ui.commands import options
from bot.ui.controls import records
from bot.ui.controls.transfers import admit_monsters, offer_monsters
from bot.ui.exchange import Exchange
from bot.ui.text import plain

group = app_commands.Group(name="monster", description="This game's own bestiary, for GMs")


@group.command(description="Save a monster for this game")
@app_commands.describe(
    monster="A name, or a pasted stat block",
    hd="Hit Dice, like 4 or 3+1",
    hazard="What takes a second save, like level drain. Part several with commas",
)
@app_commands.autocomplete(monster=options.monster)
@handled
async def save(
    exchange: Exchange, monster: str, hd: str | None = None, hazard: str | None = None
) -> None:
    saved = await exchange.write(bestiary.save, monster, hd, hazard)
    lines = map(imports.monster_line, saved.items)
    await exchange.tell("Saved:", *lines, *imports.warnings(saved.notes))


@group.command(name="import", description="Import a bestiary from a file, or paste stat blocks")
@app_commands.describe(file="CSV, xlsx, JSON, or text with stat blocks")
@handled
async def import_(exchange: Exchange, file: discord.Attachment | None = None) -> None:
    if file is None:
        await exchange.read(bestiary.must_be_able_to_change)
        hint = "One stat block or several, each with a name and Hit Dice"
        await exchange.ask(imports.paste_form(exchange.ids("paste-monsters"), "Import", hint))
        return
    await exchange.write(admit_monsters)
    await offer_monsters(exchange, await options.content_of(file), file.filename)


@group.command(name="list", description="List this game's saved monsters")
@handled
async def list_(exchange: Exchange) -> None:
    await records.monster_list(exchange, 0)


@group.command(description="Remove a saved monster")
@app_commands.describe(monster="Which one")
@app_commands.autocomplete(monster=options.saved_monster)
@handled
async def remove(exchange: Exchange, monster: str) -> None:
    removed = await exchange.write(bestiary.remove, monster)
    await exchange.tell(f"Removed **{plain(removed.name)}**.")


COMMANDS: options.Commands = (group,)
