"""The rows of the paste preview: the parser's result, with the GM's overrides applied."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from snapcheck.caching import cache_results
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Options, SavingThrowMethod
from snapcheck.rules.invariants import sanitize_text
from snapcheck.rules.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from snapcheck.text.formatting import format_count, format_stats

if TYPE_CHECKING:  # the parser is imported on the first paste
    from snapcheck.roster_parser.context import LeadingNumbers, ParseError, ParseResult, RosterEntry

_MAX_MESSAGES = 20  # of errors, and of notes
_DEFAULT_FIELDS = vars(Creature(1, ""))


class PreviewRow(NamedTuple):
    key: str  # derived from the parsed entry, so that editing that entry drops its overrides
    creature: Creature
    copy_count: int  # 0 if the row is left out
    parsed_count: int
    guesses: tuple[str, ...] = ()
    error: str = ""  # why the row is left out by default
    is_joined: bool = False  # to the row above, which then has its fields


class Preview(NamedTuple):
    rows: Sequence[PreviewRow] = ()
    errors: Sequence[str] = ()  # that have no row
    notes: Sequence[str] = ()
    leading_numbers: LeadingNumbers | None = None
    groups: Sequence[str] = ()  # the titles of the lists in imported JSON
    group: str = ""  # the one that is shown

    @property
    def creatures(self) -> list[Creature]:
        return [row.creature for row in self.rows for _ in range(row.copy_count)]

    @property
    def unresolved_errors(self) -> list[str]:
        left_out = (row for row in self.rows if not row.copy_count and not row.is_joined)
        return [*self.errors, *(row.error for row in left_out if row.error)]


def build_preview(drafts: Mapping[str, str], options: Options) -> Preview:
    """Parse the text in `drafts`, and apply the overrides there, whose keys end in a row's key."""
    text, file = drafts.get("text", ""), drafts.get("file", "")
    preview = _parse_sources(text, file, drafts.get("numbers"), drafts.get("group"), options)
    rows: list[PreviewRow] = []
    target_index = 0  # of the last row that is not joined
    for row in preview.rows:
        if rows and drafts.get(f"join {row.key}"):
            rows[target_index] = _join_rows(rows[target_index], row, options.metric)
            rows.append(row._replace(is_joined=True, copy_count=0, guesses=()))
        else:
            target_index = len(rows)
            rows.append(row)
    return preview._replace(rows=[_apply_overrides(row, drafts) for row in rows])


def _apply_overrides(row: PreviewRow, drafts: Mapping[str, str]) -> PreviewRow:
    creature = row.creature
    if side := drafts.get(f"side {row.key}"):
        creature = replace(creature, side="party" if side == "party" else "foes")
    if name := sanitize_text(drafts.get(f"name {row.key}", ""), MAX_NAME_LENGTH).strip():
        creature = replace(creature, name=name)
    copy_count = 0 if row.is_joined else int(drafts.get(f"count {row.key}", row.copy_count))
    return row._replace(creature=creature, copy_count=copy_count)


def _join_rows(above: PreviewRow, below: PreviewRow, is_metric: bool) -> PreviewRow:
    """Fill the empty fields of `above` from `below`, and append all of `below` to its note."""
    first, second = above.creature, below.creature
    own_fields = {key: value for key, value in vars(first).items() if value != _DEFAULT_FIELDS[key]}
    lines = (first.note, second.name + format_stats(second, is_metric), second.note)
    creature = replace(
        replace(second, **own_fields),
        side=first.side,
        damage_taken=(second if first.hp is None else first).damage_taken,
        note="\n".join(filter(None, lines))[:MAX_NOTE_LENGTH],
    )
    return above._replace(creature=creature, copy_count=above.copy_count or below.copy_count)


@cache_results(1)
def _parse_sources(
    text: str, file: str, numbers: str | None, group_index: str | None, options: Options
) -> Preview:
    """Parse the pasted `text`, and `file`, which is the JSON of an imported file's records."""
    if not (text.strip() or file):
        return Preview()
    from snapcheck.roster_parser.context import ParseOptions
    from snapcheck.roster_parser.imports.conversion import convert_records, list_groups
    from snapcheck.roster_parser.parser import parse_roster
    from snapcheck.screens.editor.paste_json import parse_pasted_json

    method = options.saving_throw_method
    reading: LeadingNumbers | None = (
        "count" if numbers == "count" else "initiative" if numbers else None
    )
    parse_options = ParseOptions(options.saving_throw_name, method, options.metric, reading)
    records, json_errors = json.loads(file or "[]"), []
    try:
        if (pasted_records := parse_pasted_json(text)) is not None:
            records, text = records + pasted_records, ""
    except UserError as error:
        json_errors, text = [f"That JSON cannot be added. {error}"], ""
    result = parse_roster(text, parse_options)
    groups = list_groups(records)
    group = next((g for i, g in enumerate(groups) if str(i) == group_index), "".join(groups[:1]))
    if records:
        imported = convert_records(records, group, parse_options)
        entries, notes = imported.entries + result.entries, imported.notes + result.notes
        result = result._replace(entries=entries, notes=notes)
    preview = _create_preview(result, method, f"{group} {crc32(file.encode())}")
    return preview._replace(errors=[*json_errors, *preview.errors], groups=groups, group=group)


def _create_preview(result: ParseResult, method: SavingThrowMethod, source_key: str) -> Preview:
    """`source_key` identifies the imported list, so that its overrides never reach another."""
    errors = result.errors[:_MAX_MESSAGES]
    items = [(entry, "") for entry in result.entries]
    items += [(error.entry, _format_error(error)) for error in errors if error.entry]
    rows, name_counts = [], Counter[str]()
    for entry, error in sorted(items, key=lambda item: item[0].line_number):
        name_counts[entry.name] += 1
        key = f"{entry.count} {entry.side} {name_counts[entry.name]} {entry.name}"
        key += "" if entry.line_number else source_key
        creature, copy_count = _create_creature(entry, method), 0 if error else entry.count
        rows.append(PreviewRow(key, creature, copy_count, entry.count, entry.guesses, error))
    messages = [_format_error(error) for error in errors if not error.entry]
    if omitted_count := len(result.errors) - len(errors):
        messages.append(f"{format_count(omitted_count, 'more line')} could not be read.")
    return Preview(rows, messages, result.notes[:_MAX_MESSAGES], result.leading_numbers)


def _format_error(error: ParseError) -> str:
    return f"Line {error.line_number}, “{error.text}”: {error.message}"


def _create_creature(entry: RosterEntry, method: SavingThrowMethod) -> Creature:
    bonus, score = (entry.saving_throw, None) if method == "bonus" else (None, entry.saving_throw)
    return Creature(
        1, entry.name, entry.side or "foes", bonus=bonus, score=score, initiative=entry.initiative,
        initiative_bonus=entry.initiative_bonus, hp=entry.hp, armour=entry.armour,
        damage_taken=0 if entry.hp is None or entry.hp_left is None else entry.hp - entry.hp_left,
        speed=entry.speed, flies=entry.flies, size=entry.size or "medium", hidden=entry.hidden,
        note=entry.note,
    )  # fmt: skip
