"""Validates records, converts them to roster entries, and reports what they lack."""

from collections import Counter
from collections.abc import Iterator, Sequence

from snapcheck.roster_parser import values
from snapcheck.roster_parser.context import ParseOptions, ParseResult, RosterEntry
from snapcheck.roster_parser.imports.paths import (
    ABILITY_KEYS,
    Record,
    compute_modifier,
    parse_number,
)
from snapcheck.roster_parser.imports.reader import MAX_RECORDS
from snapcheck.roster_parser.kinds import LABELS
from snapcheck.roster_parser.lines import truncate_text
from snapcheck.roster_parser.vocabulary import SIZES, normalize_throw_name
from snapcheck.rules.creature import Size
from snapcheck.rules.errors import UserError
from snapcheck.rules.invariants import sanitize_text
from snapcheck.rules.limits import MAX_CREATURES, MAX_NAME_LENGTH, MAX_STAT

_SIZES: dict[str, Size] = {
    **SIZES,
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "grg": "gargantuan",
}
_MAX_LISTED_NAMES = 3  # in one note
_AMBIGUOUS_SPEED = 15  # the only common speed in both feet and metres


def list_groups(records: Sequence[Record]) -> list[str]:
    """Return the titles of the lists, such as saved encounters, that `records` belong to."""
    return list(dict.fromkeys(record["group"] for record in records if record.get("group")))


def convert_records(records: Sequence[Record], group: str, options: ParseOptions) -> ParseResult:
    """Convert the records that are in `group` or in none."""
    selected = [record for record in records if record and record["group"] in ("", group)]
    numbered = _number_copies(selected[:MAX_CREATURES])
    entries = tuple(_convert_record(record, options) for record in numbered)
    sources = " and ".join(dict.fromkeys(record["source"] for record in selected))
    notes = [f"Read from {sources}. Actions, traits, conditions and notes are not imported."]
    if len(selected) > MAX_CREATURES:
        notes.append(f"Only the first {MAX_CREATURES} creatures are shown.")
    if len(records) > MAX_RECORDS:
        notes.append(f"Only the first {MAX_RECORDS:,} items of the file were read.")
    if skipped_count := records.count({}):
        notes.append(f"Items skipped, as they are not creatures in these formats: {skipped_count}.")
    save = {"bonus": "bonus", "under": "score to roll under", "over": "target to roll over"}
    gaps = {
        "side (Foes is assumed)": [e for e in entries if not e.side],
        "hit points": [e for e in entries if e.hp is None],
        "armour": [e for e in entries if e.armour is None],
        f"{options.saving_throw_name} {save[options.method]}": [
            e for e in entries if e.saving_throw is None
        ],
        "initiative": [e for e in entries if e.initiative is None and e.initiative_bonus is None],
        "walking speed": [e for e in entries if e.speed is None],
    }
    notes += [f"No {label} for {_format_names(gap)}." for label, gap in gaps.items() if gap]
    return ParseResult(entries, (), tuple(notes))


def _number_copies(records: Sequence[Record]) -> Iterator[Record]:
    """Append the source's copy number to each name that several records share."""
    name_counts = Counter(record.get("name") for record in records)
    for record in records:
        name, number = record.get("name"), parse_number(record.get("copy_number"))
        is_copy = name and number and name_counts[name] > 1
        yield record | {"name": f"{name} {number}"} if is_copy else record


class _FieldReader:
    """Reads one record's fields, and collects a guess for each that is invalid or inferred."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.guesses: list[str] = list(record["guesses"])

    def read_integer(self, field: str, label: str, minimum: int = -MAX_STAT) -> int | None:
        number = parse_number(self._record.get(field))
        if isinstance(number, int) and minimum <= number <= MAX_STAT:
            return number
        if field in self._record:
            text = truncate_text(str(self._record[field]))
            self.guesses.append(f"{label} is left empty, as “{text}” is not a usable number.")
        return None

    def read_hit_points(self) -> tuple[int | None, int | None]:
        """Return the maximum and the current hit points."""
        hp = self.read_integer("hp", "The hit point maximum", 0)
        if temp_hp := parse_number(self._record.get("temp_hp")):
            self.guesses.append(f"Its {temp_hp} temporary hit points are left out.")
        if (hp_left := self.read_integer("hp_left", "The hit points left")) is None:
            return hp, None
        hp_left = max(hp_left, 0)
        if hp is None or hp_left > hp:
            reason = "No maximum was found" if hp is None else f"Its maximum is given as {hp}"
            self.guesses.append(f"{reason}, so its current {hp_left} hit points are the maximum.")
            return hp_left, hp_left
        return hp, hp_left

    def read_saving_throw(self, options: ParseOptions) -> int | None:
        kind = LABELS.get(normalize_throw_name(options.saving_throw_name))
        ability = kind.name.removesuffix("_SAVE").lower() if kind else ""
        if ability not in ABILITY_KEYS or options.method == "over":
            return None
        if options.method == "bonus" and f"{ability}_save" in self._record:
            return self.read_integer(f"{ability}_save", "The save")
        score = self.read_integer(ability, "The save", 0)
        return compute_modifier(score) if options.method == "bonus" else score

    def read_initiative(self) -> float | None:
        roll = parse_number(self._record.get("initiative"))
        if isinstance(roll, float) and abs(roll) < MAX_STAT:
            return round(roll, 2)
        return self.read_integer("initiative", "Initiative")

    def read_size(self) -> Size | None:
        text = str(self._record.get("size", "")).strip()
        size = _SIZES.get(text.casefold().partition(" ")[0])
        if text and size is None:
            self.guesses.append(f"“{truncate_text(text)}” names no size, so it is Medium.")
        return size

    def read_speed(self, is_metric: bool) -> int | None:
        """Return the walking speed in feet."""
        speed, unit = self._record.get("speed", ""), self._record.get("speed_unit", "")
        if (distance := parse_number(speed)) is not None:
            if not unit and (distance % 5 or (is_metric and distance == _AMBIGUOUS_SPEED)):
                unit = "m"
                self.guesses.append(f"Its speed of {distance} has no unit, and is read as metres.")
            if unit not in ("", "ft", "feet", "m", "meters", "metres"):
                return None
            speed = f"{round(distance, 1)} {unit or 'ft'}"
        try:
            return values.parse_speed(str(speed), is_move=False, is_metric=is_metric)
        except UserError:
            return None


def _convert_record(record: Record, options: ParseOptions) -> RosterEntry:
    reader = _FieldReader(record)
    hp, hp_left = reader.read_hit_points()
    fly_speed = parse_number(record.get("fly"))
    return RosterEntry(
        sanitize_text(str(record.get("name", "")).strip(), MAX_NAME_LENGTH) or "Creature",
        side=record.get("side"),
        hp=hp,
        hp_left=hp_left,
        armour=reader.read_integer("armour", "Armour"),
        saving_throw=reader.read_saving_throw(options),
        initiative=reader.read_initiative(),
        initiative_bonus=reader.read_integer("initiative_bonus", "The initiative bonus"),
        speed=reader.read_speed(options.is_metric),
        flies=bool(record.get("fly")) if fly_speed is None else fly_speed > 0,
        size=reader.read_size(),
        hidden=record.get("hidden", False) not in (False, "false"),
        guesses=tuple(reader.guesses),
    )


def _format_names(entries: Sequence[RosterEntry]) -> str:
    names = list(dict.fromkeys(entry.name for entry in entries))
    omitted_count = len(names) - _MAX_LISTED_NAMES
    return ", ".join(names[:_MAX_LISTED_NAMES]) + f" and {omitted_count} more" * (omitted_count > 0)
