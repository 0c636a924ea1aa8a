"""Collects one creature's fields, from a line, a stat block or a row, and builds its entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from snapcheck.roster_parser import layouts, values
from snapcheck.roster_parser.context import ParseContext, RosterEntry
from snapcheck.roster_parser.fields import Field
from snapcheck.roster_parser.kinds import ABILITIES, NOTE_KINDS, SAVE_KINDS, SPEED_KINDS, Kind
from snapcheck.roster_parser.lines import SourceLine
from snapcheck.rules.errors import UserError, ValidationError
from snapcheck.rules.invariants import check_range, check_text
from snapcheck.rules.limits import MAX_CREATURES, MAX_NOTE_LENGTH

_ARMOUR_WARNING = "the armour is left empty, as it is not a whole number."
_SPEED_WARNING = "the speed is left empty, as it is not in feet or metres a round."
_UNIQUE_KINDS = (Kind.HP, Kind.ARMOUR, Kind.INITIATIVE, Kind.COUNT, Kind.DEX)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class EntryBuilder:
    def __init__(self, line: SourceLine, name: str, context: ParseContext) -> None:
        self.entry = RosterEntry(name, line_number=line.number)
        self.values: dict[Kind, str] = {}  # unparsed
        self.guesses: list[str] = []
        self.errors: list[tuple[SourceLine, str]] = []
        self._line, self._context = line, context
        self._note_lines: list[str] = []
        self._abilities: list[str] = []  # appended to the note, after the attacks
        self._saving_throws: list[str] = []

    @contextmanager
    def collect_errors(self, line: SourceLine | None = None) -> Iterator[None]:
        """Record a UserError raised in the `with` block as an error of `line`, and suppress it."""
        try:
            yield
        except UserError as error:
            self.errors.append((line or self._line, str(error)))

    def add_value(self, kind: Kind, value: str) -> None:
        """Set a field. The first value of a kind is kept."""
        if kind is Kind.MODIFIERS:
            self.values.update(zip(ABILITIES, re.findall(r"[-+]\d+", value), strict=False))
        elif value.casefold() not in values.BLANKS or (kind is Kind.FLY and not value):
            is_bonus = kind is Kind.INITIATIVE and values.is_signed(value)
            first = self.values.setdefault(Kind.INITIATIVE_BONUS if is_bonus else kind, value)
            if kind in _UNIQUE_KINDS and first.split(" ")[0] != value.split(" ")[0]:
                self.guesses.append(f"{kind.name} is given twice. The first is kept: {first[:40]}")

    def add_line(self, text: str, fields: Sequence[Field] = (), start: int = 0) -> None:
        """Add `fields`, and append the rest of `text` from offset `start` to the note."""
        pieces = []
        for field in fields:
            self.add_value(field.kind, field.value)
            self.guesses += [field.guess] if field.guess else []
            source = text[field.start : field.end]
            if field.kind in ABILITIES or field.kind is Kind.MODIFIERS:
                self._abilities.append(source)
            elif field.kind in SAVE_KINDS or field.kind is Kind.TARGETS:
                self._saving_throws += [source] if field.value else []
            elif _stays_in_note(text, field):
                continue
            pieces.append(text[start : field.start])
            start = field.end
        remainder = filter(None, map(_strip_punctuation, [*pieces, text[start:]]))
        self._note_lines.append(", ".join(remainder) if pieces else text[start:])

    def set_hidden(self, is_hidden: bool | None) -> None:
        """Set the hidden field, unless `is_hidden` is None."""
        if is_hidden is not None:
            self.values[Kind.HIDDEN] = "yes" if is_hidden else "no"

    def set_name(self, name: str, count: int | None) -> None:
        """Set the name, and the `count` that was next to it. Call this after adding the fields."""
        self.entry = self.entry._replace(name=name)
        labelled = self._parse_value(values.parse_count, Kind.COUNT)
        message = f"There are two counts here, {count} and {labelled}. Keep one."
        ValidationError.require(None in (count, labelled) or count == labelled, message)
        check_range(count, 1, MAX_CREATURES, "The count")
        self.entry = self.entry._replace(count=count or labelled or 1)

    def emit_entries(self, layout: layouts.Layout) -> None:
        """Add the entries to the context, or else the first error, with the valid fields."""
        raw, context, parse = self.values, self._context, self._parse_value
        move, note = raw.get(Kind.SPEED) or raw.get(Kind.MOVE, ""), self._build_note()
        is_hidden = parse(values.parse_boolean, Kind.HIDDEN)
        bonus = parse(values.parse_initiative_bonus, Kind.INITIATIVE_BONUS)
        source = layouts.INITIATIVE_SOURCES.get(layout)
        if source and bonus is None:
            bonus = values.parse_ability(raw.get(source, ""))[1]
        if source and Kind.ARMOUR in raw and Kind.HP not in raw:
            self.guesses.append("No hit points were found in its stat block.")
        entry = self.entry._replace(
            side=parse(values.parse_side, Kind.SIDE) or context.side,
            armour=parse(values.parse_armour, Kind.ARMOUR),
            initiative=parse(values.parse_initiative, Kind.INITIATIVE_ROLL, Kind.INITIATIVE),
            initiative_bonus=bonus,
            flies=values.has_fly_speed(move) or bool(parse(values.parse_flight, Kind.FLY)),
            size=values.parse_size(raw.get(Kind.SIZE, "")),
            hidden=context.is_hidden_section if is_hidden is None else is_hidden,
            note=note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…",
            guesses=tuple(self.guesses),
        )
        with self.collect_errors():
            options = context.options
            speed = values.parse_speed(move, Kind.SPEED not in raw, options.is_metric)
            saving_throw, save_warning = layouts.select_saving_throw(raw, note, layout, options)
            entry = entry._replace(speed=speed, saving_throw=saving_throw)
            entries = _apply_hit_points(entry, raw)
            entry = entries[0] if len(entries) == 1 else entry
            check_text(entries[-1].name, "A name")
        if self.errors:
            context.add_error(*self.errors[0], entry)
            return
        context.entries += entries
        warnings = {
            save_warning: save_warning,
            f"the note is cut at {MAX_NOTE_LENGTH:,} characters.": len(note) > MAX_NOTE_LENGTH,
            _ARMOUR_WARNING: Kind.ARMOUR in raw and entry.armour is None,
            _SPEED_WARNING: move and entry.speed is None and not entry.flies,
        }
        for message in filter(warnings.get, warnings):
            context.add_warning(self._line, message)

    def _parse_value[T](self, parser: Callable[[str], T], *kinds: Kind) -> T | None:
        """Parse the value of the first of `kinds` that is set. Return None if it is invalid."""
        with self.collect_errors():
            return next((parser(self.values[kind]) for kind in kinds if kind in self.values), None)
        return None

    def _build_note(self) -> str:
        lines = [*self._note_lines]
        for title, items in (("", self._abilities), ("Saves: ", self._saving_throws)):
            if len(items) > 1 or (items and len(items[0].split()) > 4):
                lines.append(title + ", ".join(items))
        line_words = (_UNPRINTABLE.sub(" ", line).replace("|", " ").split() for line in lines)
        return "\n".join(" ".join(words) for words in line_words if words)


def _apply_hit_points(entry: RosterEntry, raw: dict[Kind, str]) -> list[RosterEntry]:
    """Return `entry` with its hit points, or a numbered entry for each copy that has its own."""
    text = raw.get(Kind.HP) or raw.get(Kind.HP_LEFT)
    copies = values.parse_hit_points(text) if text else []
    if len(copies) > 1:
        message = f"“{text}” gives hit points for {len(copies)}, but the count is {entry.count}."
        ValidationError.require(len(copies) == entry.count, message)
        numbered = enumerate(copies, 1)
        return [entry._replace(name=f"{entry.name} {n}", count=1, hp=hp) for n, (hp, _) in numbered]
    hp, hp_left = copies[0] if copies else (None, None)
    if Kind.HP in raw and Kind.HP_LEFT in raw:
        hp_left = values.parse_integer(raw[Kind.HP_LEFT], "The hit points left")
        check_range(hp_left, 0, hp or 0, "The hit points left")
    return [entry._replace(hp=hp, hp_left=hp_left)]


def _stays_in_note(text: str, field: Field) -> bool:
    """Return whether `field` says more than the entry's number for it does."""
    if field.kind in SPEED_KINDS:
        return not re.fullmatch(r"\d+ ?(?:ft\.?|feet)", field.value)
    if field.kind is Kind.ARMOUR:
        return text.startswith(" (", field.end)
    is_abilities_label = text[field.start : field.end].lower().startswith("abilities")
    return field.kind in {*NOTE_KINDS, Kind.SIZE, Kind.FLY} and not is_abilities_label


def _strip_punctuation(piece: str) -> str:
    """Strip the punctuation that separated `piece` from the adjacent fields."""
    piece = piece.lstrip(" \t,;:|.)]/–—•·").rstrip(" \t,;:|([/-–—•·").removeprefix("- ")
    return piece[:-1] if piece.endswith(")") and piece.count(")") > piece.count("(") else piece
