"""Form fields. Each shows one value of a subject, and parses its text back into that subject."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.components.form import FieldKind, FieldSpec
from snapcheck.rules.creature import SPACE_FEET
from snapcheck.rules.dice import parse_dice
from snapcheck.rules.distances import format_distance
from snapcheck.rules.errors import ValidationError
from snapcheck.rules.invariants import sanitize_text
from snapcheck.text.measurements import parse_decimal, parse_distance, parse_integer

type Setter[S, T] = Callable[[S, T], S]  # returns a copy of the subject with the new value


class Field[S](NamedTuple):
    spec: FieldSpec
    apply_text: Callable[[S, str], S]  # raises UserError, whose message is shown beside the field


class Form[S](NamedTuple):
    name: str  # the key of its drafts
    subject: S  # the value that it edits
    list_fields: Callable[[S], Sequence[Field[S]]]
    commit_subject: Callable[[S], object]  # applies the edited subject, or raises UserError
    is_auto_commit: bool = True  # if not, `commit_subject` only validates, and a button applies


def nest_fields[P, S](
    fields: Iterable[Field[S] | None], getter: Callable[[P], S], setter: Setter[P, S]
) -> list[Field[P]]:
    """Adapt `fields` to a parent whose child `getter` returns and `setter` replaces. Skip None."""

    def nest_field(field: Field[S]) -> Field[P]:
        return Field(field.spec, lambda p, text: setter(p, field.apply_text(getter(p), text)))

    return [nest_field(field) for field in fields if field]


def create_text_field[S](
    label: str, value: str, setter: Setter[S, str], note: str = "", kind: FieldKind = "text"
) -> Field[S]:
    """Return a field for one line of text. With `kind` "lines", that line wraps in a text area."""
    return _create_field(label, kind, value, note, setter, _collapse_whitespace)


def create_multiline_field[S](label: str, value: str, setter: Setter[S, str]) -> Field[S]:
    def parse_lines(text: str) -> str:
        return "\n".join(map(_collapse_whitespace, text.strip().splitlines()))

    return _create_field(label, "lines", value, "", setter, parse_lines)


def create_switch_field[S](
    label: str, value: bool, setter: Setter[S, bool], note: str = ""
) -> Field[S]:
    return _create_field(label, "switch", "on" if value else "", note, setter, bool)


def create_integer_field[S](
    label: str, value: int, setter: Setter[S, int], note: str = "", kind: FieldKind = "number"
) -> Field[S]:
    def parse_required_integer(text: str) -> int:
        if (number := parse_integer(text)) is None:
            raise ValidationError(f"{label} cannot be empty. Write a whole number.")
        return number

    return _create_field(label, kind, str(value), note, setter, parse_required_integer)


def create_optional_field[S](
    label: str, value: int | None, setter: Setter[S, int | None], note: str = "",
    kind: FieldKind = "number",
) -> Field[S]:  # fmt: skip
    """Return an integer field in which empty text means None."""
    text = "" if value is None else str(value)
    return _create_field(label, kind, text, note, setter, parse_integer)


def create_decimal_field[S](
    label: str, value: float | None, setter: Setter[S, float | None], note: str = "",
    kind: FieldKind = "decimal",
) -> Field[S]:  # fmt: skip
    text = "" if value is None else str(value)
    return _create_field(label, kind, text, note, setter, parse_decimal)


def create_distance_field[S](
    label: str, feet: int | None, is_metric: bool, setter: Setter[S, int | None], note: str = ""
) -> Field[S]:
    text = "" if feet is None else format_distance(feet, is_metric)
    return _create_field(label, "short", text, note, setter, lambda t: parse_distance(t, is_metric))


def create_length_field[S](
    label: str, space_count: int, is_metric: bool, setter: Setter[S, int]
) -> Field[S]:
    def parse_space_count(text: str) -> int:
        count, remainder = divmod(parse_distance(text, is_metric) or 0, SPACE_FEET)
        rule = f"Make it whole spaces of {format_distance(SPACE_FEET, is_metric)}"
        ValidationError.require(count and not remainder, f"{rule}, not “{text.strip()}”.")
        return count

    text = format_distance(space_count * SPACE_FEET, is_metric)
    return _create_field(label, "short", text, "", setter, parse_space_count)


def create_dice_field[S](label: str, value: str, setter: Setter[S, str], note: str) -> Field[S]:
    return _create_field(label, "short", value, note, setter, lambda text: str(parse_dice(text)))


def create_choice_field[T, S](
    label: str, value: T, choices: Mapping[T, str], setter: Setter[S, T], note: str = ""
) -> Field[S]:
    def parse_choice(text: str) -> T:
        for choice in choices:
            if str(choice) == text:
                return choice
        raise ValidationError(f"“{sanitize_text(text, 40)}” is not one of these.")

    options = tuple([(str(choice), name) for choice, name in choices.items()])
    return _create_field(label, "choice", str(value), note, setter, parse_choice, options)


@cache_results(512)
def get_field_key(label: str) -> str:
    """Return the key under which drafts are stored. Changing a `label` therefore loses them."""
    return "-".join(re.findall(r"\w+", label.lower()))


def _collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def _create_field[S, T](
    label: str, kind: FieldKind, text: str, note: str, setter: Setter[S, T],
    parser: Callable[[str], T], choices: tuple[tuple[str, str], ...] = (),
) -> Field[S]:  # fmt: skip
    spec = FieldSpec(get_field_key(label), label, kind, text, note, choices)
    return Field(spec, lambda subject, draft: setter(subject, parser(draft)))
