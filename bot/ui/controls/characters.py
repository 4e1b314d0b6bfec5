"""Controls for a character's part in one fight."""

from bot.game import roster
from bot.game.fight import Fight, Fighter, Phase
from bot.game.picks import must_take_part
from bot.game.power import brings_points
from bot.refusals import NotFound
from bot.service import fights
from bot.ui.cards import sides, switches
from bot.ui.controls.inputs import act, chosen_numbers, ids_of, look, veiled
from bot.ui.exchange import Exchange
from bot.ui.screens import Button, Screen
from bot.ui.text import plain


async def character(exchange: Exchange, number: int, which: int) -> None:
    fight, choices = await exchange.read(fights.choices, number, which)
    sheet = next(each for each in choices if each.id == which)
    ids, several = ids_of(exchange, fight), len(choices) > 1
    await exchange.show(switches.character_panel(ids, fight, sheet, exchange.actor, several))


async def characters(exchange: Exchange, number: int, page: int) -> None:
    fight, choices = await exchange.read(fights.choices, number)
    ids, actor = ids_of(exchange, fight), exchange.actor
    if len(choices) == 1:
        await exchange.show(switches.character_panel(ids, fight, choices[0], actor, several=False))
    else:
        await exchange.show(switches.character_list(ids, fight, choices, actor, page))


async def character_menu(exchange: Exchange, number: int) -> None:
    await character(exchange, number, chosen_numbers(exchange)[0])


async def switch(exchange: Exchange, number: int, which: int, key: str, on: bool) -> None:
    await act(exchange, number, roster.set_switch, which, key, on)
    await character(exchange, number, which)


async def sit_out(exchange: Exchange, number: int, which: int, out: bool) -> None:
    played = await exchange.write(fights.set_sitting_out, number, [which], out)
    if played.fight.open:
        await character(exchange, number, which)
    else:
        await exchange.tell("They sit out, and with that the fight is over.")


async def join(exchange: Exchange, number: int, page: int) -> None:
    await exchange.write(fights.set_sitting_out, number, chosen_numbers(exchange), False)
    await characters(exchange, number, page)


async def guard(exchange: Exchange, number: int, which: int, hazard: int, on: bool) -> None:
    await act(exchange, number, roster.set_countermeasure, which, hazard, on)
    await character(exchange, number, which)


async def exempt(exchange: Exchange, number: int, which: int, hazard: int, on: bool) -> None:
    played = await act(exchange, number, roster.set_exempt, which, hazard, on)
    if played.fight.open:
        await character(exchange, number, which)
    else:
        await exchange.tell("They are exempt, and with that the fight is over.")


def _casters(exchange: Exchange, fight: Fight) -> list[Fighter]:
    actor = exchange.actor
    return [f for f in fight.fighters if f.sheet.caster and (actor.gm or actor.plays(f.sheet))]


async def cast(exchange: Exchange, number: int, which: int, on: bool) -> None:
    fight = (await act(exchange, number, roster.set_switch, which, "spell", on)).fight
    ids, casters, veil = ids_of(exchange, fight), _casters(exchange, fight), veiled(exchange, fight)
    if len(casters) > 1:
        await exchange.show(switches.caster_list(ids, fight, casters, veil))
        return
    fighter = fight.fighter(which)
    effect = ": +1" if brings_points(fight, fighter) else ", but a retainer brings no point here"
    news = f"casts a spell{effect}. Cross it off their sheet" if on else "casts no spell"
    other = Button("Take it back" if on else "Cast after all", ids("cast", which, not on))
    await exchange.show(
        Screen([f"✨ {plain(fighter.name)} {news}.\n{sides.score_line(fight, veil)}", [other]])
    )


async def spell(exchange: Exchange, number: int) -> None:
    fight = await look(exchange, number)
    must_take_part(fight, exchange.actor)
    fight.must_be_in(Phase.BUILDING)
    casters = _casters(exchange, fight)
    if not casters:
        raise NotFound(
            "You have no caster in this fight. A scroll or wand counts as Magic item, under "
            "Characters; /character edit caster:True makes someone a caster."
        )
    if len(casters) == 1:
        await cast(exchange, number, casters[0].id, on=True)
    else:
        ids = ids_of(exchange, fight)
        await exchange.show(switches.caster_list(ids, fight, casters, veiled(exchange, fight)))


CONTROLS = {
    "characters": characters,
    "character": character,
    "character-menu": character_menu,
    "switch": switch,
    "sit-out": sit_out,
    "join": join,
    "guard": guard,
    "exempt": exempt,
    "spell": spell,
    "cast": cast,
}
