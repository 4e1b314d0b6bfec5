"""What a class name suggests: flags for the fight, and saves from four systems' tables."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from bot.rules.saves import Saves

System = Literal["bx", "basic-fantasy", "labyrinth-lord", "lotfp"]

SYSTEM_NAMES: dict[System, str] = {
    "bx": "B/X",
    "basic-fantasy": "Basic Fantasy",
    "labyrinth-lord": "Labyrinth Lord",
    "lotfp": "LotFP",
}


class Archetype(NamedTuple):
    tables: tuple[str, ...] = ()
    armored: bool = False
    fighter: bool = False
    caster: bool = False


_NAMES = {
    "fighter, fighting man, fighting woman, warrior, ftr": Archetype(("fighter",), True, True),
    "cleric, priest, priestess": Archetype(("cleric",), True, caster=True),
    "magic user, magicuser, mu, m u, wizard, mage, magician, sorcerer, sorceress": Archetype(
        ("magic-user",), caster=True
    ),
    "thief, specialist, rogue": Archetype(("thief", "specialist"), True),
    "dwarf": Archetype(("dwarf",), True, True),
    "elf": Archetype(("elf",), True, True, True),
    "halfling, hobbit": Archetype(("halfling",), True, True),
    "normal human, normal man, commoner": Archetype(("normal-human",)),
    "barbarian, knight, paladin, ranger": Archetype((), True, True),
    "druid, bard": Archetype((), True, caster=True),
    "illusionist, necromancer, witch": Archetype(caster=True),
    "assassin, acrobat": Archetype((), True),
}
_ARCHETYPES = {name: kind for names, kind in _NAMES.items() for name in names.split(", ")}
_RACES = ("dwarf", "elf", "halfling", "hobbit")


def archetype(class_name: str) -> Archetype | None:
    """Finds the class in "Lawful Cleric" or "Elf Thief". Two classes give flags but no table."""
    words = f" {' '.join(re.findall(r'[a-z]+', class_name.casefold()))} "
    names = [name for name in _ARCHETYPES if f" {name} " in words]
    found = {_ARCHETYPES[name] for name in [n for n in names if n not in _RACES] or names}
    if len(found) <= 1:
        return next(iter(found), None)
    return Archetype(
        armored=any(kind.armored for kind in found),
        fighter=any(kind.fighter for kind in found),
        caster=any(kind.caster for kind in found),
    )


@cache
def _tables() -> dict[str, dict[str, list[list[int]]]]:
    return tomllib.loads(files(__package__).joinpath("save_tables.toml").read_text("utf-8"))


def classes_in(system: System) -> list[str]:
    return [name.title().replace("Normal-H", "Normal h") for name in _tables()[system]]


def table_saves(system: System, class_name: str, level: int) -> Saves | None:
    """None where the system has no table for the class. Past its last row, that row holds."""
    tables = _tables()[system]
    kind = archetype(class_name) or Archetype()
    rows = next((tables[name] for name in kind.tables if name in tables), None)
    if rows is None:
        return None
    if level == 0:
        rows = tables.get("normal-human", rows)
    _, best, worst = next((row for row in reversed(rows) if row[0] <= level), rows[0])
    return Saves(best, worst)
