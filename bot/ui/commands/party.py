"""Commands that any member may use about the party and themselves."""

from discord import app_commands

from bot.service import games, health, history
from bot.service.history import Awaiting
from bot.ui.boundary import handled
from bot.ui.callers import reads_private_thread
from bot.ui.cards import game_pages, journal
from bot.ui.commands import options
from bot.ui.commands.character import WHICH
from bot.ui.controls import sheets
from bot.ui.exchange import Exchange
from bot.ui.text import note_lines


@app_commands.command(description="Show the party")
@app_commands.describe(graveyard="Show the dead and the retired instead")
@handled
async def party(exchange: Exchange, graveyard: bool = False) -> None:
    await (sheets.graveyard if graveyard else sheets.party)(exchange, 0)


@app_commands.command(description="Heal or hurt a character")
@app_commands.describe(
    change="+1d6+1 heals, -4 hurts, =7 sets, full restores",
    character=WHICH,
    everyone="GMs only: the whole party, with dice rolled for each",
    reason="For the log",
)
@app_commands.autocomplete(character=options.own_character)
@handled
async def hp(
    exchange: Exchange,
    change: str,
    character: str | None = None,
    everyone: bool = False,
    reason: str | None = None,
) -> None:
    notes = await exchange.write(health.change_hp, change, character, everyone, reason)
    await exchange.tell(*note_lines(notes), public=True)


async def _may_know(exchange: Exchange, awaiting: Awaiting) -> bool:
    venue, sight = awaiting.venue, exchange.sight
    if awaiting.stuck and awaiting.gm:
        return True  # Only its number is told. Unheard of, it would hold its characters for ever.
    if sight.allows(venue.audience, venue.secluded, awaiting.gm):
        return True
    private_thread = venue.audience == venue.channel and venue.parent in sight.visible
    return private_thread and await reads_private_thread(exchange.interaction, venue)


@app_commands.command(description="Everything in this server that waits for you")
@handled
async def pending(exchange: Exchange) -> None:
    found = await exchange.read(history.pending)
    await exchange.tell(*journal.pending_lines([a for a in found if await _may_know(exchange, a)]))


@app_commands.command(name="forget-me", description="Remove your id from this server's records")
@handled
async def forget_me(exchange: Exchange) -> None:
    await exchange.write(games.forget)
    await exchange.tell(
        "Your id is gone from this server's games, and your characters have passed to the GMs. "
        "If you were a game's only GM, someone with Manage Server can name another. Messages "
        "already posted stay, as do the host's backups until they rotate."
    )


@app_commands.command(name="help", description="The rules on one screen, and your commands")
@handled
async def help_(exchange: Exchange) -> None:
    if exchange.interaction.guild is None:
        await exchange.tell(
            "One Roll plays in a server's channels, not in direct messages. Use /help there."
        )
        return
    await exchange.read(lambda _: None)
    await exchange.show(
        game_pages.help_screen(exchange.game, exchange.actor.gm, exchange.caller.manages_server)
    )


COMMANDS: options.Commands = (party, hp, pending, forget_me, help_)
