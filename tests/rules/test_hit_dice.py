import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusals import BadInput, OverLimit, Refusal
from bot.rules.hit_dice import read_hit_dice

READINGS = {
    0: "0|½|¼|1/2*|1⁄2|1/8|0.5|<1|1 hp|1hp|1 Hit Point|1d4 HP|1d6 hp|1-7 hit points|1-2 HP|1d4|1d1"
    "|1/2 (1d4 hit points) *|½ (2hp)",
    1: "1|1-1|1–1|1 − 1|1+1|1½|1 1/2|1d8|1d8-1|d8|1* (variable)|1 (4hp)|1, 4 hp",
    3: "3+1|3* (13hp)|HD 3|3 HD|3hd|3.0|３|F3",
    4: "4 + 2**|4d8+2|4D8 + 2|4+1 (19 hp)",
    12: "12 + 2-7 hit points|12+1d4|12** (+10)",
    100: "100",
    None: "4–7|1-2|7 to 9**|8* / 12* / 16*|8/12/16|6, 8 or 10|3 (or 4)|1* – 2*|Special|varies"
    "|see below|9+|5 or more|1 per head|5 to 12 (+10)|50 hit points|45-75 hp|3+1 to 5+2|—",
}


@pytest.mark.parametrize(
    ("text", "dice"),
    [(text, dice) for dice, texts in READINGS.items() for text in texts.split("|")],
)
def test_hit_dice_are_the_number_of_dice(text, dice):
    assert read_hit_dice(text) == dice


@pytest.mark.parametrize("text", ["lots", "", "-3", "3 bananas", "9" * 5_000])
def test_nonsense_is_refused_with_an_example(text):
    with pytest.raises(BadInput, match="like 3, 4\\+1"):
        read_hit_dice(text)


@pytest.mark.parametrize("text", ["101", "101+1", "9999999d999", "1,000"])
def test_too_many_dice_name_the_limit(text):
    with pytest.raises(OverLimit, match="0 to 100"):
        read_hit_dice(text)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("0123456789 +-/*dhp½().,"))
def test_any_text_is_read_or_refused(text):
    try:
        dice = read_hit_dice(text)
    except Refusal:
        return
    assert dice is None or 0 <= dice <= 100
