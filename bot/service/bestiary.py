"""Brings monsters into a fight, and keeps each game's own bestiary."""

import re
from collections.abc import Sequence

from bot.formats.monsters import Sighting, to_save
from bot.formats.reading import Reading
from bot.game import values
from bot.game.bestiary import built_in, lookup_keys, speaks_of_several
from bot.game.encounter import Arrival
from bot.game.monsters import Hazard, Monster, hazard_named
from bot.game.values import name_key
from bot.refusals import BadInput, NotFound, OverLimit, quoted, within
from bot.service.sightings import saved, sighted
from bot.service.table import Table
from bot.store import monsters


def _count_note(text: str, count: int | None, sighting: Sighting) -> str:
    name = sighting.monster.name
    if count and sighting.count not in (None, count):
        return f"The text says {sighting.count:,} and count says {count:,}. I took {count:,}."
    if not (count or sighting.count or sighting.count_dice) and speaks_of_several(text, name):
        return f"{name}: no number was given, so I took 1. Add monsters takes a new number."
    return ""


def arrivals(
    table: Table, text: str, count: int | None, hd: str | None, notes: list[str] | None = None
) -> list[Arrival]:
    """`notes` is given what the reading skipped or assumed."""
    reading = sighted(table, text, hd, one_group=count is not None and hd is not None)
    if count is not None:
        within("The number in a group", count, 1, values.HEADS)
        if len(reading.items) > 1:
            raise BadInput(
                "With several groups I can't tell whose count that is. Put each number before its "
                "name, like “ogre, 6 goblins”."
            )
    if notes is not None:
        notes += reading.notes
        notes += filter(None, (_count_note(text, count, each) for each in reading.items))
    return [Arrival(s.monster, count or s.count or s.count_dice or 1) for s in reading.items]


def hazards_in(text: str | None) -> list[Hazard]:
    """Several are parted by commas."""
    names = {name_key(part): part for part in re.split("[,;]", text or "") if part.strip()}
    if len(names) > values.HAZARDS:
        raise OverLimit(f"A fight takes at most {values.HAZARDS} hazards, not {len(names)}.")
    return [hazard_named(name) for name in names.values()]


def must_be_able_to_change(table: Table) -> None:
    table.actor.must_be_gm("change this game's bestiary")


def must_fit(table: Table, coming: Sequence[Monster]) -> int:
    """How many of these would replace a saved monster."""
    must_be_able_to_change(table)
    kept, keys = monsters.keys(table.db, table.id), {name_key(monster.name) for monster in coming}
    if len(kept | keys) > values.SAVED_MONSTERS:
        raise OverLimit(
            f"A game saves at most {values.SAVED_MONSTERS:,} monsters, and that would make "
            f"{len(kept | keys):,}. Remove some with /monster remove."
        )
    return len(kept & keys)


def keep(table: Table, coming: Sequence[Monster]) -> None:
    must_fit(table, coming)
    monsters.save(table.db, table.id, coming)


def save(table: Table, text: str, hd: str | None, hazard: str | None) -> Reading[Monster]:
    must_be_able_to_change(table)
    reading = to_save(sighted(table, text, hd, one_group=hd is not None))
    found = reading.items
    if hazard is not None:
        found = tuple(monster.but(hazards=tuple(hazards_in(hazard))) for monster in found)
    for monster in found:
        if monster.hd is None and not monster.hd_text:
            raise BadInput(f"I don't know the Hit Dice of {monster.name}. Give them as hd.")
    keep(table, found)
    return Reading(found, reading.notes)


def remove(table: Table, typed: str) -> Monster:
    must_be_able_to_change(table)
    monster = saved(table, typed)
    if monster is None:
        raise NotFound(f"This game has not saved {quoted(typed)}. /monster list shows what it has.")
    monsters.remove(table.db, table.id, monster)
    return monster


def listing(table: Table) -> list[Monster]:
    table.actor.must_be_gm("read this game's bestiary")
    return monsters.containing(table.db, table.id)


def suggestions(table: Table, typed: str, most: int, saved_only: bool = False) -> list[Monster]:
    """A game's own monsters are spoilers, so only its GMs are offered them."""
    found: dict[str, Monster] = {}
    for key in lookup_keys(typed)[:4]:
        own = monsters.containing(table.db, table.id, key, most) if table.actor.gm else []
        standard = [] if saved_only else [m for name, m in built_in().items() if key in name]
        for monster in sorted(
            [*own, *standard], key=lambda m: not name_key(m.name).startswith(key)
        ):
            found.setdefault(name_key(monster.name), monster)
    return list(found.values())[:most]
