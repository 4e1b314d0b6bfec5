"""The GM's side of building a fight: monsters, allies and hazards."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game import values
from bot.game.bestiary import nearest_built_in
from bot.game.fight import Fight, FightHazard, Group, Phase, Side
from bot.game.monsters import Hazard, HazardKind, Monster
from bot.game.picks import note_on
from bot.game.turn import Turn
from bot.game.values import NOBODY, name_key
from bot.refusals import BadInput, OverLimit, within
from bot.rules.dice import Formula


@dataclass(frozen=True)
class Arrival:
    """Monsters about to join, with their number fixed or still to roll."""

    monster: Monster
    count: int | Formula


def _must_be_building(fight: Fight, turn: Turn) -> None:
    turn.actor.must_be_gm("change the encounter")
    fight.must_be_in(Phase.BUILDING)


def _hit_dice(monster: Monster) -> int:
    if monster.hd is not None:
        return monster.hd
    if monster.hd_text:
        cause = f"{monster.name} has Hit Dice {monster.hd_text}, so you must choose"
    else:
        cause = f"I don't know the Hit Dice of {monster.name}"
        if near := nearest_built_in(monster.name):
            cause += f" (did you mean {near.name}?)"
    raise BadInput(f"{cause}. Give them as hd, or after the name, like “{monster.name} HD 4”.")


def _group(fight: Fight, turn: Turn, side: Side, arrival: Arrival) -> Group:
    monster, count, rolled = arrival.monster, arrival.count, ""
    if isinstance(count, Formula):
        slot = f"count-{side}-{name_key(monster.name)}-{count}"
        faces = tuple(
            turn.ledger.die(f"{slot}:{n}", count.sides, turn.actor.id, secret=True).face
            for n in range(count.count)
        )
        rolled, count = str(count), max(1, count.total(faces))
        shown = " + ".join(map(str, faces))
        note_on(fight, turn, side, f"rolled {rolled} for {monster.name} ({shown}): {count:,}.")
    return Group(
        id=fight.last_id + 1,
        name=monster.name,
        count=within("The number in a group", count, 1, values.HEADS),
        hd=_hit_dice(monster),
        hd_text=monster.hd_text,
        rolled=rolled,
    )


def _identity(name: str, hd: int) -> tuple[str, int]:
    return name_key(name), hd


def _merged(arrivals: Sequence[Arrival]) -> list[Arrival]:
    """ "3 orcs, 2 orcs" in one breath is five orcs."""
    merged: dict[tuple[str, int], Arrival] = {}
    for arrival in arrivals:
        key = _identity(arrival.monster.name, _hit_dice(arrival.monster))
        if earlier := merged.get(key):
            if not (isinstance(earlier.count, int) and isinstance(arrival.count, int)):
                raise BadInput(f"{arrival.monster.name} is listed twice. Give one number for them.")
            arrival = Arrival(earlier.monster, earlier.count + arrival.count)
        merged[key] = arrival
    return list(merged.values())


def add_groups(fight: Fight, turn: Turn, side: Side, arrivals: Sequence[Arrival]) -> Fight:
    """A group with the same name and Hit Dice is replaced, so a repeat adds nothing."""
    _must_be_building(fight, turn)
    arrivals = _merged(arrivals)
    present = {_identity(g.name, g.hd) for g in fight.force(side).groups}
    coming = {_identity(a.monster.name, _hit_dice(a.monster)) for a in arrivals}
    if len(present | coming) > values.GROUPS:
        raise OverLimit(f"A side takes at most {values.GROUPS} groups. Merge or remove some.")
    for arrival in arrivals:
        force, group = fight.force(side), _group(fight, turn, side, arrival)
        if any(group.but(id=old.id) == old for old in force.groups):
            continue
        key = _identity(group.name, group.hd)
        kept = (old for old in force.groups if _identity(old.name, old.hd) != key)
        suggested = {key: NOBODY for key in arrival.monster.advantages if key not in force.struck}
        fight = fight.with_force(side, groups=(*kept, group), picks=suggested | force.picks)
        fight = fight.but(last_id=group.id)
        note_on(fight, turn, side, f"{group}, {group.hd_text or group.hd} HD.")
        if side is Side.MONSTERS and not fight.battle:
            fight = _with_suggestions(fight, turn, arrival.monster)
    return fight


def _with_suggestions(fight: Fight, turn: Turn, monster: Monster) -> Fight:
    for hazard in monster.hazards:
        if _namesake(fight, hazard):
            continue
        if len(fight.active_hazards) < values.HAZARDS:
            fight = add_hazard(fight, turn, hazard)
        else:
            text = f"{hazard.name} is left out: a fight takes {values.HAZARDS} hazards at most."
            note_on(fight, turn, Side.MONSTERS, text)
    return fight.but(harmed_by=fight.harmed_by or monster.harmed_by)


def remove_group(fight: Fight, turn: Turn, side: Side, group_id: int) -> Fight:
    _must_be_building(fight, turn)
    groups = fight.force(side).groups
    for group in groups:
        if group.id == group_id:
            note_on(fight, turn, side, f"{group} removed.")
    return fight.with_force(side, groups=tuple(g for g in groups if g.id != group_id))


def set_allies(fight: Fight, turn: Turn, allies: int) -> Fight:
    _must_be_building(fight, turn)
    note_on(fight, turn, Side.PARTY, f"{within('Allies', allies, 0, values.HEADS):,} allies.")
    return fight.but(allies=allies)


def _namesake(fight: Fight, hazard: Hazard) -> FightHazard | None:
    return next((h for h in fight.hazards if name_key(h.name) == name_key(hazard.name)), None)


def _with_hazard(fight: Fight, turn: Turn, hazard: FightHazard) -> Fight:
    hazards = sorted([*(h for h in fight.hazards if h.id != hazard.id), hazard], key=lambda h: h.id)
    if sum(each.active for each in hazards) > values.HAZARDS:
        raise OverLimit(f"A fight takes at most {values.HAZARDS} hazards. Switch one off first.")
    if len(hazards) > 2 * values.HAZARDS:
        hazards.remove(next(each for each in hazards if not each.active))
    state = f"on ({hazard.kind})" if hazard.active else "off"
    note_on(fight, turn, Side.MONSTERS, f"hazard {hazard.name} {state}.")
    return fight.but(hazards=tuple(hazards), last_id=max(fight.last_id, hazard.id))


def add_hazard(fight: Fight, turn: Turn, hazard: Hazard) -> Fight:
    """The same name again changes that hazard."""
    _must_be_building(fight, turn)
    old = _namesake(fight, hazard)
    added = FightHazard(
        id=old.id if old else fight.last_id + 1,
        name=hazard.name,
        kind=hazard.kind,
        countermeasure=hazard.countermeasure or (old.countermeasure if old else ""),
    )
    return _with_hazard(fight, turn, added)


def add_typed_hazards(fight: Fight, turn: Turn, typed: Sequence[Hazard]) -> Fight:
    """A wraith with "energy drain" typed beside it drains once, not twice."""
    if any(hazard.kind is HazardKind.DRAIN for hazard in typed):
        named = [_namesake(fight, hazard) for hazard in typed]
        kept = (h for h in fight.hazards if h.kind is not HazardKind.DRAIN or h in named)
        fight = fight.but(hazards=tuple(kept))
    for hazard in typed:
        fight = add_hazard(fight, turn, hazard)
    return fight


def switch_hazard(fight: Fight, turn: Turn, hazard_id: int, on: bool) -> Fight:
    _must_be_building(fight, turn)
    return _with_hazard(fight, turn, fight.hazard(hazard_id).but(active=on))


def set_hazard_kind(fight: Fight, turn: Turn, hazard_id: int, kind: HazardKind) -> Fight:
    _must_be_building(fight, turn)
    return _with_hazard(fight, turn, fight.hazard(hazard_id).but(kind=kind))


def set_unharmable(fight: Fight, turn: Turn, on: bool) -> Fight:
    _must_be_building(fight, turn)
    note_on(fight, turn, Side.MONSTERS, "cannot be harmed." if on else "can be harmed.")
    return fight.but(cannot_be_harmed=on)
