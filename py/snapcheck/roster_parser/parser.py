"""Parses pasted lists, tables and stat blocks into roster entries.

`lines` splits the text, `grids` joins detached values to their labels, and `tables` parses the rows
under a header. In other text, `wrapping` joins wrapped lines, `roles` classifies them, `blocks`
groups them by creature, and `lists` parses each group. `entries` converts the fields of both.
"""

from itertools import pairwise

from snapcheck.roster_parser.context import ParseContext, ParseError, ParseOptions, ParseResult
from snapcheck.roster_parser.grids import flatten_grids
from snapcheck.roster_parser.lines import SourceLine, split_lines, truncate_text
from snapcheck.roster_parser.lists import parse_list
from snapcheck.roster_parser.tables import find_headers, parse_table
from snapcheck.rules.limits import MAX_CREATURES

MAX_TEXT_CHARS = 100_000  # 200 rows of a wide spreadsheet
MAX_LINES = 2_000  # excluding blank lines; a stat block from a web page may have 100


def parse_roster(text: str, options: ParseOptions | None = None) -> ParseResult:
    """Parse `text`. An invalid line is returned as an error, and does not affect the others."""
    context = ParseContext(options or ParseOptions())
    if len(text) > MAX_TEXT_CHARS:
        message = f"Paste at most {MAX_TEXT_CHARS:,} characters at a time."
        context.add_error(SourceLine(1, text, ""), message)
    elif len(lines := split_lines(text)) > MAX_LINES:
        message = f"That is over {MAX_LINES:,} lines. An encounter holds {MAX_CREATURES} creatures."
        context.add_error(lines[MAX_LINES], message)
    else:
        lines = flatten_grids(lines, context)
        headers = find_headers(lines)
        bounds = [*headers, len(lines)]
        parse_list(lines[: bounds[0]], context, "above table" if headers else "alone")
        for start, end in pairwise(bounds):
            parse_table(lines[start + 1 : end], headers[start], context)
        if (count := sum(entry.count for entry in context.entries)) > MAX_CREATURES:
            message = f"That makes {count:,} creatures. The most is {MAX_CREATURES}."
            error = ParseError(1, truncate_text(lines[0].text), message)
            return ParseResult((), (error,), (), context.leading_numbers)
    return context.build_result()
