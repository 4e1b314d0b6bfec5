"""Saving throws: how they are written, and what a Save vs Combat costs."""

import re
from typing import NamedTuple

from bot.refusals import BadInput, OverLimit, quoted
from bot.rules.contest import Result

LOWEST_SAVE = 2
HIGHEST_SAVE = 20


class Saves(NamedTuple):
    best: int
    worst: int

    def target(self, protected: bool) -> int:
        """Armor protects against combat, and a countermeasure against a hazard."""
        return self.best if protected else self.worst

    def __str__(self) -> str:
        return f"{self.best}/{self.worst}"


def check_save(value: int) -> int:
    if not LOWEST_SAVE <= value <= HIGHEST_SAVE:
        hint = " Did you mean 11?" if value == 1 else ""
        raise OverLimit(
            f"A save is the d20 roll needed, from {LOWEST_SAVE} to {HIGHEST_SAVE}, "
            f"not {value}.{hint}"
        )
    return value


def parse_saves(text: str) -> Saves:
    """Reads one save, the best and worst in either order, or all five."""
    numbers = re.findall(r"[0-9]+", text)
    signed_or_decimal = re.search(r"(?<![0-9])[-+−][0-9]|[0-9]\.[0-9]", text)
    if len(numbers) not in (1, 2, 5) or signed_or_decimal or max(map(len, numbers)) > 9:
        raise BadInput(
            f"I can't read {quoted(text)} as saves. Give the best and worst, like 12/16, "
            "or all five, like 12 13 14 15 16."
        )
    values = [check_save(int(number)) for number in numbers]
    return Saves(min(values), max(values))


def passes(face: int, target: int) -> bool:
    return face >= target


class Cost(NamedTuple):
    """What one Save vs Combat brings."""

    damage: int = 0
    killed: bool = False
    needs_damage_die: bool = False


def cost_of_save(result: Result, face: int, target: int) -> Cost:
    if result is Result.LOSS:
        return Cost(needs_damage_die=True) if passes(face, target) else Cost(killed=True)
    return Cost() if passes(face, target) else Cost(damage=face)
