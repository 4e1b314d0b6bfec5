from itertools import product

import pytest

from bot.rules.advantages import MONSTER_ADVANTAGES, PARTY_ADVANTAGES
from bot.rules.contest import (
    Result,
    outnumbering,
    points_to_turn,
    result_of,
    series_result,
    series_settled,
)


def verdict(margins):
    wins, losses = sum(m > 0 for m in margins), sum(m < 0 for m in margins)
    return "win" if wins > losses else "loss" if losses > wins else "draw"


@pytest.mark.parametrize(
    ("own", "other", "points"),
    [(4, 4, 0), (5, 4, 1), (7, 4, 1), (8, 4, 2), (9, 3, 3), (3, 9, 0), (10**6, 1, 10**6)],
)
def test_outnumbering(own, other, points):
    assert outnumbering(own, other) == points
    assert outnumbering(own, other, cap=2) == min(points, 2)


def test_an_empty_side_cannot_be_outnumbered():
    assert outnumbering(4, 0) == 0


def test_higher_wins_and_a_tie_draws():
    assert [result_of(margin) for margin in (11 - 5, 0, 9 - 14)] == ["win", "draw", "loss"]


@pytest.mark.parametrize("played", range(4))
def test_a_series_ends_just_when_no_later_contest_could_change_it(played):
    for margins in product((-1, 0, 1), repeat=played):
        endings = {verdict(margins + rest) for rest in product((-1, 0, 1), repeat=3 - played)}
        results = [result_of(margin) for margin in margins]
        assert series_settled(results, 3) == (len(endings) == 1)
        assert series_result(results) == verdict(margins)


@pytest.mark.parametrize("played", [1, 2, 3])
def test_points_to_turn_are_the_fewest_that_work(played):
    for *earlier, final in product(range(-3, 3), repeat=played):
        fewest = {}
        for points in range(8):
            fewest.setdefault(Result(verdict([*earlier, final + points])), points)
        del fewest[verdict([*earlier, final])]
        assert points_to_turn([*earlier, final]) == fewest


def test_each_side_has_its_advantages():
    either = "Cover, High ground, Can't be flanked, Surprise, Superior firepower"
    assert ", ".join(each.label for each in PARTY_ADVANTAGES.values()) == (
        f"{either}, Poison, Monsters cornered, Traps, Not out to kill, No real threat"
    )
    assert ", ".join(each.label for each in MONSTER_ADVANTAGES.values()) == (
        f"{either}, Traps, Own lair, Regenerating, Fearless, Deadly attacks, Party cornered, "
        "In their element, Resistant"
    )
