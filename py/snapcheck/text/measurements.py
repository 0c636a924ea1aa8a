"""Formats heights, and parses the distances and numbers that users type."""

import re

from snapcheck.rules import limits
from snapcheck.rules.distances import METRES_PER_FOOT, format_distance
from snapcheck.rules.errors import ValidationError

_GROUPED_DIGITS = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+"
_INTEGER_PATTERN = rf"{_GROUPED_DIGITS}|[0-9]{{1,9}}"
_UNIT_PATTERN = r"(ft\.?|feet|foot|['’′])|(m\.?|metres?|meters?)"


def format_height(feet: int | None, metric: bool) -> str:
    return "an unknown height" if feet is None else format_distance(feet, metric)


def parse_distance(text: str, metric: bool) -> int | None:
    """Return `text` in feet, or None if it is empty or "unknown". Raise ValidationError."""
    text = _normalize_number(text)
    if text in ("", "?", "unknown"):
        return None
    ValidationError.require(not text.startswith("-"), f"A distance cannot be negative: “{text}”.")
    ValidationError.require(
        not re.match(r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])", text),
        f"“{text}” could be thousands or a fraction. Write it without the full stop.",
    )
    match = re.fullmatch(rf"({_INTEGER_PATTERN})([.,][0-9]{{1,2}})? ?(?:{_UNIT_PATTERN})?", text)
    if not match:
        unit = "m" if metric else "ft"
        raise ValidationError(f"Write a distance such as 120, 120 {unit} or 1,000, not “{text}”.")
    digits, fraction, feet_unit, metre_unit = match.groups()
    number = float(re.sub("[, ]", "", digits) + (fraction or "").replace(",", "."))
    feet = number / METRES_PER_FOOT if metre_unit or (metric and not feet_unit) else number
    if feet > limits.MAX_HEIGHT_FEET:
        limit = format_distance(limits.MAX_HEIGHT_FEET, metric)
        raise ValidationError(f"A distance is at most {limit}, not “{text}”.")
    return round(feet)


def parse_integer(text: str) -> int | None:
    """Return the integer in `text`, or None if it is empty. Raise ValidationError."""
    text = _normalize_number(text)
    if text and not re.fullmatch(rf"[-+]? ?(?:{_INTEGER_PATTERN})", text):
        raise ValidationError(f"Write a whole number, not “{text}”.")
    return int(re.sub("[, ]", "", text)) if text else None


def parse_decimal(text: str) -> float | None:
    """Return the number in `text`, which may have two decimals, or None if it is empty.

    A whole number is returned as an int. Raise ValidationError.
    """
    text = _normalize_number(text)
    if not (
        match := re.fullmatch(rf"([-+]? ?(?:{_INTEGER_PATTERN}))(?:[.,]([0-9]{{0,2}}))?", text)
    ):
        ValidationError.require(
            not text, f"Write a number with at most two decimals, not “{text}”."
        )
        return None
    number = float(f"{re.sub('[, ]', '', match[1])}.{match[2] or 0}")
    return int(number) if number.is_integer() else number


def _normalize_number(text: str) -> str:
    if len(text) > limits.MAX_NAME_LENGTH:
        raise ValidationError(f"That is too long to be a number: {len(text):,} characters.")
    return re.sub("[−–]", "-", " ".join(text.lower().split()))
