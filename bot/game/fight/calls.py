"""Who is pinged, and why. Each fight has one call at a time, and only in play-by-post."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.game.events.building import AdvantageSet, CountermeasureSet, SwitchSet
from bot.game.events.rolling import ProposalAnswered
from bot.game.fight.context import ActionContext
from bot.game.fight.readiness import monsters_changed
from bot.game.fight.saving import is_only_dice
from bot.game.fight.state import CallReason, Fight
from bot.game.fight.terms import Phase
from bot.game.fight.waiting import all_ready, awaited_players, players_of, takes_ready, waits_for_gm
from bot.game.values import NOBODY


def with_call(fight: Fight, reason: CallReason | None, users: Iterable[int]) -> Fight:
    """With no reason, it only withdraws the call that stands."""
    pacing, number = fight.pacing, fight.pacing.calls + 1
    pinged = pacing.pinged | dict.fromkeys(users, number)
    return replace(fight, pacing=replace(pacing, calls=number, call=reason, pinged=pinged))


def pinged_since(fight: Fight, call: int) -> list[int]:
    return [user for user, latest in fight.pacing.pinged.items() if user and latest > call]


def _others(users: Iterable[int], context: ActionContext) -> list[int]:
    return [user for user in users if user not in (context.actor.id, NOBODY)]


def with_opening_call(fight: Fight, context: ActionContext) -> Fight:
    players = _others(awaited_players(fight), context)
    return with_call(fight, CallReason.OPENED, players) if players else fight


def _gm_must_act(fight: Fight) -> bool:
    return takes_ready(fight) and waits_for_gm(fight)


def _gm_has_news(before: Fight, after: Fight) -> bool:
    if after.pacing.gm_called or not _gm_must_act(after):
        return False
    if len(after.proposals) > len(before.proposals):
        return True
    # Away players count as ready here, even if nobody pressed Ready.
    newly = before.stage != after.stage or bool(awaited_players(before))
    return (newly and not awaited_players(after)) or all_ready(after) > all_ready(before)


def _due_calls(before: Fight, after: Fight, context: ActionContext) -> dict[CallReason, list[int]]:
    """The first that has someone to ping gives the call its words."""
    ended, newly_awaited = [], awaited_players(after)
    if after.phase is Phase.OVER and before.open:
        rolled_for = (
            c for c in after.combatants if any(d.by != c.sheet.owner for d in c.dice.values())
        )
        ended = [after.gm, *players_of(after, rolled_for), *after.roll_for]
    if newly_awaited and before.stage == after.stage:
        already = awaited_players(before)
        newly_awaited = [user for user in newly_awaited if user not in already]
    changed = newly_awaited and before.stage == after.stage and monsters_changed(before, after)
    struck = (
        event.struck_from
        for event in context.events
        if isinstance(event, AdvantageSet | SwitchSet | CountermeasureSet)
    )
    answered = (event.proposer for event in context.events if isinstance(event, ProposalAnswered))
    calls = {
        CallReason.ENDED: ended,
        CallReason.MONSTERS_CHANGED if changed else CallReason.WAITING: newly_awaited,
        CallReason.GM_MUST_ACT: [after.gm] if _gm_has_news(before, after) else [],
        CallReason.ANSWERED: list(answered),
        CallReason.STRUCK: list(struck),
    }
    return {why: others for why, users in calls.items() if (others := _others(users, context))}


def with_calls(before: Fight, after: Fight, context: ActionContext) -> Fight:
    """One ping for whoever the fight has started to wait for, but never for their own press."""
    if after.settings.pace == "live" or is_only_dice(before, after, context):
        return after
    gm_acted = context.actor.gm and context.actor.id
    # The call that stands no longer holds once the fight moves on, or stops waiting for the GM.
    outdated = before.stage != after.stage or (after.pacing.gm_called and not _gm_must_act(after))
    if after.pacing.gm_called and (outdated or gm_acted):
        after = replace(after, pacing=replace(after.pacing, gm_called=False))
    calls = _due_calls(before, after, context)
    if not calls:
        return with_call(after, None, ()) if outdated and after.pacing.call else after
    pacing = after.pacing
    if CallReason.GM_MUST_ACT in calls:
        pacing = replace(pacing, gm_called=True)
    if after.phase is not Phase.SAVES and calls.keys() - {CallReason.ANSWERED, CallReason.STRUCK}:
        pacing = replace(pacing, since=context.now, reminders=0)  # They get reminders of their own.
    users = [user for each in calls.values() for user in each]
    return with_call(replace(after, pacing=pacing), next(iter(calls)), users)
