"""Exact odds of a fight, and of dying in it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from bot.rules.contest import Result, result_of, series_result, series_settled
from bot.rules.saves import cost_of_save

_D20 = range(1, 21)


@dataclass(frozen=True)
class Odds:
    win: Fraction
    draw: Fraction
    loss: Fraction

    def of(self, result: Result) -> Fraction:
        return {Result.WIN: self.win, Result.DRAW: self.draw, Result.LOSS: self.loss}[result]

    @classmethod
    def certain(cls, result: Result) -> "Odds":
        return cls(*(Fraction(each is result) for each in Result))


@dataclass(frozen=True)
class Risk:
    """All that decides whether one character dies."""

    save: int
    hp: int
    drain_saves: tuple[int, ...] = ()
    level: int | None = None
    dies_at_zero: bool = True
    hazards_only_if_hurt: bool = False


def fight_odds(party: int, monsters: int, contests: int = 1, so_far: Sequence[Result] = ()) -> Odds:
    """Odds from two modifiers. For a series, they hold for every contest still to come."""
    return _series_odds(max(-6, min(6, party - monsters)), contests, tuple(so_far))


@lru_cache(maxsize=512)
def _series_odds(lead: int, contests: int, so_far: tuple[Result, ...]) -> Odds:
    if series_settled(so_far, contests):
        return Odds.certain(series_result(so_far))
    endings = [
        _series_odds(lead, contests, (*so_far, result_of(lead + ours - theirs)))
        for ours, theirs in product(range(1, 7), repeat=2)
    ]
    return Odds(*(sum((end.of(result) for end in endings), Fraction()) / 36 for result in Result))


def _drained_to_death(risk: Risk) -> Fraction:
    if risk.level is None:
        return Fraction()
    total = Fraction()
    for failed in product((True, False), repeat=len(risk.drain_saves)):
        if sum(failed) >= max(risk.level, 1):
            total += math.prod(
                Fraction(target - 1 if fails else 21 - target, 20)
                for target, fails in zip(risk.drain_saves, failed, strict=True)
            )
    return total


@lru_cache(maxsize=4096)
def death_given(result: Result, risk: Risk) -> Fraction:
    drained = _drained_to_death(risk)

    def after(damage: int) -> Fraction:
        if damage >= risk.hp and risk.dies_at_zero:
            return Fraction(1)
        return Fraction() if risk.hazards_only_if_hurt and not damage else drained

    fleeing = sum(map(after, _D20), Fraction()) / 20
    total = Fraction()
    for face in _D20:
        cost = cost_of_save(result, face, risk.save)
        if cost.killed:
            total += 1
        else:
            total += fleeing if cost.needs_damage_die else after(cost.damage)
    return total / 20


def death_chance(odds: Odds, risks: Iterable[Risk]) -> Fraction:
    """The chance that any of them dies. Deaths are independent only given the result."""
    risks = tuple(risks)
    nobody = sum(
        odds.of(result) * math.prod(1 - death_given(result, risk) for risk in risks)
        for result in Result
    )
    return 1 - Fraction(nobody)


def percent(chance: Fraction) -> str:
    """Rounded, but never 0% or 100% unless that is exact."""
    rounded = math.floor(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
