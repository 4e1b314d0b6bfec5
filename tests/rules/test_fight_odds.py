import random
from dataclasses import astuple
from fractions import Fraction
from itertools import product

import icepool
import pytest

from bot.rules import Odds, Result, Risk, death_chance, fight_odds
from bot.rules.odds import percent

OUT_OF_36 = [(15, 6, 15), (21, 5, 10), (26, 4, 6), (30, 3, 3), (33, 2, 1), (35, 1, 0), (36, 0, 0)]
SIGNS = {Result.WIN: 1, Result.DRAW: 0, Result.LOSS: -1}


def contest(lead):
    return (icepool.d6 + lead - icepool.d6).sign()


def dies(result, risk, save, damage_die, *drain_dice):
    """One character's fate, written out a second time."""
    if result is Result.LOSS:
        if save < risk.save:
            return True
        damage = damage_die
    else:
        damage = save if save < risk.save else 0
    if damage >= risk.hp and risk.dies_at_zero:
        return True
    if risk.level is None or (risk.hazards_only_if_hurt and damage == 0):
        return False
    drains = sum(die < target for die, target in zip(drain_dice, risk.drain_saves, strict=True))
    return drains > 0 and risk.level - drains <= 0


def fate(result, risk):
    # A drain die matters only as a pass or a failure, which keeps the count small.
    drain_dice = [(icepool.d20 < target).if_else(1, 20) for target in risk.drain_saves]
    return icepool.map(
        lambda *faces: dies(result, risk, *faces), icepool.d20, icepool.d20, *drain_dice, star=False
    )


@pytest.mark.parametrize(("lead", "counts"), list(enumerate(OUT_OF_36)))
def test_the_table_of_leads_and_its_mirror(lead, counts):
    expected = tuple(Fraction(count, 36) for count in counts)
    assert astuple(fight_odds(lead + 3, 3)) == expected
    assert astuple(fight_odds(3, lead + 3)) == expected[::-1]


@pytest.mark.parametrize("lead", [*range(-7, 8), 1_000_000])
def test_one_contest_equals_a_count_of_all_faces(lead):
    margins = [ours + lead - theirs for ours, theirs in product(range(1, 7), repeat=2)]
    counts = sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins)
    assert astuple(fight_odds(lead, 0)) == tuple(Fraction(count, 36) for count in counts)


@pytest.mark.parametrize("lead", range(-7, 8))
def test_a_series_as_it_stands_agrees_with_icepool(lead):
    for played in range(3):
        for so_far in product(Result, repeat=played):
            series = (sum(SIGNS[each] for each in so_far) + (3 - played) @ contest(lead)).sign()
            expected = tuple(series.probability(sign) for sign in SIGNS.values())
            assert astuple(fight_odds(lead, 0, 3, so_far)) == expected


@pytest.mark.parametrize("save", range(2, 21))
def test_death_follows_the_closed_formulas(save):
    for hp in (1, 2, 7, 14, 19, 20, 21, 9_999):
        standing = Fraction(max(0, save - hp), 20)
        routed = Fraction(save - 1, 20) + Fraction((21 - save) * max(0, 21 - hp), 400)
        found = [death_chance(Odds.certain(result), [Risk(save, hp)]) for result in Result]
        assert found == [standing, standing, routed]


def test_a_sure_win_is_not_safe():
    assert death_chance(fight_odds(6, 0), [Risk(save=16, hp=3)]) == Fraction(65, 100)


@pytest.mark.parametrize("seed", range(30))
def test_death_with_drains_and_house_rules_agrees_with_icepool(seed):
    pick = random.Random(seed)
    risk = Risk(
        save=pick.randint(2, 20),
        hp=pick.randint(1, 22),
        drain_saves=tuple(pick.randint(2, 20) for _ in range(pick.randint(0, 2))),
        level=pick.choice([None, 0, 1, 1, 2, 3]),
        dies_at_zero=pick.random() < 0.6,
        hazards_only_if_hurt=pick.random() < 0.5,
    )
    for result in Result:
        assert death_chance(Odds.certain(result), [risk]) == fate(result, risk).probability(True)


def test_deaths_share_the_side_roll():
    risks = [Risk(12, 14), Risk(10, 9, drain_saves=(10,), level=1)]
    odds = fight_odds(4, 4)
    either = {sign: fate(r, risks[0]) | fate(r, risks[1]) for r, sign in SIGNS.items()}
    assert death_chance(odds, risks) == contest(0).map(either).probability(True)
    first, second = (death_chance(odds, [risk]) for risk in risks)
    assert death_chance(odds, risks) < first + second - first * second


def test_nobody_dies_where_nobody_fights():
    assert death_chance(fight_odds(0, 9), []) == 0


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/400", "<1%"),
        ("1/200", "1%"),
        ("5/12", "42%"),
        ("199/200", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_certainty_reads_0_or_100(chance, shown):
    assert percent(Fraction(chance)) == shown
