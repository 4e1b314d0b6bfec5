"""/fight, /battle and /save"""

from contextlib import suppress

from discord import HTTPException, app_commands

from bot.game import deadlines
from bot.game.fight import Side
from bot.service import fights
from bot.service.fights import Foes, Opened
from bot.service.recording import play
from bot.ui.boundary import handled
from bot.ui.cards.imports import warnings
from bot.ui.commands import options
from bot.ui.commands.character import WHICH
from bot.ui.controls import records
from bot.ui.controls.building import show_panel
from bot.ui.controls.saves import show_walk
from bot.ui.exchange import Exchange
from bot.ui.text import mention

group = app_commands.Group(name="fight", description="Start and follow fights")


def new_gm_line(exchange: Exchange) -> str:
    return f"{mention(exchange.caller.user)} is now this game's GM."


async def _opened(exchange: Exchange, opened: Opened, side: Side) -> None:
    await show_panel(exchange, opened.fight, side)
    if opened.notes:
        await exchange.tell(*warnings(opened.notes))
    if opened.became_gm and opened.fight.hidden:
        # A public answer leads back to its command, whose options name the monsters.
        channel = exchange.interaction.client.get_partial_messageable(exchange.caller.channel)
        with suppress(HTTPException):  # The courier meets the same obstacle, and names it.
            await channel.send(new_gm_line(exchange))
    elif opened.became_gm:
        await exchange.tell(new_gm_line(exchange), public=True)


@group.command(description="Open a fight with every fit character")
@app_commands.describe(
    monster="Like “9 wraiths”, “ogre, 2d4 goblins”, or a pasted stat block",
    count="How many, if the text does not say",
    hd="Hit Dice, like 4 or 3+1. It wins over the bestiary",
    hazard="What takes a second save, like level drain. Part several with commas",
    allies="Nameless heads on the party's side",
    hidden="Keep the monsters and the odds secret until /gm reveal",
    shown_as="What players see in a hidden fight",
)
@app_commands.autocomplete(monster=options.monster)
@handled
async def start(
    exchange: Exchange,
    monster: str,
    count: int | None = None,
    hd: str | None = None,
    hazard: str | None = None,
    allies: int = 0,
    hidden: bool | None = None,
    shown_as: str | None = None,
) -> None:
    # Whoever gives a false name means to keep the true one secret.
    secret = shown_as is not None if hidden is None else hidden
    opened = await exchange.write(
        fights.start, Foes(monster, count, hd), hazard, allies, secret, shown_as
    )
    await _opened(exchange, opened, Side.MONSTERS)


@group.command(description="Post the fight's card again, at the bottom")
@app_commands.describe(fight="GMs only: bring this open fight here from another channel")
@handled
async def show(exchange: Exchange, fight: int | None = None) -> None:
    shown = await exchange.write(fights.show, fight, exchange.sight)
    await exchange.tell(f"Here is fight {shown.number}.")


@group.command(description="Ping only those whom the fight waits for")
@handled
async def nudge(exchange: Exchange) -> None:
    played = await exchange.write(
        lambda t: play(t, t.open_fight(), deadlines.nudge, undoable=False)
    )
    live = played.fight.settings.pace == "live"
    await exchange.tell("I'll name them, without a ping: this game is live." if live else "Nudged.")


@group.command(description="Call off the fight. Damage already taken stays")
@app_commands.describe(fight="The number of an open fight in another channel")
@handled
async def cancel(exchange: Exchange, fight: int | None = None) -> None:
    played = await exchange.write(fights.cancel, fight)
    text = (
        f"Called off fight {played.fight.number}. Damage already taken stays; /gm undo reopens it."
    )
    await exchange.tell(text, public=fight is None)


@group.command(description="Past fights, with every die and who pressed it")
@app_commands.describe(fight="The fight's number")
@handled
async def log(exchange: Exchange, fight: int | None = None) -> None:
    await (records.fight_list(exchange, 0) if fight is None else records.log(exchange, fight, 0))


@app_commands.command(description="Open a battle between two sides of NPCs")
@app_commands.describe(
    side_a="Who fights on side A",
    count_a="How many they are",
    hd_a="Their Hit Dice",
    side_b="Who fights on side B",
    count_b="How many they are",
    hd_b="Their Hit Dice",
)
@app_commands.autocomplete(side_a=options.monster, side_b=options.monster)
@handled
async def battle(
    exchange: Exchange, side_a: str, count_a: int, hd_a: str, side_b: str, count_b: int, hd_b: str
) -> None:
    opened = await exchange.write(
        fights.battle, Foes(side_a, count_a, hd_a), Foes(side_b, count_b, hd_b)
    )
    await _opened(exchange, opened, Side.PARTY)


@app_commands.command(description="Roll your Save vs Combat, or see where you stand")
@app_commands.describe(character=WHICH, rolled="What your real d20 showed, if the game takes those")
@app_commands.autocomplete(character=options.own_character)
@handled
async def save(exchange: Exchange, character: str | None = None, rolled: int | None = None) -> None:
    found = await exchange.write(lambda t: fights.save(t, t.latest_fight(), character, rolled))
    await show_walk(exchange, *found)


COMMANDS: options.Commands = (group, battle, save)
