"""Joins labels to their values, where a copied table has the values on the following lines."""

import re
from collections.abc import Sequence
from itertools import takewhile

from snapcheck.roster_parser.context import ParseContext
from snapcheck.roster_parser.fields import find_fields
from snapcheck.roster_parser.kinds import ABILITIES, LABELS, Kind
from snapcheck.roster_parser.lines import SourceLine
from snapcheck.roster_parser.vocabulary import get_side, is_section

_MAX_VALUE_LINES = 24  # eight abilities, each with a score, a modifier and a save
_NUMBERS = re.compile(r"[-+—–\d\s|()/]{1,200}")
_VALUE = re.compile(r"\d+ ?\([-+]?\d+\)|[-+]?\d+|[-—–]")
# Column titles of the newer ability tables. The rows parse without them.
_COLUMN_TITLES = re.compile(r"(?i)(?:(?:mod|modifier|save|score|ability|stat)\b[\s|]{0,12}){1,12}")
_NAME_LIKE_KINDS = {*ABILITIES, *ABILITIES.values(), Kind.FLY, Kind.LEVEL}  # as in Will, or Fly


def flatten_grids(source: Sequence[SourceLine], context: ParseContext) -> list[SourceLine]:
    lines = [line for index, line in enumerate(source) if not _is_column_title(source, index)]
    flattened = []
    index = 0
    while index < len(lines):
        line, labels = lines[index], _parse_labels(lines[index])
        start = index + 1  # of the values
        while start < len(lines) and len(labels) < len(ABILITIES) and _are_abilities(labels):
            if not _are_abilities(more_labels := _parse_labels(lines[start])):
                break
            labels, start = labels + more_labels, start + 1
        below = lines[start : start + _MAX_VALUE_LINES] if labels else []
        cells, line_count = _collect_values(below, labels) if below else ([], 0)
        if cells:
            plain = ", ".join(map(" ".join, zip(labels, cells, strict=True)))
            flattened.append(line._replace(text=plain, plain=plain))
        elif line_count:
            context.add_error(line, f"These {len(labels)} labels do not match the numbers below.")
        else:
            flattened += lines[index:start]
        index = start + line_count
    return flattened


def _is_column_title(lines: Sequence[SourceLine], index: int) -> bool:
    text = lines[index].plain
    follows_title = index and _COLUMN_TITLES.fullmatch(lines[index - 1].plain)
    return bool(_COLUMN_TITLES.fullmatch(text) and (text.lower() != "save" or follows_title))


def _parse_labels(line: SourceLine) -> list[str]:
    """Return the labels in `line`, or an empty list if it contains anything else."""
    for labels in (_split_cells(line), line.plain.split()):
        if all(map(_get_kind, labels)) and "creature" not in map(str.lower, labels):
            is_end_of_sentence = line.plain.islower() and line.plain.endswith(".")
            return [] if is_section(line.plain) or is_end_of_sentence else labels
    return []


def _collect_values(below: Sequence[SourceLine], labels: list[str]) -> tuple[list[str], int]:
    """Return a value for each of `labels` (none on a mismatch), and how many lines they take."""
    numeric = list(takewhile(_NUMBERS.fullmatch, (line.plain for line in below)))
    if numeric and (len(labels) == 1 or _are_abilities(labels)):
        text = " ".join(numeric)
        return [text] if len(labels) == 1 else _distribute_numbers(text, len(labels)), len(numeric)
    first, label = below[0], labels[0]
    cells = _split_cells(first) if len(_split_cells(first)) > 1 else first.plain.split()
    if len(labels) == 1:
        kind = _get_kind(label)  # a lower-case list label is the end of a wrapped line
        is_word = kind in _NAME_LIKE_KINDS or (kind is Kind.LIST and label.islower())
        cells = [] if is_word and not label.endswith(":") else [first.plain]
    is_table = len(numeric) > 1  # of creatures
    if len(cells) != len(labels) or is_table or _parse_labels(first) or get_side(first.plain):
        return [], 0
    is_field = any(field.start == 0 for field in find_fields(f"{label} {cells[0]}"))
    return (cells, 1) if is_field else ([], 0)


def _distribute_numbers(text: str, label_count: int) -> list[str]:
    """Split the numbers in `text` into `label_count` groups, by ability or else by row."""
    tokens = _VALUE.findall(text)
    size, remainder = divmod(len(tokens), label_count)
    by_ability = [tokens[n * size : (n + 1) * size] for n in range(label_count)]
    by_row = [tokens[n::label_count] for n in range(label_count)]
    for groups in (by_ability, by_row) if 1 <= size <= 3 and not remainder else ():
        if all(number[0] in "+-0" for numbers in groups for number in numbers[1:]):
            return [" ".join(numbers) for numbers in groups]
    return []


def _split_cells(line: SourceLine) -> list[str]:
    return [cell.strip() for cell in re.split(r"[|\t]", line.plain) if cell.strip()]


def _are_abilities(labels: list[str]) -> bool:
    return bool(labels) and all(_get_kind(label) in ABILITIES for label in labels)


def _get_kind(label: str) -> Kind | None:
    return LABELS.get(label.lower().rstrip(":."))
