from types import SimpleNamespace

import pytest

from bot.refusals import BadInput, OverLimit
from bot.rules.dice import Formula, SystemDice, parse_formula


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("d20", "1d20"),
        (" 2 D 6 + 1 ", "2d6+1"),
        ("3d8−2", "3d8-2"),
        ("d%", "1d100"),
        ("1d6+0", "1d6"),
        ("100d1000", "100d1000"),
    ],
)
def test_formulas(text, plain):
    assert str(parse_formula(text)) == plain


@pytest.mark.parametrize("text", ["", "7", "2d", "d6+", "2d6+1d4", "1 2d6", "٢d٦", "9" * 5000])
def test_what_is_no_formula_gets_an_example(text):
    with pytest.raises(BadInput, match="like 2d6"):
        parse_formula(text)


@pytest.mark.parametrize("text", ["0d6", "101d6", "d0", "d1001", "9999999d999", "d6+1000001"])
def test_limits(text):
    with pytest.raises(OverLimit, match="limit"):
        parse_formula(text)


def test_a_formula_asks_for_each_die_once():
    asked = []
    dice = SimpleNamespace(roll=lambda sides: asked.append(sides) or len(asked))
    formula = Formula(3, 8, -2)
    faces = formula.roll(dice)
    assert (asked, faces, formula.total(faces)) == ([8, 8, 8], (1, 2, 3), 4)


def test_system_dice_show_every_face_and_no_other():
    # These cannot be seeded. A face goes missing less than once in 10**78 runs.
    assert {SystemDice().roll(6) for _ in range(1_000)} == {1, 2, 3, 4, 5, 6}
