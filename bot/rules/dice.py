"""Dice, and formulas such as 2d6+1."""

import re
import secrets
from dataclasses import dataclass
from typing import Protocol

from bot.refusals import BadInput, OverLimit, quoted

MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_BONUS = 1_000_000

_FORMULA = re.compile(r"([0-9]{0,30})d([0-9]{1,30}|%)(?:([+-])([0-9]{1,30}))?")


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One die: a face from 1 to `sides`."""
        ...


class SystemDice:
    """Dice from the operating system's generator."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


@dataclass(frozen=True)
class Formula:
    count: int
    sides: int
    bonus: int = 0

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return tuple(dice.roll(self.sides) for _ in range(self.count))

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(faces) + self.bonus

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def ascii_signs(text: str) -> str:
    """Phones and word processors turn a typed minus into a dash."""
    return re.sub("[−–—‐‑]", "-", text)


def parse_formula(text: str) -> Formula:
    match = _FORMULA.fullmatch(re.sub(r"\s*([d+-])\s*", r"\1", ascii_signs(text.strip().lower())))
    if match is None:
        raise BadInput(f"{quoted(text)} is not a dice formula. Write it like 2d6+1 or d20.")
    count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
    bonus = int(match[3] + match[4]) if match[3] else 0
    if not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise OverLimit(
            f"{quoted(text)} is past the limit: roll 1 to {MOST_DICE} dice "
            f"of 1 to {MOST_SIDES:,} sides."
        )
    if abs(bonus) > LARGEST_BONUS:
        raise OverLimit(f"{quoted(text)} is past the limit: add at most {LARGEST_BONUS:,}.")
    return Formula(count, sides, bonus)
