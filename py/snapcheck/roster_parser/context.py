"""The parser's options and result types, and the context that accumulates a result."""

from typing import Literal, NamedTuple

from snapcheck.roster_parser.hidden_marker import parse_heading
from snapcheck.roster_parser.lines import SourceLine, truncate_text
from snapcheck.roster_parser.vocabulary import get_side
from snapcheck.rules import limits
from snapcheck.rules.creature import Side, Size
from snapcheck.rules.fight import SavingThrowMethod
from snapcheck.rules.invariants import sanitize_text

type LeadingNumbers = Literal["count", "initiative"]  # the meaning of the 6 in "6 Thorin"

_MAX_LISTED_LINES = 5  # line numbers in one warning


class ParseOptions(NamedTuple):
    saving_throw_name: str = "Dexterity"
    method: SavingThrowMethod = "bonus"  # with the name, selects which number is the saving throw
    is_metric: bool = False  # a speed with no unit is in metres
    leading_numbers: LeadingNumbers | None = None  # None to infer it


class RosterEntry(NamedTuple):
    name: str
    count: int = 1  # type: ignore[assignment]  # shadows tuple.count, which is unused
    side: Side | None = None
    hp: int | None = None
    hp_left: int | None = None
    armour: int | None = None
    saving_throw: int | None = None  # a bonus, a score or a target, depending on the method
    initiative: float | None = None  # decimals break ties
    initiative_bonus: int | None = None
    speed: int | None = None  # walking speed, in feet per round
    flies: bool = False
    size: Size | None = None
    hidden: bool = False
    note: str = ""
    line_number: int = 0  # 1-based, of the entry's first line
    guesses: tuple[str, ...] = ()  # a message for each reading that may be wrong


class ParseError(NamedTuple):
    line_number: int  # 1-based
    text: str
    message: str
    entry: RosterEntry | None = None  # what could be parsed, which the GM may add regardless


class ParseResult(NamedTuple):
    entries: tuple[RosterEntry, ...]
    errors: tuple[ParseError, ...]
    notes: tuple[str, ...]  # warnings about skipped lines and unset values
    leading_numbers: LeadingNumbers | None = None  # the reading used, if they are ambiguous


class ParseContext:
    """The entries, errors and warnings found so far, and the state that headings set."""

    def __init__(self, options: ParseOptions) -> None:
        self.options = options
        self.entries: list[RosterEntry] = []
        self.notes: list[str] = []
        self.leading_numbers: LeadingNumbers | None = None
        self.side: Side | None = None  # from the latest heading
        self.is_hidden_section = False  # from the latest heading
        self._errors: list[ParseError] = []
        self._warnings: dict[str, list[int]] = {}

    def add_error(self, line: SourceLine, message: str, entry: RosterEntry | None = None) -> None:
        if entry:
            name = sanitize_text(entry.name, limits.MAX_NAME_LENGTH).strip()
            entry = entry._replace(name=name or "Creature")
        self._errors.append(ParseError(line.number, truncate_text(line.text), message, entry))

    def apply_heading(self, line: SourceLine) -> None:
        """Set the side ("Foes:") and visibility ("Hidden:") of later entries from `line`."""
        rest, is_hidden = parse_heading(line.plain)
        self.side = get_side(line.plain) or get_side(rest)
        self.is_hidden_section = bool(is_hidden)
        if is_hidden is None:
            message = "Are those below hidden? If so, write “Hidden:”. If not, delete this."
            self.add_error(line, message)
        elif not self.side and not is_hidden:
            self.skip_line(line, "a heading")

    def skip_line(self, line: SourceLine, reason: str) -> None:
        text = truncate_text(line.text.strip(" \t,;|"))
        self.notes.append(f"Skipped line {line.number}, {reason}: {text}")

    def add_warning(self, line: SourceLine, message: str) -> None:
        """Record `message` for `line`. Lines with the same message share one warning."""
        self._warnings.setdefault(message, []).append(line.number)

    def build_result(self) -> ParseResult:
        warnings = [f"{_format_line_numbers(n)}: {text}" for text, n in self._warnings.items()]
        errors = tuple(sorted(self._errors, key=lambda error: error.line_number))
        notes = (*warnings, *self.notes)
        return ParseResult(tuple(self.entries), errors, notes, self.leading_numbers)


def _format_line_numbers(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MAX_LISTED_LINES]))
    omitted_count = len(numbers) - _MAX_LISTED_LINES
    suffix = f" and {omitted_count} more" if omitted_count > 0 else ""
    return f"Line{'s' * (len(numbers) > 1)} {listed}{suffix}"
