"""One character's walk through their dice: what each meant, and which comes next."""

from typing import NamedTuple

from bot.game.characters import Condition, Status
from bot.game.fight import Fight, Fighter, FightHazard, Guard, Harm, Phase, Stake
from bot.game.monsters import HazardKind
from bot.game.turn import Die
from bot.game.values import NOBODY, name_key
from bot.rules.contest import Result
from bot.rules.odds import Risk
from bot.rules.saves import cost_of_save, passes

SAVE, DAMAGE = "save", "damage"
_NO_HARM = Harm()


class Throw(NamedTuple):
    """One d20 that the rules ask of a character."""

    purpose: str
    die: Die | None
    target: int = 0
    protected: bool = False
    hazard: FightHazard | None = None

    def slot(self, character: int) -> str:
        """Its place in the ledger. A hazard that is taken out and put back finds its old die."""
        return f"{character}-{f'vs-{name_key(self.hazard.name)}' if self.hazard else self.purpose}"

    @property
    def passed(self) -> bool:
        return self.die is not None and passes(self.die.face, self.target)


class Walk(NamedTuple):
    throws: tuple[Throw, ...]
    """In order. Only the last can lack its die."""
    harm: Harm


def hazard_purpose(hazard: FightHazard) -> str:
    return f"hazard-{hazard.id}"


def result_for(fight: Fight, fighter: Fighter) -> Result:
    result = fight.result
    return Result.DRAW if fighter.escaped and result is Result.LOSS else result


def stake_of(fighter: Fighter) -> Stake:
    sheet, stake = fighter.sheet, fighter.stake
    if stake is None:
        return Stake(hp=sheet.hp, level=sheet.level, saves=sheet.saves, conditions=sheet.conditions)
    mended = (stake.level, stake.conditions) != (sheet.level, sheet.conditions)
    if mended and fighter.dice.keys() <= {SAVE, DAMAGE}:
        # Until a hazard's die falls, a mended level is the one that a drain finds.
        stake = stake.but(level=sheet.level, conditions=sheet.conditions)
    # Until the dice take hit points, healing still counts toward surviving them.
    untouched = not fighter.harm.hp_lost and fighter.harm.fall is None and sheet.living
    return stake.but(hp=sheet.hp) if untouched and stake.hp != sheet.hp else stake


def save_target(fighter: Fighter) -> int:
    return (fighter.stake or fighter.sheet).saves.target(fighter.switch("armored"))


def hazard_throws(fight: Fight, fighter: Fighter) -> list[Throw]:
    throws = []
    for hazard in fight.active_hazards:
        guard, purpose = fighter.guards.get(hazard.id), hazard_purpose(hazard)
        if guard is not Guard.EXEMPT:
            guarded = fighter.guarded(hazard.id)
            target = (fighter.stake or fighter.sheet).saves.target(guarded)
            throws.append(Throw(purpose, fighter.dice.get(purpose), target, guarded, hazard))
    return throws


def _struck_by(harm: Harm, hazard: FightHazard, stake: Stake) -> Harm:
    if all(name_key(had.name) != name_key(hazard.name) for had in stake.conditions):
        left = Condition(name=hazard.name, disabling=hazard.kind is HazardKind.DISABLING)
        harm = harm.but(conditions=(*harm.conditions, left))
    if hazard.kind is HazardKind.DRAIN and stake.level is not None:
        harm = harm.but(levels_lost=min(harm.levels_lost + 1, stake.level))
        if harm.levels_lost == stake.level:
            cause = f"lost their last level to {hazard.name}"
            return harm.but(fall=Status.DEAD, hp_lost=stake.hp, cause=cause)
    return harm


def walk(fight: Fight, fighter: Fighter) -> Walk:
    save = Throw(SAVE, fighter.dice.get(SAVE), save_target(fighter), fighter.switch("armored"))
    if save.die is None:
        return Walk((save,), _NO_HARM)
    stake, throws = stake_of(fighter), [save]
    cost = cost_of_save(result_for(fight, fighter), save.die.face, save.target)
    if cost.killed:
        cause = "failed their save in a lost fight"
        return Walk((save,), Harm(hp_lost=stake.hp, fall=Status.DEAD, cause=cause))
    damage = cost.damage
    if cost.needs_damage_die:
        wound = Throw(DAMAGE, fighter.dice.get(DAMAGE))
        throws.append(wound)
        if wound.die is None:
            return Walk(tuple(throws), _NO_HARM)
        damage = wound.die.face
    harm = Harm(damage=damage, hp_lost=min(damage, stake.hp)) if damage else _NO_HARM
    if damage and damage >= stake.hp:
        fleeing = " while fleeing" if cost.needs_damage_die else ""
        harm = harm.but(fall=Status(fight.settings.at_zero), cause=f"took {damage} damage{fleeing}")
    exposed = fight.hazards and (damage or fight.settings.hazard_saves == "survivors")
    for throw in hazard_throws(fight, fighter) if exposed else ():
        if harm.fall is Status.DEAD:
            break
        throws.append(throw)
        if throw.die is None:
            break
        if throw.hazard and not throw.passed:
            harm = _struck_by(harm, throw.hazard, stake)
    return Walk(tuple(throws), harm)


def next_throw(fight: Fight, fighter: Fighter) -> Throw | None:
    """The die that this character owes, once saves are called."""
    if fight.skip_saves or not fighter.sheet.living:
        return None
    last = walk(fight, fighter).throws[-1]
    return last if last.die is None else None


def due_throw(fight: Fight, fighter: Fighter) -> Throw | None:
    """The same, but a closed fight asks for nothing."""
    return next_throw(fight, fighter) if fight.open else None


def owing(fight: Fight) -> list[Fighter]:
    if fight.phase is not Phase.SAVES:
        return []
    return [fighter for fighter in fight.fighters if next_throw(fight, fighter)]


def awaited(fight: Fight) -> list[int]:
    """The users without whom the fight cannot go on."""
    if fight.phase is Phase.SAVES:
        users = [fighter.sheet.owner or fight.gm for fighter in owing(fight)] or [fight.gm]
    else:
        users = [fight.gm] if fight.open else []
    return [user for user in dict.fromkeys(users) if user != NOBODY]


def risk_of(fight: Fight, fighter: Fighter) -> Risk:
    """For a character who has not rolled yet."""
    return Risk(
        save=save_target(fighter),
        hp=max(fighter.sheet.hp, 1),
        drain_saves=tuple(
            throw.target
            for throw in hazard_throws(fight, fighter)
            if throw.hazard and throw.hazard.kind is HazardKind.DRAIN
        ),
        level=fighter.sheet.level,
        dies_at_zero=fight.settings.at_zero == "dead",
        hazards_only_if_hurt=fight.settings.hazard_saves == "hurt",
    )
