import pytest

from bot.refusals import BadInput, OverLimit
from bot.rules.contest import Result
from bot.rules.saves import Cost, Saves, cost_of_save, parse_saves


@pytest.mark.parametrize(
    "text", ["12/16", "16/12", "12-16", " 12, 16 ", "12 13 14 15 16", "D12 W13 P14 B15 S16"]
)
def test_the_ways_to_write_saves(text):
    assert str(parse_saves(text)) == "12/16"


def test_one_save_is_both_best_and_worst():
    assert parse_saves("14") == Saves(14, 14)


@pytest.mark.parametrize("text", ["", "good", "12 13 14", "-12", "+2/+4", "12.5", "9" * 5000])
def test_unreadable_saves_get_an_example(text):
    with pytest.raises(BadInput, match="like 12/16"):
        parse_saves(text)


@pytest.mark.parametrize(("text", "hint"), [("1/16", "mean 11"), ("12/21", "2 to 20")])
def test_saves_out_of_range(text, hint):
    with pytest.raises(OverLimit, match=hint):
        parse_saves(text)


def test_protection_gives_the_best_save():
    assert (Saves(12, 16).target(True), Saves(12, 16).target(False)) == (12, 16)


@pytest.mark.parametrize("result", [Result.WIN, Result.DRAW])
@pytest.mark.parametrize(
    ("face", "target", "damage"),
    [(17, 16, 0), (13, 15, 13), (13, 12, 0), (4, 10, 4), (12, 12, 0), (1, 2, 1), (20, 20, 0)],
)
def test_a_failed_save_costs_its_own_die(result, face, target, damage):
    assert cost_of_save(result, face, target) == Cost(damage=damage)


def test_on_a_loss_a_failure_kills_and_a_pass_needs_a_fresh_die():
    assert cost_of_save(Result.LOSS, 11, 12) == Cost(killed=True)
    assert cost_of_save(Result.LOSS, 12, 12) == Cost(needs_damage_die=True)
