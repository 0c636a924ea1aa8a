"""Parses creatures from the rows of a spreadsheet or a Markdown table."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snapcheck.roster_parser import hidden_marker, values, vocabulary
from snapcheck.roster_parser.blocks import Block
from snapcheck.roster_parser.context import ParseContext
from snapcheck.roster_parser.entries import EntryBuilder
from snapcheck.roster_parser.kinds import ABILITIES, CORE_KINDS, SPEED_KINDS, Kind, get_column
from snapcheck.roster_parser.layouts import Layout
from snapcheck.roster_parser.lines import SourceLine, strip_quotes, truncate_text
from snapcheck.roster_parser.lists import parse_block, parse_list
from snapcheck.roster_parser.names import split_count
from snapcheck.roster_parser.roles import Role, classify_line, is_heading
from snapcheck.rules.errors import ValidationError

type Columns = dict[Kind, int]  # the index of each kind's column

_DELIMITERS = "\t;,| "  # a space is detected only in order to report it as unsupported
_MAX_INITIATIVE_BONUS = 10  # a larger number may be a roll
_MAX_ROW_LINES = 40  # bounds the scan for a closing quote


class CsvRow(NamedTuple):
    line: SourceLine
    delimiter: str
    cells: list[str]

    def get_cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def find_headers(lines: Sequence[SourceLine]) -> dict[int, CsvRow]:
    """Return by index the headers with two known titles, or else the first with a name column."""
    certain: dict[int, CsvRow] = {}
    likely: dict[int, CsvRow] = {}
    for index, line in enumerate(lines):
        is_attack_table = index and vocabulary.is_section(lines[index - 1].plain)
        for delimiter in () if is_attack_table else filter(line.text.__contains__, _DELIMITERS):
            row = next(_split_rows([line], delimiter))
            columns = set(map(get_column, row.cells))
            kinds = {kind for kind, _ in columns if kind}
            has_name_title = (Kind.NAME, 0) in columns  # "Monster, Large" may be a creature's name
            # Prose has these words too, so further down only a clear header counts.
            is_prose = delimiter == " " or (line.plain[:1].islower() and ", " in line.plain)
            if (has_name_title or not index or not is_prose) and _is_certain_header(row, kinds):
                last = next(reversed(certain.values()), None)
                if not last or (Kind.NAME in kinds and row.cells != last.cells):
                    certain[index] = row
                break
            is_named = has_name_title or (Kind.NAME in kinds and delimiter != "," and not index)
            if is_named and delimiter != " " and sum(map(bool, row.cells)) > 1:
                likely = likely or {index: row}
    return certain or likely


def parse_table(lines: Sequence[SourceLine], header: CsvRow, context: ParseContext) -> None:
    """Parse the `lines` below `header`. Stat blocks may follow the last row."""
    rows = [row for row in _split_rows(lines, header.delimiter) if any(row.cells)]
    end = _find_table_end(rows)
    try:
        columns = _map_columns(header, rows[:end], context)
    except ValidationError as error:
        context.add_error(header.line, str(error))
    else:
        for row in rows[:end]:
            _parse_row(row, header, columns, context)
    parse_list(lines[lines.index(rows[end].line) :] if rows[end:] else [], context, "below table")


def _is_certain_header(row: CsvRow, kinds: set[Kind]) -> bool:
    if row.delimiter == " ":
        return Kind.NAME in kinds and len(kinds) > max(2, len(row.cells) / 2 - 1)
    # A header with no name column is an error, so exclude prose and lines like AC | 15 | HP | 7.
    are_titles = all(len(title.split()) < 4 and not title.isdecimal() for title in row.cells)
    stat_count = len(kinds - {*ABILITIES, Kind.HIDDEN}) * are_titles
    return (len(kinds) if Kind.NAME in kinds else stat_count) > 1


def _find_table_end(rows: Sequence[CsvRow]) -> int:
    """Return the index of the first stat block's title in `rows`, or else `len(rows)`."""
    title_index = None
    for index, (line, _, cells) in enumerate(rows):
        can_be_title = line.is_after_blank or len(cells) == 1
        paragraph = classify_line(line) if can_be_title or title_index is not None else None
        if paragraph and paragraph.role not in (Role.FIELDS, Role.PROSE):
            title_index = index if can_be_title else None
        elif paragraph and title_index is not None and paragraph.kinds & CORE_KINDS:
            return title_index
    return len(rows)


def _split_rows(lines: Sequence[SourceLine], delimiter: str) -> Iterator[CsvRow]:
    index = 0
    while index < len(lines):
        line = lines[index]
        texts = (row_line.text + "\n" for row_line in lines[index : index + _MAX_ROW_LINES])
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            index += reader.line_num
        except csv.Error:  # not valid CSV, so the quotes are part of the name: "Red" Jack
            cells = [strip_quotes(cell.strip()) for cell in line.text.split(delimiter)]
            index += 1
        yield CsvRow(line, delimiter, [" ".join(cell.split()) for cell in cells])


def _map_columns(header: CsvRow, rows: Sequence[CsvRow], context: ParseContext) -> Columns:
    """Return the index of each kind's column. Raise ValidationError if the table is unusable."""
    require = ValidationError.require
    require(header.delimiter != " ", "Separate the columns with tabs, commas or semicolons.")
    throw_name = vocabulary.normalize_throw_name(context.options.saving_throw_name)
    best: dict[Kind, tuple[int, int]] = {}
    for index, title in enumerate(header.cells):
        kind, rank = get_column(title)
        words = vocabulary.normalize_throw_name(title)
        kind = kind or (Kind.CUSTOM_SAVE if title and words == throw_name else None)
        cells = enumerate((row.get_cell(index) for row in rows), 1)
        is_row_number = words in ("#", "no", "num", "number") and all(str(n) == c for n, c in cells)
        if kind and not is_row_number:
            is_duplicate = kind is not Kind.NOTE and kind in best and best[kind][0] == rank
            require(not is_duplicate, f"Two columns are called {truncate_text(title)}. Rename one.")
            best[kind] = min(best.get(kind, (rank, index)), (rank, index))
    require(Kind.NAME in best, "This header has no name column. Call one of its columns name.")
    require(rows, "There are no creatures under this header.")
    columns = {kind: index for kind, (_, index) in best.items()}
    name_kinds = {get_column(row.get_cell(columns[Kind.NAME]))[0] for row in rows}
    is_sideways = len(best) == 1 and name_kinds & {*CORE_KINDS, Kind.COUNT, Kind.SIDE, Kind.SAVE}
    require(not is_sideways, "This table runs sideways. Give each creature a row, not a column.")
    used = columns.values()
    if ignored := [title for n, title in enumerate(header.cells) if title and n not in used]:
        context.notes.append(f"Ignored columns: {truncate_text(', '.join(ignored))}")
    if Kind.INITIATIVE in columns:
        _resolve_initiative_column(header, columns, rows, context)
    return columns


def _resolve_initiative_column(
    header: CsvRow, columns: Columns, rows: Sequence[CsvRow], context: ParseContext
) -> None:
    """Decide once if the initiative column has rolls or bonuses: spreadsheets drop plus signs."""
    cells = [row.get_cell(columns[Kind.INITIATIVE]).lstrip("'") for row in rows]
    signs = {"+" in cell for cell in cells if values.is_signed(cell) and cell not in values.BLANKS}
    unsigned = [int(match[0]) for cell in cells if (match := re.match(r"\d{1,9}(?!\d*d)", cell))]
    # If any cell has a plus sign, an unsigned number other than 0 is a roll.
    if signs and unsigned and not (True in signs and any(unsigned)):
        is_roll = Kind.INITIATIVE_BONUS in columns or max(unsigned) > _MAX_INITIATIVE_BONUS
        kind = Kind.INITIATIVE_ROLL if is_roll else Kind.INITIATIVE_BONUS
        columns.setdefault(kind, columns.pop(Kind.INITIATIVE))
        reading = f"every initiative is read as a {'roll' if is_roll else 'bonus'}."
        context.add_warning(header.line, f"{reading} To choose, call it Init roll or Init bonus.")


def _parse_row(row: CsvRow, header: CsvRow, columns: Columns, context: ParseContext) -> None:
    (first, *others), line = filter(None, row.cells), row.line
    name = row.get_cell(columns[Kind.NAME])
    if row.cells == header.cells:
        context.skip_line(line, "the header again")
    elif re.fullmatch(r"(?i)\**(?:grand |sub)?(?:totals?|sum):?\**", first):
        context.skip_line(line, "a total")
    elif not others and is_heading(first):
        context.apply_heading(line._replace(plain=first))
    elif any(row.cells[len(header.cells) :]):
        counts = f"This row has {len(row.cells)} cells and the header has {len(header.cells)}."
        context.add_error(line, f'{counts} Put quotes round a cell that holds "{row.delimiter}".')
    elif name.startswith('"') and name.count('"') % 2:
        context.add_error(line, "A quote opens here and never closes.")
    elif len(row.cells) == 1 and re.search(r"[\t;,] ?[-+]?\d", line.text):
        context.add_error(line, "Separate this row's cells in the same way as the header's.")
    elif len(row.cells) == 1 and name:
        parse_block(Block(classify_line(line)), context)
    else:
        builder = EntryBuilder(line, name, context)
        with builder.collect_errors():
            _parse_cells(builder, row, header, columns)
        builder.emit_entries(Layout.TABLE)


def _parse_cells(builder: EntryBuilder, row: CsvRow, header: CsvRow, columns: Columns) -> None:
    for kind, index in columns.items():
        cell = row.get_cell(index)
        unit = re.search(r"\((?:in )?([a-zA-Z]{1,10})\W", header.cells[index])  # as in "Speed (m)"
        if unit and kind in SPEED_KINDS:
            cell = re.sub(r"^[\d.,]*\d(?![.,]?\d| ?[^\W\d]|['’])", rf"\g<0> {unit[1]}", cell)
        if cell:
            builder.add_value(kind, cell)
    builder.add_line(builder.values.get(Kind.NOTE, ""))
    ValidationError.require(builder.entry.name, "This row has no name.")
    name, is_hidden = hidden_marker.extract_marker(builder.entry.name)
    # The marker may be in any column, such as a note or a status.
    clauses = (clause for cell in row.cells for clause in re.split("[,;]", cell))
    for marker in (*map(hidden_marker.parse_marker, clauses), is_hidden):
        builder.set_hidden(marker)
    has_hp = Kind.HP in builder.values
    builder.set_name(*(name, None) if Kind.COUNT in columns else split_count(name, has_hp=has_hp))
