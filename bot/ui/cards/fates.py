"""The characters on a fight's card: what each risks, and what befell them."""

from collections import Counter
from fractions import Fraction

from bot.game.characters import Status
from bot.game.fight import Fight, Fighter, Guard, Phase
from bot.game.harm import fate_words, throw_name
from bot.game.power import odds_of
from bot.game.walk import (
    DAMAGE,
    Throw,
    due_throw,
    result_for,
    risk_of,
    save_target,
    walk,
)
from bot.rules.contest import Result
from bot.rules.odds import Odds, death_chance, percent
from bot.ui.text import counted, plain

MOST_LISTED = 8


def _yet_to_save(fight: Fight) -> list[Fighter]:
    if not fight.open:
        return []
    return [f for f in fight.fighters if not f.dice and f.sheet.living]


def _odds_for(fight: Fight, fighter: Fighter, odds: Odds) -> Odds:
    return odds if fight.phase is Phase.BUILDING else Odds.certain(result_for(fight, fighter))


def anyone_dies(fight: Fight) -> str:
    waiting, odds = _yet_to_save(fight), odds_of(fight)
    if len(waiting) < 2:
        return ""
    if fight.phase is Phase.BUILDING:
        chance = death_chance(odds, [risk_of(fight, fighter) for fighter in waiting])
    else:
        # The result is known, so each death stands alone.
        nobody = Fraction(1)
        for fighter in waiting:
            nobody *= 1 - death_chance(_odds_for(fight, fighter, odds), [risk_of(fight, fighter)])
        chance = 1 - nobody
    who = "someone yet to save" if len(waiting) < len(fight.fighters) else "someone"
    return f"Chance that {who} dies: **{percent(chance)}**"


def _prospect(fight: Fight, fighter: Fighter, veil: bool, odds: Odds) -> str:
    parts = [f"**{plain(fighter.name)}** {fighter.sheet.health}", f"save {save_target(fighter)}"]
    if not veil:
        chance = death_chance(_odds_for(fight, fighter, odds), [risk_of(fight, fighter)])
        parts.append(f"dies **{percent(chance)}**")
    guarded = sum(fighter.guarded(h.id) for h in fight.active_hazards)
    if guarded:
        parts.append("countermeasure" if guarded == 1 else counted(guarded, "countermeasure"))
    if fighter.escaped and fight.result is Result.LOSS:
        parts.append("escapes")
    return ", ".join([*parts, "away"] if fighter.sheet.away else parts)


def _die_words(fight: Fight, throw: Throw, veil: bool) -> str:
    assert throw.die
    real = " (real die)" if throw.die.real else ""
    if throw.purpose == DAMAGE:
        return f"fled, damage die {throw.die.face}{real}"
    name = throw_name(fight, throw, veil) if throw.hazard else "save"
    verb = "passed" if throw.passed else "failed"
    return f"{verb} {name}: {throw.die.face}{real}, needed {throw.target}"


def _outcome(fight: Fight, fighter: Fighter, veil: bool) -> list[str]:
    due = due_throw(fight, fighter)
    if due:
        mark, state = "⏳", f"{fighter.sheet.health}, {throw_name(fight, due, veil)} to roll"
    else:
        hurt = fighter.harm.damage or fighter.harm.conditions or fighter.harm.levels_lost
        mark = "💀" if fighter.sheet.status is Status.DEAD else "🩸" if hurt else "✅"
        # The dice on the next line tell of a death that took no damage.
        outright = mark == "💀" and fighter.harm.fall and not hurt
        state = "dead" if outright else fate_words(fighter)
    dice = "; ".join(_die_words(fight, t, veil) for t in walk(fight, fighter).throws if t.die)
    line = f"{mark} **{plain(fighter.name)}** {plain(state)}"
    return [line, f"-# {plain(dice)}"] if dice else [line]


def fighter_lines(fight: Fight, veil: bool) -> list[str]:
    odds, waiting, lines = odds_of(fight), _yet_to_save(fight), []
    mark = "⏳ " if fight.phase is Phase.SAVES else ""
    for fighter in fight.fighters:
        if any(fighter is each for each in waiting):
            lines.append(mark + _prospect(fight, fighter, veil, odds))
        else:
            lines += _outcome(fight, fighter, veil)
    return lines


def _standing(fight: Fight, fighter: Fighter) -> str:
    if fighter.sheet.status is not Status.ALIVE:
        return fighter.sheet.status
    if due_throw(fight, fighter):
        return "still to roll"
    return "hurt" if fighter.harm.damage or fighter.harm.conditions else "unhurt"


def totals_line(fight: Fight) -> str:
    size = f"**{counted(len(fight.fighters), 'character')}**"
    if fight.phase in (Phase.BUILDING, Phase.LAST_CHANCE):
        return f"{size}, each under Details"
    standings = Counter(_standing(fight, fighter) for fighter in fight.fighters)
    return f"{size}: " + ", ".join(f"{n} {standing}" for standing, n in sorted(standings.items()))


def late_claims(fight: Fight) -> list[tuple[Fighter, int]]:
    return [
        (fighter, hazard.id)
        for fighter in fight.fighters
        for hazard in fight.active_hazards
        if fighter.guards.get(hazard.id) is Guard.LATE
    ]


def late_claim_lines(fight: Fight, veil: bool) -> list[str]:
    return [
        f"🚩 Late countermeasure: {plain(fighter.name)} against "
        f"{plain(fight.hazard_name(fight.hazard(hazard), veil))}"
        for fighter, hazard in late_claims(fight)
    ]
