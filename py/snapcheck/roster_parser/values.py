"""Parses the value of one field, which comes from after a label or from a table cell."""

import re

from snapcheck.roster_parser.lines import truncate_text
from snapcheck.roster_parser.vocabulary import SIZES, get_side
from snapcheck.rules.creature import Side, Size
from snapcheck.rules.errors import ValidationError
from snapcheck.rules.invariants import check_range
from snapcheck.rules.limits import MAX_CREATURES, MAX_STAT

BLANKS = ("", "-", "--", "–", "—", "?", "n/a", "na", "#n/a", "none", "null")
# A spreadsheet may put ' before a sign and .00 after the digits. 1.000 is rejected as ambiguous.
_INTEGER = r"'?([-+−–]?) ?(\d{1,3}[, ']\d{3}|\d{1,9})(?:[.,]00?)?"
_DISTANCE = re.compile(
    r"(?:walk(?:ing)? )?(\d{1,9}(?:[.,]\d)?) ?(ft\b\.?|feet|foot|['’′]|m\b|met(?:er|re)s?|sq\w*)?"
    r"(?: ?\((\d{1,9}) ?(?:ft\.?|['’′])?\))?",
    re.IGNORECASE,
)
_OTHER_MOVEMENT = r"(?i) ?\(?(?:fly|swim|climb|burrow)(?:m?ing)?\b(?!:? ?\d)"
_FLY = "(?:fly|flies|flying|flight)"
YES = r"yes|y|true|t|x|1|[✓✔☑✅]\ufe0f?|\[x\]"
NO = r"no|n|none|n/a|false|f|0|[-–—☐]|\[ ?\]"
_NEGATION = re.compile(
    r"(?i)(?:\b(?:no|non|not|cannot|cant|never|without|unable)|n['’]t)"
    r"(?: (?:longer|able|to|be|a)){0,3}[ -]$"
)
_FEET_PER_UNIT = {"m": 5 / 1.5, "s": 5}  # for metres and squares
_MAX_ROUND_SPEED_FT = 80  # a larger old-school move may be per exploration turn


def is_signed(value: str) -> bool:
    return bool(re.match(r"(?i)'?(?:dex\w* ?|1?d20 ?)?[-+−–]", value))


def parse_integer(value: str, label: str, affixes: str = "{}", minimum: int = -MAX_STAT) -> int:
    """Parse `value` as an integer, which stands in place of the braces in the pattern `affixes`."""
    match = re.fullmatch(affixes.replace("{}", _INTEGER), value, re.IGNORECASE)
    if not match:
        raise ValidationError(f"{label} must be one whole number, not “{truncate_text(value)}”.")
    number = int(re.sub(r"\D", "", match[2])) * (1 if match[1] in ("", "+") else -1)
    check_range(number, minimum, MAX_STAT, label)
    return number


def parse_count(value: str) -> int:
    count = parse_integer(value, "The count", "(?:[x×] ?)?{}(?: ?[x×])?")
    check_range(count, 1, MAX_CREATURES, "The count")
    return count


def parse_initiative_bonus(value: str) -> int:
    return parse_integer(value, "Initiative", r"(?:1?d20 ?)?{}(?: ?\(\d\d?\))?")


def parse_initiative(value: str) -> float:
    """Parse a roll, which may have two decimals that break a tie."""
    is_decimal = re.fullmatch(r"-?\d{1,3}[.,](?!00?$)\d\d?", value)
    return float(value.replace(",", ".")) if is_decimal else parse_initiative_bonus(value)


def parse_hit_points(value: str) -> list[tuple[int, int | None]]:
    """Return the maximum hit points in `value`, and any current ones, for each copy it lists."""
    if pair := re.fullmatch(r"(?i)(\d{1,9}) ?(?:/|of) ?(\d{1,9})(?: ?hp)?", value):
        message = f"“{value}” has more hit points left than in all. Write left/most."
        ValidationError.require(int(pair[1]) <= int(pair[2]), message)
        return [(parse_integer(pair[2], "Hit points", minimum=0), int(pair[1]))]
    affixes = r"{}(?: ?hp)?(?: each)?(?: ?\((?=[^()]{0,40}d\d)[^()]*\))?"
    copies = re.split(r",(?: and)? (?=\d)", value)
    return [(parse_integer(copy, "Hit points", affixes, 0), None) for copy in copies]


def parse_armour(value: str) -> int | None:
    """Return the first armour class in `value`, or None if it is not an integer."""
    match = re.match(r"(?i)(?:ac ?)?'?([-−]?\d{1,9})(?:[.,]00?)?(?![.,d]?\d)", value)
    return parse_integer(match[1], "Armour") if match else None


def parse_ability(value: str) -> list[int | None]:
    """Return the score, the modifier and the save in a `value` such as "16", "+3" or "16 +3 +5"."""
    text = re.sub(r"[.,]00?$", "", re.sub("[−–]", "-", value))
    is_invalid = re.search(r"[^\W\d]|[.,]\d*[1-9]|\d{5}", text)  # a cell may contain any text
    numbers = [] if is_invalid else re.findall(r"[-+]?\d+", text)
    signed = [int(number) for number in numbers if number[0] in "+-" or number == "0"]
    score = next((int(number) for number in numbers if number[0] not in "+-0"), None)
    return [score, *signed, None, None][:3]


def parse_speed(value: str, is_move: bool, is_metric: bool) -> int | None:
    """Return the walking speed in feet a round, or None. `is_move` rules out feet by default."""
    match = _DISTANCE.match(value)
    if not match or re.match(_OTHER_MOVEMENT, value[match.end() :]):
        return None
    distance = float(match[1].replace(",", "."))
    unit = (match[2] or "m" * (is_metric and not match[3])).lower()
    if match[3] and int(match[3]) * 3 == distance:  # the distance per turn, then per round
        distance /= 3
    elif not unit and (is_move or distance % 5):
        return int(distance) if distance in (25, 30, 35, 40) else None
    elif is_move and distance > _MAX_ROUND_SPEED_FT:
        return None
    feet = round(distance * _FEET_PER_UNIT.get(unit[:1], 1))
    check_range(feet, 0, MAX_STAT, "Speed")
    return feet


def is_negated(text: str, offset: int) -> bool:
    """Return whether the word at `offset` follows a negation, or is as in "potion of flying"."""
    is_item_name = text[max(0, offset - 4) : offset + 6].lower() == " of flying"
    return is_item_name or bool(_NEGATION.search(text, max(0, offset - 24), offset))


def has_fly_speed(speed: str) -> bool:
    matches = re.finditer(rf"(?i)\b{_FLY}\b(?!(?: speed)?[ :=(]{{1,3}}(?:{NO})(?!\w))", speed)
    return any(not is_negated(speed, word.start()) for word in matches)


def parse_boolean(value: str, label: str = "hidden") -> bool:
    message = f"Write yes or no for {label}, not “{truncate_text(value)}”."
    ValidationError.require(re.fullmatch(f"(?i){YES}|{NO}", value), message)
    return bool(re.fullmatch(YES, value, re.IGNORECASE))


def parse_flight(value: str) -> bool:
    """Return whether a fly field's `value` (empty, a speed, yes or no) means that it can fly."""
    if re.match(rf"(?i)(?:{NO})(?!\w)", value) or is_negated(value, value.lower().find("fl")):
        return False
    is_affirmative = re.match(rf"(?i)$|yes\b|hover|{_FLY}\b|.{{0,20}}[1-9]", value)
    return bool(is_affirmative) or parse_boolean(value, "flying")


def parse_size(value: str) -> Size | None:
    word = value.casefold().partition(" ")[0]
    initials = (size for size in SIZES.values() if size[0] == word)
    return "medium" if word == "normal" else SIZES.get(word) or next(initials, None)


def parse_side(value: str) -> Side:
    if side := get_side(value):
        return side
    raise ValidationError(f"Write the side as party or foes, not “{truncate_text(value)}”.")
