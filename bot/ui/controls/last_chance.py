"""Controls of the last chance: proposals, and the GM's answers."""

from bot.game import contests
from bot.game.fight import Fight, Phase, Proposal
from bot.game.picks import must_take_part
from bot.service.recording import Played
from bot.ui.cards import last_chance
from bot.ui.controls.inputs import act, chosen_numbers, ids_of, look, typed, whole_number
from bot.ui.exchange import Exchange
from bot.ui.screens import Screen
from bot.ui.text import note_lines, pages_of


async def _confirm(exchange: Exchange, played: Played) -> None:
    await exchange.show(Screen([pages_of(note_lines(played.notes), 3_000)[0]]))


async def do(exchange: Exchange, number: int) -> None:
    fight = await look(exchange, number)
    must_take_part(fight, exchange.actor)
    fight.must_be_in(Phase.LAST_CHANCE)
    await exchange.ask(last_chance.proposal_form(ids_of(exchange, fight)))


async def propose(exchange: Exchange, number: int) -> None:
    played = await act(exchange, number, contests.propose, typed(exchange, "text") or "")
    news = "Your proposal is in" if played.notes else "You have already proposed that"
    await exchange.tell(f"{news}. The GM's answer shows on the fight's card.")


async def _pending(exchange: Exchange, number: int, proposal: int) -> tuple[Fight, Proposal]:
    fight = await look(exchange, number)
    return fight, contests.pending_proposal(fight, exchange.actor, proposal)


async def grant(exchange: Exchange, number: int, proposal: int, points: int) -> None:
    await _confirm(exchange, await act(exchange, number, contests.grant_points, proposal, points))


async def grant_form(exchange: Exchange, number: int, proposal: int) -> None:
    fight, pending = await _pending(exchange, number, proposal)
    await exchange.ask(last_chance.points_form(ids_of(exchange, fight), pending))


async def grant_typed(exchange: Exchange, number: int, proposal: int) -> None:
    await grant(exchange, number, proposal, whole_number(typed(exchange, "points"), "The points"))


async def _let_escape(exchange: Exchange, number: int, proposal: int, who: list[int]) -> None:
    await _confirm(exchange, await act(exchange, number, contests.grant_escape, proposal, who))


async def escape_menu(exchange: Exchange, number: int, proposal: int) -> None:
    fight, pending = await _pending(exchange, number, proposal)
    await exchange.show(last_chance.escape_screen(ids_of(exchange, fight), fight, pending))


async def escape(exchange: Exchange, number: int, proposal: int) -> None:
    fight, pending = await _pending(exchange, number, proposal)
    who = last_chance.proposers(fight, pending) or [fighter.id for fighter in fight.fighters]
    if len(who) == 1:
        await _let_escape(exchange, number, proposal, who)
    else:
        await exchange.show(last_chance.escape_screen(ids_of(exchange, fight), fight, pending))


async def escape_some(exchange: Exchange, number: int, proposal: int, _menu: int) -> None:
    await _let_escape(exchange, number, proposal, chosen_numbers(exchange))


async def escape_all(exchange: Exchange, number: int, proposal: int) -> None:
    fight, _ = await _pending(exchange, number, proposal)
    await _let_escape(exchange, number, proposal, [fighter.id for fighter in fight.fighters])


async def decline(exchange: Exchange, number: int, proposal: int) -> None:
    await _confirm(exchange, await act(exchange, number, contests.decline, proposal))


async def call(exchange: Exchange, number: int) -> None:
    await _confirm(exchange, await act(exchange, number, contests.call_for_saves))


CONTROLS = {
    "do": do,
    "propose": propose,
    "grant": grant,
    "grant-form": grant_form,
    "grant-typed": grant_typed,
    "escape": escape,
    "escape-menu": escape_menu,
    "escape-some": escape_some,
    "escape-all": escape_all,
    "decline": decline,
    "call": call,
}
