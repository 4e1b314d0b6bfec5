"""Turns what a GM typed into monsters, and keeps each game's own bestiary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.formats.monsters import Sighting, read_encounter
from bot.game import values
from bot.game.bestiary import built_in, find_built_in, lookup_keys
from bot.game.encounter import Arrival
from bot.game.monsters import Hazard, Monster, hazard_named
from bot.game.values import name_key, one_line
from bot.refusals import BadInput, NotFound, OverLimit, quoted, within
from bot.rules.hit_dice import read_hit_dice
from bot.service.table import Table
from bot.store import monsters


def _saved(table: Table, typed: str) -> Monster | None:
    found = (monsters.get(table.db, table.id, key) for key in lookup_keys(typed))
    return next(filter(None, found), None)


def _known(table: Table, typed: str) -> Monster | None:
    if len(typed) > 2 * values.NAME_LENGTH:
        return None
    return _saved(table, typed) or find_built_in(typed)


def _completed(read: Monster, known: Monster | None) -> Monster:
    """What the text says wins; the bestiary fills in the rest."""
    if known is None:
        return read
    hit_dice = read if read.hd is not None or read.hd_text else known
    return known.but(
        hd=hit_dice.hd,
        hd_text=hit_dice.hd_text,
        advantages=tuple(dict.fromkeys((*known.advantages, *read.advantages))),
        hazards=known.hazards or read.hazards,
        harmed_by=known.harmed_by or read.harmed_by,
    )


def _sightings(table: Table, text: str) -> list[Sighting]:
    # A saved name such as "Snake, giant" or "7 Dwarves" must not be taken apart.
    if known := _known(table, text):
        return [Sighting(monster=known, count=None, count_dice=None, line=1)]
    counted = re.fullmatch(r"([0-9]{1,7}) (.+)", one_line(text))
    if counted and (known := _known(table, counted[2])):
        return [Sighting(monster=known, count=int(counted[1]), count_dice=None, line=1)]
    return [
        replace(each, monster=_completed(each.monster, _known(table, each.monster.name)))
        for each in read_encounter(text).items
    ]


def _with_typed_hd(sightings: list[Sighting], hd: str | None) -> list[Sighting]:
    if hd is None:
        return sightings
    dice = read_hit_dice(hd)
    if dice is None:
        raise BadInput(f"Hit Dice of {quoted(hd)} leave a choice. Give one number, like 4 or 3+1.")
    lacking = sightings if len(sightings) == 1 else [s for s in sightings if s.monster.hd is None]
    if len(lacking) != 1:
        raise BadInput(
            "With several groups I can't tell whose Hit Dice those are. Put each after its name, "
            "like “ogre HD 4+1, 6 goblins HD 1-1”."
        )
    typed = one_line(hd)[: values.NAME_LENGTH]
    return [
        replace(s, monster=s.monster.but(hd=dice, hd_text=typed)) if s is lacking[0] else s
        for s in sightings
    ]


def arrivals(table: Table, text: str, count: int | None, hd: str | None) -> list[Arrival]:
    sightings = _with_typed_hd(_sightings(table, text), hd)
    if count is not None:
        within("The number in a group", count, 1, values.HEADS)
        if len(sightings) > 1:
            raise BadInput(
                "With several groups I can't tell whose count that is. Put each number before its "
                "name, like “ogre, 6 goblins”."
            )
    return [
        Arrival(s.monster, count or (s.count_dice or 1 if s.count is None else s.count))
        for s in sightings
    ]


def hazards_in(text: str | None) -> list[Hazard]:
    """Several are parted by commas."""
    names = {name_key(part): part for part in re.split("[,;]", text or "") if part.strip()}
    if len(names) > values.HAZARDS:
        raise OverLimit(f"A fight takes at most {values.HAZARDS} hazards, not {len(names)}.")
    return [hazard_named(name) for name in names.values()]


def must_fit(table: Table, coming: Sequence[Monster]) -> int:
    """How many of these would replace a saved monster."""
    table.actor.must_be_gm("change this game's bestiary")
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


def save(table: Table, text: str, hd: str | None, hazard: str | None) -> list[Monster]:
    table.actor.must_be_gm("change this game's bestiary")
    found = [sighting.monster for sighting in _with_typed_hd(_sightings(table, text), hd)]
    if hazard is not None:
        found = [monster.but(hazards=tuple(hazards_in(hazard))) for monster in found]
    for monster in found:
        if monster.hd is None and not monster.hd_text:
            raise BadInput(f"I don't know the Hit Dice of {monster.name}. Give them as hd.")
    keep(table, found)
    return found


def remove(table: Table, typed: str) -> Monster:
    table.actor.must_be_gm("change this game's bestiary")
    monster = _saved(table, typed)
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
    for key in lookup_keys(typed)[:4] or [""]:
        own = monsters.containing(table.db, table.id, key, most) if table.actor.gm else []
        standard = [] if saved_only else [m for name, m in built_in().items() if key in name]
        for monster in sorted(
            [*own, *standard], key=lambda m: not name_key(m.name).startswith(key)
        ):
            found.setdefault(name_key(monster.name), monster)
    return list(found.values())[:most]
