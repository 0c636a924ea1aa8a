"""Finds the labelled fields in a line: "AC 15", "22 hp", "Dex 14 (+2)".

Every pattern scans a bounded distance from its label, so the time is linear in the line's length.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from snapcheck.roster_parser import kinds
from snapcheck.roster_parser.kinds import ABILITIES, LABELS, SPEED_KINDS, TEXT_KINDS, Kind
from snapcheck.roster_parser.values import is_negated
from snapcheck.roster_parser.vocabulary import SIZE_PATTERN, singularize_name


class Field(NamedTuple):
    kind: Kind
    value: str  # unparsed
    start: int = 0
    end: int = 0
    guess: str = ""  # a message, if the label may belong to another number


def _build_label_pattern(selected: Iterable[Kind]) -> str:
    """Match the longest label first. Grouping by initial tries few alternatives at each word."""
    labels = sorted((label for kind in selected for label in kind.labels), reverse=True)
    return "|".join(
        f"{initial}(?:{'|'.join(re.escape(label[1:]) for label in group)})"
        for initial, group in groupby(labels, key=lambda label: label[0])
    )


ALIGNMENT = (
    r"(?:typically )?(?:unaligned|any [\w -]{0,20}?alignment"
    r"|(?:lawful|neutral|chaotic)(?: good| evil| neutral)?)\b"
)
# A group is named after its kind. The lookbehinds exclude labels inside a word, or a name like K9.
_FIELD_START = re.compile(
    r"(?i)(?<![^\W\d])(?=[a-z×])"
    rf"(?:(?P<SIZE>{SIZE_PATTERN})(?: [a-z-]{{1,15}}){{1,5}}(?: ?\([^()]{{0,80}}\))? ?, {ALIGNMENT}"
    rf"|(?P<MODIFIERS>{Kind.MODIFIERS.pattern})|(?P<TARGETS>{Kind.TARGETS.pattern})"
    rf"|(?P<COUNT>[x×] ?\d{{1,9}})(?![\w/])|(?:{_build_label_pattern(Kind)})(?![^\W\d]))"
)
_ALPHANUMERIC_NAME = re.compile(r"[^\W\d]\d+$")
_VALUES = {kind: re.compile(rf"(?i)\.?[ \t|:=]{{0,5}}({kind.pattern})") for kind in Kind}
_NUMBER_BEFORE = re.compile(rf"(?<![\w+])(?<!DC )({kinds.HP_NUMBER}) ?$")
_HP_LABEL_AFTER = re.compile(r"(?i) ?(?:hp|hit points)\b(?!\.?[ \t|:=]{0,5}[\d?])")
_RATE_SUFFIX = re.compile(r"/[a-z]{4}| (?:per|damage|or|(?:a|each|every) (?:round|turn))\b")
# A speed ends at a semicolon, a hidden marker, or a clause with no distance or mode of movement.
_SPEED_END = re.compile(
    r"(?i);|,(?![^,]*(?:\d|fl[yi]|swim|climb|burrow|hover))| \(?hid(?:den|ing)|(?<=\.) (?=\w+\. )"
)
_WINDOW_CHARS = 120  # scanned on either side of a label

_SIGNED_KINDS = {Kind.INITIATIVE, *ABILITIES}
_POSTFIX_KINDS = {Kind.HP, Kind.ARMOUR, Kind.XP, Kind.HIT_DICE, *_SIGNED_KINDS}  # as in "22 hp"
_BRACKETED_KINDS = {Kind.HP, Kind.ARMOUR, Kind.FLY, Kind.SPEED, Kind.INITIATIVE}
_CLAUSE_KINDS = {Kind.FLY, Kind.SIDE, Kind.SIZE, Kind.COUNT, Kind.PERCEPTION, Kind.XP, *TEXT_KINDS}
_NAME_SUFFIXES = ("armor", "armour", "level", "creature", "will", "health")

# The numbers and labels that alternate after a label, and the number that ends them, if one does.
_ALTERNATION = re.compile(
    rf"(?i)(?P<pairs>(?:[ \t](?:\d{{1,4}}(?:/\d{{1,4}})?[ \t](?:"
    rf"(?:{_build_label_pattern({*_POSTFIX_KINDS, *SPEED_KINDS})})\b"
    rf"|(?:[a-z]{{2,5}}|{_build_label_pattern(set(Kind) - TEXT_KINDS)})"
    r"(?=[ :=]{1,3}[-+]?\d)))){0,16})"
    r"(?:[ \t](?P<number>\d{1,4})(?:/\d{1,4})?(?![\w×]|[-–+]\d)"
    r"(?: (?!each\b)(?P<words>[^\W\d]{1,20}\b[^,;(]{0,30}))?)?"
)
# The last label of an alternation and what follows it, if that can only be the label's value.
_CERTAIN_VALUE = re.compile(
    r"(?i)\S+ ?[:=] ?\d|(?:speed|spd|move|movement|mv|fly) \d{1,4} ?(?:ft|feet|m|squares)\b"
    r"|(?:hd|dice|dmg|att|atk) \d\d?[d+-]\d|(?!(?:hp|points|ac|class|armou?r):? \+)\S+ [-+]\d"
    rf"(?!\d? (?:{_build_label_pattern(_SIGNED_KINDS)})\b(?!:? ?[-+]?\d))"  # not "11 AC -1 Dex"
)
_UNITS = ("ft", "feet", "m", "gp", "sp", "cp", "x", "damage", "dmg", "temp", "cr")


def find_fields(text: str) -> list[Field]:
    fields: list[Field] = []
    found_kinds: set[Kind] = set()
    depth = previous_depth = scanned_to = 0  # bracket depth at this field and the previous one
    for match in _FIELD_START.finditer(text):
        previous = fields[-1] if fields else None
        field = _parse_field(text, match, previous.end if previous else 0)
        if not field or not _is_standalone(text, field, match, previous):
            continue
        depth += text.count("(", scanned_to, field.start) - text.count(")", scanned_to, field.start)
        scanned_to = field.start
        is_bracketed = previous and depth > previous_depth
        if not is_bracketed or (field.kind not in found_kinds and _is_own(text, field, fields[-1])):
            previous_depth = depth
            fields.append(field)
            found_kinds.add(field.kind)
    return _resolve_sequences(text, fields)


def _parse_field(text: str, match: re.Match[str], offset: int) -> Field | None:
    """Return the field at `match`, which may use the text from `offset` on."""
    start, label = match.start(), match[0]
    if start < offset or _ALPHANUMERIC_NAME.search(text, max(offset, start - 6), start):
        return None
    if match.lastgroup:
        return Field(Kind[match.lastgroup], match[match.lastgroup], *match.span())
    kind = LABELS.get(label.lower())
    if not kind or label == "Al" or (kind is Kind.FLY and is_negated(text, start)):
        return None  # "AL" is the alignment label, and "Al" is a name
    number = kind in _POSTFIX_KINDS and _NUMBER_BEFORE.search(text, max(offset, start - 40), start)
    if number and (field := _parse_number_first(text, match, number, kind, offset)):
        return field
    value = _VALUES[kind].match(text, match.end(), match.end() + 2 * _WINDOW_CHARS)
    if not value or (value[1] and _HP_LABEL_AFTER.match(text, value.end())):
        return None  # a label may end a creature's name: "Animated Armor 33 hp"
    is_name = label.lower() == "will" and not value[1].startswith(("+", "-"))
    return None if is_name else Field(kind, value[1], start, value.end())


def _parse_number_first(
    text: str, label: re.Match[str], number: re.Match[str], kind: Kind, offset: int
) -> Field | None:
    """Return the field in which `label` takes the `number` before it, or None if it does not.

    The end decides: "Ogre 59 hp 11 AC" ends in a label, and "Guard 2 HP 11" in a number.
    """
    after = text[label.end() : label.end() + _WINDOW_CHARS]
    before = text[max(offset, number.start() - 6) : number.start()].rstrip(" ")
    is_integer = number[1].replace(",", "").lstrip("+-" * (kind in _SIGNED_KINDS)).isdecimal()
    # "2 Con Artists" is a name, but "7 hp 15 AC scimitar" is not.
    ends_run = offset and not before and after[:2].islower()
    is_in_name = re.match(r" (?![a-zA-Z]{1,12}:? ?[-+]?\d)[^\W\d]", after) and not ends_run
    has_bonus = kind in _SIGNED_KINDS and number[1].isdecimal() and after.startswith((" +", " -"))
    is_value = kind is Kind.HP or (is_integer and not is_in_name)
    if _RATE_SUFFIX.match(after) or has_bonus or not is_value:
        return None
    end = label.end() + len(" each") * after.startswith(" each")
    field = Field(kind, number[1], number.start(), end)
    rest = _ALTERNATION.match(after)
    assert rest  # every part of the pattern is optional
    last_label = rest["pairs"].split()[-1:]
    tail = "".join(last_label or ["hp"]) + after[rest.end("pairs") :]
    if _CERTAIN_VALUE.match(tail) and (last_label or re.match(" ?[:=]", after)):
        return None
    if not rest["words"]:
        return None if rest["number"] else field
    if not before or before[-1] in ",;:|\t([" or not number[1].isdecimal():
        return field
    # Either number may belong to an adjacent word: "Guard 1 HP 11 spear", "Ogre 59 hp 2 clubs".
    words, next_number = re.findall(r"\w+", rest["words"].lower())[:2], int(rest["number"])
    is_quantity = words[0] in _UNITS or any(singularize_name(word) != word for word in words)
    evidence = (is_quantity or (next_number == 1 and not last_label), int(number[1]) > next_number)
    guess = f"Read as “{number[1]} {label[0]}”. If it is not, put a comma after {number[1]}."
    return field if all(evidence) else field._replace(guess=guess) if any(evidence) else None


def _is_standalone(text: str, field: Field, match: re.Match[str], previous: Field | None) -> bool:
    """Return whether `field` is a real field, and not part of a name or a sentence."""
    offset, label = previous.end if previous else 0, match[0].lower()
    before = text[max(offset, field.start - 6) : field.start].rstrip(" ")
    opens_clause = before.endswith((*",;|\t([:/•·", " -", "–", "—"))
    if previous:
        is_adjacent = field.start - offset < 6 and not before.strip(" .)]")
        is_capital = field.start == match.start() and match[0][0].isupper()
        if previous.kind in TEXT_KINDS and (is_adjacent or not field.value):
            return is_capital and field.kind is not Kind.FLY  # "Spells: Fly" is not a fly speed
        if match.lastgroup == "COUNT" or field.start < match.start():
            return opens_clause or is_adjacent
        return opens_clause or is_adjacent or is_capital or previous.kind is Kind.SPEED
    if label == "fly" and not field.value:  # may be a creature's or a spell's name
        return False
    if field.start == 0:  # "x3 Gnoll" and "Level 2 Guard" are creatures
        is_prefix = match.lastgroup == "COUNT" or label == "level"
        is_named = re.match(r":? [^\W\d]", text[field.end : field.end + 3])
        return not (is_prefix and is_named and not _FIELD_START.match(text, field.end + 1))
    if match.lastgroup in ("COUNT", "SIZE"):  # names.py parses a count next to the name
        return match.lastgroup == "SIZE"
    needs_clause = field.kind in _CLAUSE_KINDS or label in _NAME_SUFFIXES
    return not needs_clause or (opens_clause and field.kind is not Kind.LIST and before != "/")


def _is_own(text: str, field: Field, previous: Field) -> bool:
    """Return whether a bracketed `field` is the creature's: "HD 1 (4 hp)", not "wand (fly 60)"."""
    is_in_speed = field.kind is Kind.FLY and previous.kind in SPEED_KINDS
    follows_field = re.match(r"[ .,)]{0,3}\(", text[previous.end : previous.end + 4])
    is_own = field.kind in (_BRACKETED_KINDS if follows_field else (Kind.HP, Kind.ARMOUR))
    return is_own and not is_in_speed and previous.kind not in TEXT_KINDS


def _resolve_sequences(text: str, fields: list[Field]) -> list[Field]:
    """Make saves of the abilities after "Saving Throws", and extend a speed over all its modes."""
    is_in_saves = False
    for index, field in enumerate(fields):
        if is_in_saves and field.kind in ABILITIES and field.value[0] in "+-":
            fields[index] = field._replace(kind=ABILITIES[field.kind])
            continue
        is_in_saves = field.kind is Kind.SAVE and not field.value
        if field.kind in SPEED_KINDS:
            end = fields[index + 1].start if index + 1 < len(fields) else len(text)
            rest = _SPEED_END.split(text[field.end : min(end, field.end + _WINDOW_CHARS)])[0]
            rest = rest.rstrip(" \t,|(")
            fields[index] = field._replace(value=field.value + rest, end=field.end + len(rest))
    return fields
