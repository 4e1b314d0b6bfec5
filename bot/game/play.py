"""Applies one action to a fight, then everything that follows from it."""

from collections.abc import Callable, Sequence

from bot.game.fight import Fight, Fighter, Phase
from bot.game.harm import fate_words, reread, with_hazards_exposed
from bot.game.saving import roll_out
from bot.game.turn import Turn
from bot.game.values import NOBODY
from bot.game.walk import next_throw

Action = Callable[[Fight, Turn], Fight]


def apply(fight: Fight, action: Action, turn: Turn) -> Fight:
    """The same object comes back if nothing changed, so any action is safe to repeat."""
    changed = action(fight, turn)
    if changed == fight and not turn.announced:
        return fight
    return advanced(fight, _settled(fight, changed, turn), turn)


def tend(fight: Fight, action: Action, turn: Turn) -> Fight:
    """For what undo passes over, such as a nudge: nothing may follow from it."""
    changed = action(fight, turn)
    return fight if changed == fight else advanced(fight, changed, turn)


def advanced(before: Fight, after: Fight, turn: Turn) -> Fight:
    """Stamps a change: a new version, the GM's rulings, and a new stage if the phase moved."""
    if (before.phase, len(before.contests)) != (after.phase, len(after.contests)):
        pacing = after.pacing.but(since=turn.now, reminders=0, stage=after.pacing.stage + 1)
        after = after.but(pacing=pacing)
    bulletin = (*after.bulletin, *turn.announced)[-3:]
    return after.but(version=before.version + 1, bulletin=bulletin)


def _reopens(closed: Fight, fight: Fight) -> bool:
    """Only for a die newly owed: someone who missed the saves may have been revived since."""
    return any(
        next_throw(fight, fighter) and not next_throw(closed, closed.fighter(fighter.id))
        for fighter in fight.fighters
    )


def _to_reread(before: Fight, fight: Fight) -> Sequence[Fighter]:
    """Everyone, unless the action changed nothing but fighters, as a save does."""
    if not before.open or fight.but(fighters=before.fighters) != before:
        return fight.fighters
    unchanged = set(map(id, before.fighters))
    return [fighter for fighter in fight.fighters if id(fighter) not in unchanged]


def _settled(before: Fight, fight: Fight, turn: Turn) -> Fight:
    if fight.phase is Phase.BUILDING and not all(f.sheet.fit for f in fight.fighters):
        for fighter in fight.fighters:
            if not fighter.sheet.fit:
                turn.note(f"{fighter.name} cannot fight, and sits out.")
        return fight.but(fighters=tuple(f for f in fight.fighters if f.sheet.fit))
    if fight.phase not in (Phase.SAVES, Phase.OVER):
        return fight
    if fight.harmed_by:
        # A magic item found or lost later must not change what became of the monsters.
        fight = fight.but(cannot_be_harmed=fight.unharmable)
    for fighter in _to_reread(before, fight):
        if (again := reread(fight, fighter)) is not fighter:
            fight = fight.with_fighter(again)
            turn.note(f"The same dice now leave {again.name} {fate_words(again)}.")
    if not (before.open or _reopens(before, fight)):
        return with_hazards_exposed(fight).but(phase=Phase.OVER)
    for fighter in fight.fighters:
        if fighter.sheet.away and next_throw(fight, fighter):
            turn.note(f"{fighter.name} is away, so the bot rolls.")
            fight = roll_out(fight, turn, fighter.id, by=NOBODY)
    unrolled_first = sorted(fight.fighters, key=lambda fighter: len(fighter.dice))
    owed = any(next_throw(fight, fighter) for fighter in unrolled_first)
    return with_hazards_exposed(fight).but(phase=Phase.SAVES if owed else Phase.OVER)
