from fractions import Fraction

import pytest

from snapcheck.rules.distances import format_distance
from snapcheck.rules.errors import ValidationError
from snapcheck.text.formatting import format_percent
from snapcheck.text.initials import assign_initials
from snapcheck.text.measurements import parse_distance, parse_integer


@pytest.mark.parametrize(
    ("probability", "digits", "text"),
    [
        ("0", 0, "0%"),
        ("1", 1, "100%"),
        ("1/8", 0, "13%"),
        ("1/201", 0, "<1%"),
        ("199/200", 0, ">99%"),
        ("1/3000", 1, "<0.1%"),
        ("2999/3000", 1, ">99.9%"),
        ("1/18", 1, "5.6%"),
    ],
)
def test_format_percent_rounds_half_up_but_never_to_0_or_100(probability, digits, text):
    assert format_percent(Fraction(probability), digits) == text


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("120", 120),
        ("120 ft", 120),
        ("120'", 120),
        ("120’", 120),
        (" 120FT. ", 120),
        ("1,000", 1000),
        ("1\u202f000 feet", 1000),
        ("36 m", 120),
        ("1,5m", 5),
        ("", None),
        ("Unknown", None),
    ],
)
def test_parse_distance_accepts_units_and_separators(text, feet):
    assert parse_distance(text, metric=False) == feet


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-5", "negative"),
        ("−5 ft", "negative"),
        ("1.000", "thousands or a fraction"),
        ("high", "such as 120"),
        ("12 0", "such as 120"),
        ("2,000,000", "at most"),
    ],
)
def test_parse_distance_error_states_cause_and_value(text, cause):
    with pytest.raises(ValidationError, match=cause) as error:
        parse_distance(text, metric=False)
    assert text.replace("−", "-") in str(error.value)


def test_whole_metres_round_trip():
    formatted = [
        format_distance(parse_distance(str(m), metric=True), metric=True) for m in range(1000)
    ]
    assert formatted == [f"{m} m" for m in range(1000)]


def test_parse_integer_accepts_signs_and_separators():
    assert [parse_integer(text) for text in ("−2", "+ 3", "1,200", " ")] == [-2, 3, 1200, None]


def test_assign_initials_returns_unique_labels():
    names = ("Fighter", "Fire imp", "F", "Gnoll 1", "Goblin 1", "🐲", "🐲 2", "G 1")
    labels = assign_initials(names)
    assert [labels[name] for name in names[:2] + names[3:6]] == ["F", "Fi", "G1", "Go1", "🐲"]
    assert len(set(labels.values())) == len(names)
