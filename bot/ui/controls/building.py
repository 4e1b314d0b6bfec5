"""Controls that build an encounter and roll it."""

from functools import partial

from bot.game import encounter, picks
from bot.game.fight import Fight, Phase, Side
from bot.game.monsters import HazardKind, hazard_named
from bot.game.values import NAME_LENGTH, clean_text
from bot.refusals import BadInput
from bot.service import fights
from bot.service.fights import Foes
from bot.ui.cards import fight_card, imports, journal, pickers
from bot.ui.controls.inputs import (
    act,
    chosen,
    ids_of,
    look,
    typed,
    typed_number,
    veiled,
    whole_number,
)
from bot.ui.exchange import Exchange
from bot.ui.screens import Screen, main_button
from bot.ui.text import note_lines


def _panel(exchange: Exchange, fight: Fight, side: Side) -> Screen:
    return pickers.panel(ids_of(exchange, fight), fight, side, exchange.actor)


async def show_panel(exchange: Exchange, fight: Fight, side: Side) -> None:
    await exchange.show(_panel(exchange, fight, side))


async def _pickable(exchange: Exchange, number: int, side: Side, gm_only: bool = False) -> Fight:
    fight = await look(exchange, number)
    if gm_only:
        exchange.actor.must_be_gm("change the encounter")
    picks.must_be_able_to_pick(fight, exchange.actor, side)
    return fight


async def panel(exchange: Exchange, number: int, side: Side) -> None:
    await show_panel(exchange, await _pickable(exchange, number, side), side)


async def pick(exchange: Exchange, number: int, side: Side, key: str, on: bool) -> None:
    action = partial(picks.set_advantage, side=side, key=key, on=on)
    await exchange.write_and_show(
        lambda table: fights.act(table, number, action),
        lambda played: _panel(exchange, played.fight, side),
    )


async def custom_form(exchange: Exchange, number: int, side: Side) -> None:
    fight = await _pickable(exchange, number, side)
    await exchange.ask(pickers.custom_form(ids_of(exchange, fight), side, exchange.actor))


async def custom(exchange: Exchange, number: int, side: Side) -> None:
    name, points = typed(exchange, "name") or "", typed_number(exchange, "points", "The points")
    played = await act(
        exchange, number, picks.add_custom, side, name, 1 if points is None else points
    )
    await show_panel(exchange, played.fight, side)


async def remove(exchange: Exchange, number: int, side: Side) -> None:
    kind, _, which = chosen(exchange)[0].partition("-")
    action = encounter.remove_group if kind == "group" else picks.remove_custom
    played = await act(exchange, number, action, side, whole_number(which, "A choice"))
    await show_panel(exchange, played.fight, side)


async def monsters_form(exchange: Exchange, number: int, side: Side) -> None:
    fight = await _pickable(exchange, number, side, gm_only=True)
    await exchange.ask(pickers.monsters_form(ids_of(exchange, fight), side))


async def monsters(exchange: Exchange, number: int, side: Side) -> None:
    count = typed_number(exchange, "count", "How many")
    foes = Foes(typed(exchange, "monster") or "", count, typed(exchange, "hd"))
    notes: list[str] = []
    played = await exchange.write(fights.add_monsters, number, side, foes, notes)
    await show_panel(exchange, played.fight, side)
    if notes:
        await exchange.tell(*imports.warnings(notes))


async def allies_form(exchange: Exchange, number: int) -> None:
    fight = await _pickable(exchange, number, Side.PARTY, gm_only=True)
    await exchange.ask(pickers.allies_form(ids_of(exchange, fight), fight))


async def allies(exchange: Exchange, number: int) -> None:
    count = typed_number(exchange, "allies", "Allies") or 0
    played = await act(exchange, number, encounter.set_allies, count)
    await show_panel(exchange, played.fight, Side.PARTY)


async def hazard_form(exchange: Exchange, number: int) -> None:
    fight = await _pickable(exchange, number, Side.MONSTERS)
    await exchange.ask(pickers.hazard_form(ids_of(exchange, fight)))


async def add_hazard(exchange: Exchange, number: int) -> None:
    counter = clean_text(typed(exchange, "countermeasure") or "", "A countermeasure", NAME_LENGTH)
    added = hazard_named(typed(exchange, "name") or "", counter)
    played = await act(exchange, number, encounter.add_hazard, added)
    await show_panel(exchange, played.fight, Side.MONSTERS)


async def hazard(exchange: Exchange, number: int, hazard_id: int, on: bool) -> None:
    played = await act(exchange, number, encounter.switch_hazard, hazard_id, on)
    await show_panel(exchange, played.fight, Side.MONSTERS)


async def hazard_kind(exchange: Exchange, number: int) -> None:
    which, _, kind = chosen(exchange)[0].partition("-")
    if kind not in list(HazardKind):
        raise BadInput("That is not a kind of hazard. Pick one from the menu.")
    hazard_id = whole_number(which, "A choice")
    played = await act(exchange, number, encounter.set_hazard_kind, hazard_id, HazardKind(kind))
    await show_panel(exchange, played.fight, Side.MONSTERS)


async def unharmable(exchange: Exchange, number: int, on: bool) -> None:
    played = await act(exchange, number, encounter.set_unharmable, on)
    await show_panel(exchange, played.fight, Side.MONSTERS)


async def roll(exchange: Exchange, number: int, index: int, seen: int) -> None:
    played, unseen = await exchange.write(fights.roll, number, index, seen)
    fight, ids = played.fight, ids_of(exchange, played.fight)
    if unseen:
        await exchange.show(journal.changed_since(ids, fight, unseen))
        return
    onward = []
    if fight.phase is Phase.BUILDING:
        onward = pickers.hops(ids, fight, exchange.actor, None)[:2]
    elif fight.phase is Phase.LAST_CHANCE:
        onward = [main_button("Call for saves", ids("call"))]
    await exchange.show(Screen([f"🎲 {note_lines(played.notes)[0]}", onward]))


async def details(exchange: Exchange, number: int, page: int) -> None:
    fight = await look(exchange, number)
    await exchange.show(
        fight_card.details(ids_of(exchange, fight), fight, veiled(exchange, fight), page)
    )


CONTROLS = {
    "panel": panel,
    "pick": pick,
    "custom-form": custom_form,
    "custom": custom,
    "remove": remove,
    "monsters-form": monsters_form,
    "monsters": monsters,
    "allies-form": allies_form,
    "allies": allies,
    "hazard-form": hazard_form,
    "add-hazard": add_hazard,
    "hazard": hazard,
    "hazard-kind": hazard_kind,
    "unharmable": unharmable,
    "roll": roll,
    "details": details,
}
