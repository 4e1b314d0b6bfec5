"""Rolling the characters' own dice."""

from collections.abc import Iterable

from bot.game.fight import Fight, Fighter, Phase
from bot.game.harm import fate_words, harmed, throw_words
from bot.game.turn import Die, Turn
from bot.game.walk import DAMAGE, Throw, next_throw, owing, stake_of, walk
from bot.refusals import NotAllowed, WrongMoment, within


def ledger_key(fight: Fight, slot: str) -> str:
    """Each reroll of a slot is a die of its own, so undoing it brings the old one back."""
    return f"{slot}:{fight.rerolls.get(slot, 0)}"


def place_die(fight: Fight, turn: Turn, fighter: Fighter, purpose: str, die: Die) -> Fight:
    fighter = fighter.but(
        dice={**fighter.dice, purpose: die},
        stake=stake_of(fighter),
        armored=fighter.switch("armored"),
    )
    throws, harm = walk(fight, fighter)
    fighter = harmed(fight, fighter, harm)
    throw = next(each for each in throws if each.purpose == purpose)
    fleeing = throws[-1].purpose == DAMAGE and throws[-1].die is None
    outcome = "flees" if fleeing else fate_words(fighter)

    def words(veil: bool) -> str:
        return f"{fighter.name}: {throw_words(fight, throw, veil)} → {outcome}."

    open_text = words(veil=False)
    veiled = words(veil=True) if fight.hidden else open_text
    turn.note(open_text, None if veiled == open_text else veiled)
    return fight.with_fighter(fighter)


def _throw(
    fight: Fight, turn: Turn, fighter: Fighter, due: Throw, by: int, real: int | None = None
) -> Fight:
    die = turn.ledger.die(ledger_key(fight, due.slot(fighter.id)), 20, by, real=real)
    return place_die(fight, turn, fighter, due.purpose, die)


def _rollers(fight: Fight, turn: Turn, characters: Iterable[int]) -> list[Fighter]:
    """Checks the right to roll for all of them. Once the fight is over, nobody rolls."""
    fight.must_be_in(Phase.SAVES, Phase.OVER)
    fighters = [fight.fighter(character) for character in characters]
    for fighter in fighters:
        turn.actor.must_control(fighter.sheet)
    return fighters if fight.open else []


def roll_die(fight: Fight, turn: Turn, characters: Iterable[int], purpose: str) -> Fight:
    """Rolls this one die for each character who owes exactly it."""
    for fighter in _rollers(fight, turn, characters):
        due = next_throw(fight, fighter)
        if due and due.purpose == purpose:
            fight = _throw(fight, turn, fighter, due, turn.actor.id)
    return fight


def enter_real_die(fight: Fight, turn: Turn, character: int, face: int) -> Fight:
    fighter = fight.fighter(character)
    turn.actor.must_control(fighter.sheet)
    if not fight.settings.real_dice:
        raise NotAllowed(
            "This game does not take real dice. Use /save without rolled, "
            "or ask a GM for /game settings real_dice:True."
        )
    within("A d20", face, 1, 20)
    fight.must_be_in(Phase.SAVES)
    due = next_throw(fight, fighter)
    if due is None:
        raise WrongMoment(f"{fighter.name} has no die left to roll. /save shows how they stand.")
    return _throw(fight, turn, fighter, due, turn.actor.id, face)


def roll_out(fight: Fight, turn: Turn, character: int, by: int) -> Fight:
    while due := next_throw(fight, fighter := fight.fighter(character)):
        fight = _throw(fight, turn, fighter, due, by)
    return fight


def roll_all_dice(fight: Fight, turn: Turn, characters: Iterable[int]) -> Fight:
    for fighter in _rollers(fight, turn, characters):
        fight = roll_out(fight, turn, fighter.id, turn.actor.id)
    return fight


def roll_for_the_rest(fight: Fight, turn: Turn, character: int | None = None) -> Fight:
    turn.actor.must_be_gm("roll for other people's characters")
    fight.must_be_in(Phase.SAVES)
    if character is None:
        chosen, whom = [fighter.id for fighter in owing(fight)], "everyone still awaited"
    else:
        fighter = fight.fighter(character)
        if next_throw(fight, fighter) is None:
            raise WrongMoment(
                f"{fighter.name} has no die left to roll. /gm reroll replaces their last one."
            )
        chosen, whom = [character], fighter.name
    turn.announce(f"Rolled for {whom}.")
    return roll_all_dice(fight, turn, chosen)
