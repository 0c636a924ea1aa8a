import pytest
from hypothesis import given
from hypothesis import strategies as st

from snapcheck.rules.dice import Dice, parse_dice
from snapcheck.rules.errors import OutOfRangeError, ValidationError
from tests.strategies import SEEDED


@pytest.mark.parametrize(
    ("text", "expected", "minimum", "maximum"),
    [
        ("2d6 + 3", "2d6+3", 5, 15),
        ("20D6", "20d6", 20, 120),
        ("d12", "1d12", 1, 12),
        ("3d6-1", "3d6-1", 2, 17),
        (" 1 d 4 − 2 ", "1d4-2", 0, 2),
        ("7", "7", 7, 7),
        ("0", "0", 0, 0),
        ("1000d6", "1000d6", 1000, 6000),
    ],
)
def test_parse_dice_accepts_common_notations(text, expected, minimum, maximum):
    dice = parse_dice(text)
    assert str(dice) == expected
    assert dice.minimum == minimum
    assert dice.maximum == maximum


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "2d6+", "-7", "2.5", "2d6+1d4", "fire", "9" * 5000]
)
def test_parse_dice_rejects_malformed_text(text):
    with pytest.raises(ValidationError, match="such as 2d6") as raised:
        parse_dice(text)
    assert text[:40] in str(raised.value)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("1001d6", "1,000 dice, not 1,001"),
        ("0d6", "dice, not 0"),
        ("d0", "sides, not 0"),
        ("10000", "9,999, not 10,000"),
    ],
)
def test_parse_dice_rejects_values_over_limit(text, pattern):
    with pytest.raises(OutOfRangeError, match=pattern):
        parse_dice(text)


@SEEDED
@given(st.builds(Dice, st.integers(1, 1000), st.integers(1, 1000), st.integers(-9999, 9999)))
def test_parse_dice_round_trips_str(dice):
    assert parse_dice(str(dice)) == dice
