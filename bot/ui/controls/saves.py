"""Controls of the saves, and of the card that ends a fight."""

from bot.game import roster, rulings, saving
from bot.game.fight import Fate, Fight, Fighter, Phase
from bot.game.turn import Actor, Turn
from bot.game.walk import SAVE
from bot.refusals import NotFound
from bot.service import fights
from bot.ui.cards import switches, walks
from bot.ui.controls.inputs import act, ids_of, look
from bot.ui.exchange import Exchange
from bot.ui.screens import Screen
from bot.ui.text import note_lines


def _mine(fight: Fight, actor: Actor) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if actor.plays(fighter.sheet)]


def _my_numbers(fight: Fight, actor: Actor) -> list[int]:
    if mine := _mine(fight, actor):
        return [fighter.id for fighter in mine]
    raise NotFound("You have no character in this fight, so there is no save to roll.")


def _walk(exchange: Exchange, fight: Fight, chosen: list[int], page: int = 0) -> Screen:
    ids, actor = ids_of(exchange, fight), exchange.actor
    if len(chosen) == 1:
        several = any(fighter.id != chosen[0] for fighter in _mine(fight, actor))
        return walks.walk_screen(ids, fight, fight.fighter(chosen[0]), actor, several)
    return walks.walk_list(ids, fight, _mine(fight, actor), actor, page)


async def show_walk(exchange: Exchange, fight: Fight, chosen: list[int], page: int = 0) -> None:
    await exchange.show(_walk(exchange, fight, chosen, page))


async def save(exchange: Exchange, number: int) -> None:
    await exchange.write_and_show(
        lambda table: fights.save(table, table.fight(number)), lambda saved: _walk(exchange, *saved)
    )


async def saves(exchange: Exchange, number: int, page: int) -> None:
    fight = await look(exchange, number)
    fight.must_be_in(Phase.SAVES, Phase.OVER)
    await show_walk(exchange, fight, _my_numbers(fight, exchange.actor), page)


async def die(exchange: Exchange, number: int, which: int, purpose: str) -> None:
    played = await act(exchange, number, saving.roll_die, [which], purpose)
    await show_walk(exchange, played.fight, [which])


async def save_all(exchange: Exchange, number: int) -> None:
    def roll(fight: Fight, turn: Turn) -> Fight:
        return saving.roll_die(fight, turn, _my_numbers(fight, turn.actor), SAVE)

    fight = (await act(exchange, number, roll)).fight
    await show_walk(exchange, fight, _my_numbers(fight, exchange.actor))


async def finish_all(exchange: Exchange, number: int) -> None:
    def roll(fight: Fight, turn: Turn) -> Fight:
        return saving.roll_all_dice(fight, turn, _my_numbers(fight, turn.actor))

    fight = (await act(exchange, number, roll)).fight
    await show_walk(exchange, fight, _my_numbers(fight, exchange.actor))


async def claim(exchange: Exchange, number: int, which: int, hazard: int, on: bool) -> None:
    def set_claim(fight: Fight, turn: Turn) -> Fight:
        fight.must_be_in(Phase.SAVES, Phase.OVER)
        return roster.set_countermeasure(fight, turn, which, hazard, on)

    await show_walk(exchange, (await act(exchange, number, set_claim)).fight, [which])


async def rest(exchange: Exchange, number: int) -> None:
    await exchange.tell(*note_lines((await act(exchange, number, saving.roll_for_the_rest)).notes))


async def disallow(exchange: Exchange, number: int, which: int, hazard: int) -> None:
    played = await act(exchange, number, roster.disallow, which, hazard)
    await exchange.tell(*note_lines(played.notes) or ["That claim no longer stands."])


async def late_claims(exchange: Exchange, number: int, page: int) -> None:
    fight = await look(exchange, number)
    exchange.actor.must_be_gm("disallow a countermeasure")
    await exchange.show(switches.late_claim_list(ids_of(exchange, fight), fight, page))


async def fate(exchange: Exchange, number: int, chosen: Fate) -> None:
    await act(exchange, number, rulings.set_fate, chosen)
    await exchange.tell(f"The monsters are {chosen}.")


CONTROLS = {
    "save": save,
    "saves": saves,
    "die": die,
    "save-all": save_all,
    "finish-all": finish_all,
    "claim": claim,
    "rest": rest,
    "late-claims": late_claims,
    "disallow": disallow,
    "fate": fate,
}
