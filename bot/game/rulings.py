"""The GM's powers over a fight. Each is announced."""

from dataclasses import dataclass

from bot.game.contests import (
    contest_dice,
    must_have_two_sides,
    note_contest,
    phase_after_contest,
    result_words,
    with_next_contest,
)
from bot.game.fight import Fate, Fight, Fighter, FightHazard, Guard, Phase, Side
from bot.game.harm import throw_name
from bot.game.roster import with_guard
from bot.game.saving import ledger_key, place_die
from bot.game.turn import Turn
from bot.game.values import name_key
from bot.game.walk import walk
from bot.refusals import Ambiguous, BadInput, NotFound, WrongMoment, quoted
from bot.rules.contest import Result, series_settled
from bot.rules.saves import Saves

_NOT_CANCELLED = (Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES, Phase.OVER)


@dataclass(frozen=True)
class Correction:
    armored: bool | None = None
    saves: Saves | None = None
    countermeasure: bool | None = None
    exempt: bool | None = None
    hazard: str | None = None


def _named_hazard(fight: Fight, typed: str | None) -> FightHazard:
    hazards, key = fight.active_hazards, name_key(typed or "")
    if not hazards:
        raise NotFound("This fight has no hazard, so there is no countermeasure to correct.")
    exact = [
        hazard
        for number, hazard in enumerate(hazards, 1)
        if key in (name_key(hazard.name), str(number), f"hazard {number}")
    ]
    found = exact or [hazard for hazard in hazards if key in name_key(hazard.name)]
    if len(found) == 1:
        return found[0]
    names = ", ".join(hazard.name for hazard in hazards)
    if found:
        raise Ambiguous(f"Which hazard do you mean? Give one of these as hazard: {names}.")
    raise NotFound(f"No hazard is called {quoted(typed or '')}. This fight has: {names}.")


def _corrected(fight: Fight, fighter: Fighter, facts: Correction) -> tuple[Fighter, str, str]:
    """The fighter, and the new facts in open and in veiled words."""
    words = []
    if facts.armored is not None:
        fighter = fighter.but(armored=facts.armored)
        words.append("armored" if facts.armored else "unarmored")
    if facts.saves:
        fighter = fighter.but(
            sheet=fighter.sheet.but(saves=facts.saves, saves_from=None),
            stake=fighter.stake and fighter.stake.but(saves=facts.saves),
        )
        words.append(f"saves {facts.saves}, on the sheet too")
    if facts.countermeasure is None and facts.exempt is None:
        if not words:
            raise BadInput("Say what to correct: armored, saves, countermeasure or exempt.")
        return fighter, ", ".join(words), ", ".join(words)
    hazard = _named_hazard(fight, facts.hazard)
    guard = fighter.guards.get(hazard.id)
    if facts.exempt:
        guard, phrase = Guard.EXEMPT, "exempt from"
    elif facts.countermeasure is None:
        guard, phrase = None if guard is Guard.EXEMPT else guard, "not exempt from"
    elif facts.countermeasure:
        guard, phrase = Guard.READY, "a countermeasure against"
    else:
        guard, phrase = Guard.DISALLOWED, "no countermeasure against"
    text, veiled = (
        ", ".join([*words, f"{phrase} {fight.hazard_name(hazard, veil)}"]) for veil in (False, True)
    )
    return with_guard(fighter, hazard.id, guard), text, veiled


def correct(fight: Fight, turn: Turn, character: int, facts: Correction, reason: str = "") -> Fight:
    turn.actor.must_be_gm("correct a character's facts")
    fight.must_be_in(*_NOT_CANCELLED)
    before = fight.fighter(character)
    fighter, text, veiled = _corrected(fight, before, facts)
    if fighter == before:
        raise WrongMoment(f"That is how {fighter.name} already stands, so nothing changed.")
    turn.announce(
        f"Corrected {fighter.name}: {text}.", f"Corrected {fighter.name}: {veiled}.", reason
    )
    return fight.with_fighter(fighter)


def rule_result(fight: Fight, turn: Turn, result: Result, skip: bool, reason: str = "") -> Fight:
    turn.actor.must_be_gm("set the result")
    fight.must_be_in(*_NOT_CANCELLED)
    must_have_two_sides(fight)
    if (fight.ruling, fight.skip_saves) == (result, skip):
        raise WrongMoment("That is already the ruling, so nothing changed.")
    saves = ", with no more saves" if skip else ""
    turn.announce(f"Ruled the result: {result_words(fight, result)}{saves}.", reason=reason)
    return fight.but(ruling=result, skip_saves=skip, phase=Phase.SAVES)


def _next_generation(fight: Fight, slot: str) -> Fight:
    return fight.but(rerolls={**fight.rerolls, slot: fight.rerolls.get(slot, 0) + 1})


def reroll_die(fight: Fight, turn: Turn, character: int, reason: str = "") -> Fight:
    turn.actor.must_be_gm("reroll a die")
    fight.must_be_in(Phase.SAVES, Phase.OVER)
    fighter = fight.fighter(character)
    thrown = [(t, t.die) for t in walk(fight, fighter).throws if t.die]
    if not thrown:
        raise WrongMoment(f"{fighter.name} has not rolled yet. /gm roll rolls for them.")
    last, old = thrown[-1]
    text, veiled = (
        f"Rerolled {fighter.name}'s {throw_name(fight, last, veil)}, which was {old.face}."
        for veil in (False, True)
    )
    turn.announce(text, veiled, reason)
    slot = last.slot(character)
    fight = _next_generation(fight, slot)
    die = turn.ledger.die(ledger_key(fight, slot), 20, turn.actor.id)
    return place_die(fight, turn, fighter, last.purpose, die)


def reroll_contest(fight: Fight, turn: Turn, reason: str = "") -> Fight:
    turn.actor.must_be_gm("reroll the contest")
    fight.must_be_in(*_NOT_CANCELLED)
    if not fight.contests:
        raise WrongMoment("The contest has not been rolled, so there is nothing to reroll.")
    *earlier, final = fight.contests
    was = f"{final.party_die.face} against {final.monsters_die.face}"
    turn.announce(f"Rerolled the contest, whose d6s were {was}.", "Rerolled the contest.", reason)
    fight = _next_generation(fight, f"contest-{len(earlier)}")
    ours, theirs = contest_dice(fight, turn, len(earlier))
    final = final.but(party_die=ours, monsters_die=theirs)
    fight = fight.but(contests=(*earlier, final), ruling=None, skip_saves=False)
    note_contest(fight, turn)
    if not any(fighter.dice for fighter in fight.fighters):
        return fight.but(phase=phase_after_contest(fight))
    # Saves have fallen, so there is no going back to build the rest of a series.
    while not series_settled(fight.results, fight.settings.contests):
        fight = with_next_contest(fight, turn)
    return fight.but(phase=Phase.SAVES)


def reveal(fight: Fight, turn: Turn) -> Fight:
    turn.actor.must_be_gm("reveal a fight")
    if not fight.hidden:
        raise WrongMoment("This fight is not hidden, so there is nothing to reveal.")
    turn.announce(f"Revealed {fight.shown_as}: {fight.side_name(Side.MONSTERS)}.")
    return fight.but(hidden=False)


def set_fate(fight: Fight, turn: Turn, fate: Fate) -> Fight:
    turn.actor.must_be_gm("say what became of the monsters")
    fight.must_be_in(Phase.SAVES, Phase.OVER)
    if fight.result is not Result.WIN or fight.unharmable:
        raise WrongMoment("These monsters were not beaten. /gm result changes the result.")
    turn.note(f"The monsters are {fate}.")
    return fight.but(fate=fate)


def cancel(fight: Fight, turn: Turn) -> Fight:
    turn.actor.must_be_gm("call off a fight")
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES)
    turn.note("Called off the fight. Damage already taken stays.")
    return fight.but(phase=Phase.CANCELLED)
