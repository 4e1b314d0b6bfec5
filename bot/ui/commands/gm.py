"""/gm"""

from collections.abc import Callable
from typing import Literal

from discord import app_commands

from bot.game import rulings, saving
from bot.game.fight import Fight
from bot.game.turn import Turn
from bot.game.values import clean_text
from bot.rules.contest import Result
from bot.rules.saves import parse_saves
from bot.service import fights, health, undoing
from bot.service.recording import Played, play
from bot.service.table import Table
from bot.ui.boundary import handled
from bot.ui.cards import journal
from bot.ui.commands import options
from bot.ui.controls.records import announce
from bot.ui.exchange import Exchange

group = app_commands.Group(name="gm", description="The GM's powers. Each is announced and logged")

_WHY = "Why, for the table and the log"


async def _rule(
    exchange: Exchange,
    character: str | None,
    ruling: Callable[[Fight, Turn, int | None], Fight],
    secret_options: bool = False,
) -> None:
    """On this channel's open fight, or else its last one."""

    def work(table: Table) -> Played:
        table.actor.must_be_gm("use /gm")
        row = table.latest_fight()
        which = None if character is None else fights.fighter_named(table, row.fight, character)
        return play(table, row, lambda fight, turn: ruling(fight, turn, which))

    played = await exchange.write(work)
    # Discord shows a public command's options to all. The card carries the announcement anyway.
    private = secret_options and played.fight.hidden
    await announce(exchange, played.notes, played.fight.hidden and not private, public=not private)


@group.command(description="Roll for one character, or for all who are awaited")
@app_commands.describe(character="Leave it out to roll for all")
@app_commands.autocomplete(character=options.living_character)
@handled
async def roll(exchange: Exchange, character: str | None = None) -> None:
    await _rule(exchange, character, saving.roll_for_the_rest)


@group.command(description="Take back the last step in this channel. It asks first")
@handled
async def undo(exchange: Exchange) -> None:
    plan = await exchange.read(undoing.preview)
    await exchange.show(journal.undo_question(exchange.ids, plan))


@group.command(description="Read a character's dice again against corrected facts")
@app_commands.describe(
    character="Whose facts were wrong",
    armored="Whether they were armored in this fight",
    saves="Their true saves, like 12/16. The sheet changes too",
    countermeasure="Whether they had a countermeasure",
    hazard="Which hazard, if there are several",
    exempt="True to spare them that hazard's save",
    reason=_WHY,
)
@app_commands.autocomplete(character=options.any_character, hazard=options.hazard)
@handled
async def correct(
    exchange: Exchange,
    character: str,
    armored: bool | None = None,
    saves: str | None = None,
    countermeasure: bool | None = None,
    hazard: str | None = None,
    exempt: bool | None = None,
    reason: str = "",
) -> None:
    true_saves, why = None if saves is None else parse_saves(saves), clean_text(reason)
    facts = rulings.Correction(armored, true_saves, countermeasure, exempt, hazard)
    await _rule(
        exchange,
        character,
        lambda fight, turn, which: rulings.correct(fight, turn, which or 0, facts, why),
        secret_options=hazard is not None,
    )


@group.command(description="Set the fight's result outright")
@app_commands.describe(
    result="For the party", skip_saves="End the fight with no more saves", reason=_WHY
)
@handled
async def result(
    exchange: Exchange,
    result: Literal["win", "draw", "loss"],
    skip_saves: bool = False,
    reason: str = "",
) -> None:
    ruled, why = Result(result), clean_text(reason)
    await _rule(
        exchange, None, lambda f, turn, _: rulings.rule_result(f, turn, ruled, skip_saves, why)
    )


@group.command(description="Replace a character's last die, or else the contest's dice")
@app_commands.describe(character="Leave it out to reroll the contest", reason=_WHY)
@app_commands.autocomplete(character=options.any_character)
@handled
async def reroll(exchange: Exchange, character: str | None = None, reason: str = "") -> None:
    why = clean_text(reason)

    def ruling(fight: Fight, turn: Turn, which: int | None) -> Fight:
        if which is None:
            return rulings.reroll_contest(fight, turn, why)
        return rulings.reroll_die(fight, turn, which, why)

    await _rule(exchange, character, ruling)


@group.command(description="Bring back a dead, downed or retired character")
@app_commands.describe(
    character="Who comes back", hp="With how many hit points; 1 if left out", reason=_WHY
)
@app_commands.autocomplete(character=options.fallen_character)
@handled
async def revive(
    exchange: Exchange, character: str, hp: int | None = None, reason: str | None = None
) -> None:
    await announce(exchange, [await exchange.write(health.revive, character, hp, reason)])


@group.command(description="Give a character a condition, or clear one")
@app_commands.describe(
    character="Who has it",
    name="The condition, like cursed",
    clear="True to clear it",
    disabling="Whether it keeps them out of fights; stone and paralysis do",
    reason=_WHY,
)
@app_commands.autocomplete(character=options.any_character, name=options.condition)
@handled
async def condition(
    exchange: Exchange,
    character: str,
    name: str,
    clear: bool = False,
    disabling: bool | None = None,
    reason: str | None = None,
) -> None:
    note = await exchange.write(health.set_condition, character, name, clear, disabling, reason)
    await announce(exchange, [note])


@group.command(description="Show the players what a hidden fight held")
@app_commands.describe(fight="The number of an earlier fight in this channel")
@handled
async def reveal(exchange: Exchange, fight: int | None = None) -> None:
    await announce(exchange, (await exchange.write(fights.reveal, fight)).notes)


COMMANDS: options.Commands = (group,)
