"""Who is in a fight, and each character's switches for it."""

from collections.abc import Sequence

from bot.game.characters import Character
from bot.game.fight import Fight, Fighter, Guard, Phase, Side
from bot.game.picks import restruck
from bot.game.power import heads, recounted
from bot.game.turn import Actor, Turn
from bot.game.values import FIGHTERS
from bot.game.walk import hazard_purpose, next_throw
from bot.refusals import BadInput, NotAllowed, NotFound, OverLimit, WrongMoment

SWITCHES = {
    "armored": "Armored",
    "equipped": "Equipped",
    "magic_item": "Magic item",
    "spell": "Spell",
}


def locked(fight: Fight, fighter: Fighter) -> bool:
    """From the roll until the character's last die."""
    if not (fight.open and fight.rolled):
        return False
    return fight.phase is not Phase.SAVES or next_throw(fight, fighter) is not None


def must_be_free_to_change(fight: Fight, fighter: Fighter, actor: Actor) -> None:
    actor.must_control(fighter.sheet)
    if not actor.gm and locked(fight, fighter):
        raise NotAllowed(
            f"The fight is rolled, so only a GM can change {fighter.name} until their last die. "
            "Ask a GM, or finish the saves first."
        )


def _must_be_free_to_switch(fight: Fight, fighter: Fighter, actor: Actor) -> None:
    must_be_free_to_change(fight, fighter, actor)
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES)
    if fight.rolled:
        actor.must_be_gm("change a switch once the fight is rolled")


def _record(fight: Fight, turn: Turn, text: str, veiled: str | None = None) -> None:
    (turn.announce if fight.rolled and turn.actor.gm else turn.note)(text, veiled)


def set_switch(fight: Fight, turn: Turn, character: int, switch: str, on: bool) -> Fight:
    fighter, actor = fight.fighter(character), turn.actor
    if switch not in SWITCHES:
        raise NotFound("That switch does not exist. Open Characters again.")
    _must_be_free_to_switch(fight, fighter, actor)
    if fighter.switch(switch) == on:
        return fight
    if switch != "armored":
        fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE)
    if switch == "spell" and on and not fighter.sheet.caster:
        raise BadInput(
            f"{fighter.name} is not a caster. A scroll or wand counts as Magic item; "
            "if they do cast, use /character edit caster:True."
        )
    label = f"{fighter.name}'s {SWITCHES[switch]}"
    strike = not on and not actor.plays(fighter.sheet)
    if on or strike:
        fight = restruck(fight, actor, Side.PARTY, f"{switch}:{character}", label, strike)
    _record(fight, turn, f"{fighter.name}: {SWITCHES[switch]} {'on' if on else 'off'}.")
    return recounted(fight.with_fighter(fighter.but(**{switch: on})))


def join(fight: Fight, turn: Turn, characters: Sequence[Character]) -> Fight:
    actor = turn.actor
    for character in characters:
        actor.must_control(character)
        fight.must_be_in(Phase.BUILDING)
        if fight.has(character.id):
            continue
        if fight.rolled or fight.gm_chooses:
            actor.must_be_gm("choose who joins this fight")
        if not character.fit:
            raise WrongMoment(
                f"{character.name} is not fit to fight. /character show says why, and a GM can "
                "mend it with /gm revive or /gm condition."
            )
        if len(fight.fighters) >= FIGHTERS:
            raise OverLimit(f"A fight takes at most {FIGHTERS} characters. Count more as allies.")
        label = f"{character.name}'s place in this fight"
        fight = restruck(fight, actor, Side.PARTY, f"join:{character.id}", label, strike=False)
        fighters = sorted([*fight.fighters, Fighter(sheet=character)], key=lambda f: f.id)
        fight = fight.but(fighters=tuple(fighters))
        turn.note(f"{character.name} joins the fight.")
    return fight


def sit_out(fight: Fight, turn: Turn, character: Character) -> Fight:
    turn.actor.must_control(character)
    if not fight.has(character.id):
        return fight
    fighter = fight.fighter(character.id)
    _must_be_free_to_switch(fight, fighter, turn.actor)
    if fighter.dice:
        raise WrongMoment(f"{fighter.name} has already rolled. Take that back with /gm undo first.")
    if fight.rolled and heads(fight, Side.PARTY) == 1:
        raise WrongMoment("That would leave the party empty. Use /fight cancel instead.")
    if not turn.actor.plays(character):
        fight = restruck(fight, turn.actor, Side.PARTY, f"join:{character.id}", "", strike=True)
    _record(fight, turn, f"{fighter.name} sits out.")
    return recounted(fight.but(fighters=tuple(f for f in fight.fighters if f is not fighter)))


def with_guard(fighter: Fighter, hazard_id: int, guard: Guard | None) -> Fighter:
    guards = {key: value for key, value in fighter.guards.items() if key != hazard_id}
    return fighter.but(guards=guards | ({hazard_id: guard} if guard else {}))


def _set_guard(
    fight: Fight, turn: Turn, fighter: Fighter, hazard_id: int, guard: Guard | None
) -> Fight:
    words = {
        Guard.READY: "has a countermeasure against",
        Guard.LATE: "claims, after the roll, a countermeasure against",
        Guard.DISALLOWED: "is not allowed a countermeasure against",
        Guard.EXEMPT: "is exempt from",
        None: "has no countermeasure against",
    }[guard]
    text, veiled = (
        f"{fighter.name} {words} {fight.hazard_name(fight.hazard(hazard_id), veil)}."
        for veil in (False, True)
    )
    _record(fight, turn, text, veiled if fight.hidden else None)
    return fight.with_fighter(with_guard(fighter, hazard_id, guard))


def set_countermeasure(fight: Fight, turn: Turn, character: int, hazard_id: int, on: bool) -> Fight:
    fighter, actor = fight.fighter(character), turn.actor
    actor.must_control(fighter.sheet)
    if fight.hidden:
        actor.must_be_gm("set countermeasures in a hidden fight")
    hazard, guard = fight.hazard(hazard_id), fighter.guards.get(hazard_id)
    if fighter.guarded(hazard_id) == on:
        return fight
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES)
    if not actor.gm:
        if hazard_purpose(hazard) in fighter.dice:
            raise WrongMoment("That die is already rolled. A GM can mend it with /gm correct.")
        if guard in (Guard.DISALLOWED, Guard.EXEMPT):
            raise NotAllowed(f"The GM has ruled {fighter.name} {guard} there. Ask them about it.")
    if on:
        guard = Guard.LATE if fight.rolled and not actor.gm else Guard.READY
    else:
        guard = None if actor.plays(fighter.sheet) else Guard.DISALLOWED
    return _set_guard(fight, turn, fighter, hazard_id, guard)


def disallow(fight: Fight, turn: Turn, character: int, hazard_id: int) -> Fight:
    turn.actor.must_be_gm("disallow a countermeasure")
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES, Phase.OVER)
    fighter = fight.fighter(character)
    if fighter.guards.get(hazard_id) is not Guard.LATE:
        return fight
    return _set_guard(fight, turn, fighter, hazard_id, Guard.DISALLOWED)


def set_exempt(fight: Fight, turn: Turn, character: int, hazard_id: int, on: bool) -> Fight:
    turn.actor.must_be_gm("exempt a character from a hazard")
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES)
    fighter = fight.fighter(character)
    if (fighter.guards.get(hazard_id) is Guard.EXEMPT) == on:
        return fight
    return _set_guard(fight, turn, fighter, hazard_id, Guard.EXEMPT if on else None)
