"""Keeps each sheet in step with its dice, and says in words what the dice did."""

from bot.game.characters import Character, Status
from bot.game.fight import Fight, Fighter, Harm
from bot.game.values import CONDITIONS, LEVEL
from bot.game.walk import DAMAGE, SAVE, Throw, stake_of, walk


def _marked(sheet: Character, old: Harm, new: Harm) -> Character:
    if sheet.level is not None and old.levels_lost != new.levels_lost:
        sheet = sheet.at_level(max(0, min(sheet.level + old.levels_lost - new.levels_lost, LEVEL)))
    kept = [c for c in sheet.conditions if c in new.conditions or c not in old.conditions]
    gained = [c for c in new.conditions if c not in old.conditions and c not in kept]
    return sheet.but(conditions=tuple([*kept, *gained][-CONDITIONS:]))


def _wounded(fight: Fight, fighter: Fighter, new: Harm) -> tuple[Character, int]:
    """The sheet, and the hit points that this fight has now taken off it."""
    sheet, old, taken = fighter.sheet, fighter.harm, fighter.hp_taken
    fell_here = sheet.fell_in == fight.number and sheet.status is not Status.RETIRED
    if not (sheet.living or fell_here):
        return sheet, taken
    if (old.hp_lost, old.fall) == (new.hp_lost, new.fall):
        return sheet.but(epitaph=new.cause) if fell_here and new.fall else sheet, taken
    whole = sheet.hp + taken
    if new.fall is not Status.DEAD and whole > new.hp_lost:
        hp = min(whole - new.hp_lost, sheet.max_hp)
        return sheet.but(hp=hp, status=Status.ALIVE, epitaph="", fell_in=None), new.hp_lost
    if not (new.fall or new.hp_lost):
        return sheet.but(status=Status.DOWN, epitaph="", fell_in=None), 0
    status = new.fall or Status(fight.settings.at_zero)
    cause = new.cause or f"took {new.damage} damage"
    return sheet.but(hp=0, status=status, epitaph=cause, fell_in=fight.number), whole


def reread(fight: Fight, fighter: Fighter) -> Fighter:
    return harmed(fight, fighter, walk(fight, fighter).harm) if fighter.dice else fighter


def harmed(fight: Fight, fighter: Fighter, harm: Harm) -> Fighter:
    """Only the difference is applied, so a correction keeps whatever else has happened since."""
    if harm == fighter.harm:
        return fighter
    sheet, taken = _wounded(fight, fighter, harm)
    sheet = _marked(sheet, fighter.harm, harm)
    return fighter.but(sheet=sheet, harm=harm, hp_taken=taken, stake=stake_of(fighter))


def with_hazards_exposed(fight: Fight) -> Fight:
    if not (fight.hidden and fight.hazards):
        return fight
    failed = {
        throw.hazard.id
        for fighter in fight.fighters
        for throw in walk(fight, fighter).throws
        if throw.hazard and throw.die and not throw.passed
    }
    hazards = (h.but(exposed=True) if h.id in failed else h for h in fight.hazards)
    return fight.but(hazards=tuple(hazards))


def throw_name(fight: Fight, throw: Throw, veil: bool) -> str:
    if throw.hazard:
        failed = throw.die is not None and not throw.passed
        return f"save vs {fight.hazard_name(throw.hazard, veil and not failed)}"
    return "Save vs Combat" if throw.purpose == SAVE else "damage die"


def throw_words(fight: Fight, throw: Throw, veil: bool) -> str:
    """Such as "Save vs Combat 4, needed 10: failed"."""
    assert throw.die
    # A hidden hazard's name ends in a number, which must not run into the die's.
    words = f"{throw_name(fight, throw, veil)}{': rolled' if throw.hazard else ''} {throw.die.face}"
    if throw.die.real:
        words += " (real die)"
    if throw.purpose == DAMAGE:
        return words
    return f"{words}, needed {throw.target}: {'passed' if throw.passed else 'failed'}"


def fate_words(fighter: Fighter) -> str:
    """Such as "4 damage, 7/11 hp"."""
    harm, sheet = fighter.harm, fighter.sheet
    if sheet.status is Status.DEAD:
        return f"dead ({sheet.epitaph})" if sheet.epitaph else "dead"
    parts = [f"{harm.damage} damage"] if harm.damage else []
    if harm.fall is Status.DEAD:
        parts.append("revived")
    parts += [condition.name for condition in harm.conditions]
    if harm.levels_lost:
        parts.append(f"now level {sheet.level}")
    return ", ".join([*(parts or ["unhurt"]), sheet.health])
