"""/game"""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.game import settings as rules
from bot.game.values import clean_text
from bot.rules.attacks import CriticalEffect, LevelMethod, Method
from bot.rules.classes import System
from bot.service import games, history, transfers
from bot.ui.boundary import handled
from bot.ui.cards import game_pages
from bot.ui.commands import options
from bot.ui.commands.fight import new_gm_line
from bot.ui.controls.records import announce
from bot.ui.controls.transfers import admit_game, hand_over_export, offer_game
from bot.ui.exchange import Exchange
from bot.ui.failures import FAILURES
from bot.ui.screens import Screen, grave_button
from bot.ui.text import mention

group = app_commands.Group(name="game", description="This channel's game: GMs, settings and data")
gms = app_commands.Group(name="gm", description="Who runs this game", parent=group)


@group.command(description="Become GM of a game that has none, or make a thread its own game")
@handled
async def start(exchange: Exchange) -> None:
    if await exchange.write(games.start) == "split":
        text = f"This thread is now a game of its own, with {mention(exchange.actor.id)} as GM."
    else:
        text = (
            f"{new_gm_line(exchange)} Players use /character add; then /fight start opens a fight."
        )
    await exchange.tell(text, public=True)


@group.command(description="Join this channel to another channel's game")
@app_commands.describe(channel="Where you are GM", forum="In a forum post: link the whole forum")
@handled
async def link(
    exchange: Exchange, channel: AppCommandChannel | AppCommandThread, forum: bool = False
) -> None:
    parent = channel.parent_id if isinstance(channel, AppCommandThread) else 0
    await exchange.write(games.link, (channel.id, parent), forum)
    what = "Every post of this forum that has no game of its own" if forum else "This channel"
    await exchange.tell(f"{what} now plays the game of <#{channel.id}>.", public=True)


async def _deleted(exchange: Exchange, channel: int) -> bool:
    client = exchange.interaction.client
    try:
        # An archived thread is not in the cache, and is not deleted.
        _ = client.get_channel(channel) or await client.fetch_channel(channel)
    except FAILURES as error:
        return isinstance(error, discord.NotFound)
    return False


@group.command(description="Undo /game link here")
@handled
async def unlink(exchange: Exchange) -> None:
    home = await exchange.read(lambda table: table.game.home)
    channel = await exchange.write(games.unlink, await _deleted(exchange, home))
    await exchange.tell(f"<#{channel}> is no longer linked. The game goes on.", public=True)


async def _set_gm(
    exchange: Exchange, who: discord.User | discord.Member | discord.Role, on: bool
) -> None:
    if isinstance(who, discord.Role):
        named = "everyone" if who.is_default() else f"<@&{who.id}>"
        await exchange.write(games.set_gm, who.id, role=True, on=on)
    else:
        named = mention(who.id)
        await exchange.write(games.set_gm, options.person(who), role=False, on=on)
    change = f"made {named} a GM of this game" if on else f"removed {named} as a GM of this game"
    await exchange.tell(f"{mention(exchange.caller.user)} {change}.", public=True)


@gms.command(description="Make a member, or everyone with a role, a GM")
@app_commands.describe(who="A member or a role")
@handled
async def add(exchange: Exchange, who: discord.User | discord.Member | discord.Role) -> None:
    await _set_gm(exchange, who, on=True)


@gms.command(description="Remove a GM")
@app_commands.describe(who="A member or a role")
@handled
async def remove(exchange: Exchange, who: discord.User | discord.Member | discord.Role) -> None:
    await _set_gm(exchange, who, on=False)


@group.command(description="Show the game's settings; a GM can change them")
@app_commands.describe(
    system="Whose save tables fill in a new character's saves",
    pace="Live sends no pings and no reminders",
    registration="Who may register characters",
    real_dice="Whether /save takes the roll of a real die",
    remind_hours="Hours before a reminder; 0 is never",
    auto_roll_hours="Hours before I roll the saves that are left; 0 is never",
    last_chance="When a fight pauses for proposals before the saves",
    at_zero="What 0 hit points means",
    hazard_saves="Who saves against hazards",
    retainer_points="Whether retainers bring fighter, item and spell points",
    outnumber_cap="The most points for outnumbering; 0 is no cap",
    contests="One roll a fight, or the best of three",
    method="How /attack is rolled",
    level_method="How level helps an /attack",
    second_critical="Whether a hit that matches the attacker's level is also a critical",
    critical_effect="What a critical does",
    ac_style="Which way the ACs on sheets run",
    reason="Why, for the table and the log",
)
@handled
async def settings(
    exchange: Exchange,
    system: System | None = None,
    pace: rules.Pace | None = None,
    registration: rules.Registration | None = None,
    real_dice: bool | None = None,
    remind_hours: int | None = None,
    auto_roll_hours: int | None = None,
    last_chance: rules.LastChance | None = None,
    at_zero: rules.AtZero | None = None,
    hazard_saves: rules.HazardSaves | None = None,
    retainer_points: bool | None = None,
    outnumber_cap: int | None = None,
    contests: rules.Contests | None = None,
    method: Method | None = None,
    level_method: LevelMethod | None = None,
    second_critical: bool | None = None,
    critical_effect: CriticalEffect | None = None,
    ac_style: rules.AcStyle | None = None,
    reason: str = "",
) -> None:
    given = locals()
    changes = {key: given[key] for key in rules.Settings.model_fields if given[key] is not None}
    if changes:
        await announce(
            exchange, [await exchange.write(games.change_settings, changes, clean_text(reason))]
        )
    else:
        await exchange.show(game_pages.settings_screen(await exchange.read(lambda t: t.game)))


@group.command(description="How often each face of the dice has fallen")
@handled
async def dice(exchange: Exchange) -> None:
    await exchange.show(game_pages.dice_screen(*await exchange.read(history.face_counts)))


@group.command(description="Download the whole game as JSON, and the party as CSV")
@handled
async def export(exchange: Exchange) -> None:
    await hand_over_export(exchange, await exchange.write(transfers.snapshot))


@group.command(name="import", description="Bring an exported game into this empty one")
@app_commands.describe(file="The JSON file from /game export")
@handled
async def import_(exchange: Exchange, file: discord.Attachment) -> None:
    await exchange.write(admit_game)
    await offer_game(exchange, await options.content_of(file))


@group.command(description="Delete this game. It asks first, and hands you an export")
@handled
async def delete(exchange: Exchange) -> None:
    snapshot, exported = await exchange.write(
        lambda t: (transfers.snapshot(t), transfers.fingerprint(t))
    )
    question = (
        "### Delete this game?\nIts characters, fights, monsters, settings and GMs go, in every "
        "channel that plays it. Save the export first: only that can bring it back."
    )
    confirm = grave_button("Delete", exchange.ids("delete-game", exported))
    await hand_over_export(exchange, snapshot, Screen([question, [confirm]]))


COMMANDS: options.Commands = (group,)
