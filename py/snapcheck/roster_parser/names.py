"""Parses a creature's name and count, and rejects ambiguous ones."""

import re
from collections.abc import Sequence

from snapcheck.roster_parser.fields import Field, find_fields
from snapcheck.roster_parser.kinds import DESCRIPTIVE_KINDS
from snapcheck.roster_parser.lines import is_quoted, strip_quotes
from snapcheck.roster_parser.vocabulary import SIDE_PREFIX, singularize_name
from snapcheck.rules import limits
from snapcheck.rules.errors import ValidationError

MAX_NAME_CHARS = 2 * limits.MAX_NAME_LENGTH  # allows for a count, and bounds the matching time
_MAX_LIST_CHARS = 600  # of a line that names several creatures
MAX_UNMARKED_COUNT = 10  # above this, "Warden (45)" may be hit points and "18 Thorin" initiative

_COUNT_FIRST = r"(?:(\d+)(?: ?[×*:] ?| ?[xX] |x(?=[A-Z])| [-–—] | )|[x×](\d+) |\((\d+)\) )(.+)"
_COUNT_LAST = r"(.+?),?(?: ?[×*] ?(\d+)| [xX] ?(\d+)| (\d+) ?[x×]| ?[(\[][x×]? ?(\d+)[x×]?[)\]])"
_UNMARKED_COUNT = re.compile(r"\(?(\d\d?)(?:\) | ?: ?| [-–—] | )(?![xX×] )([^\W\d].{0,200})")
_ARTICLE = r"(?:an? |An? (?=[a-z]))"
_NUMBER_WORDS = "two|three|four|five|six|seven|eight|nine|ten|twelve"
_SENTENCE_WORDS = (
    "is|are|was|were|has|have|can|must|it|its|they|their|you|he|she|when|if|then|that|per|each"
    "|into|takes|makes|gains"
)

ONE_PER_LINE_MESSAGE = "Put one creature on each line. If this is one name, put it in quotes."
_VAGUE_COUNT_MESSAGE = "Settle how many there are, and write that number."
_DIGITS_MESSAGE = "Write the count in digits. If this is one name, put it in quotes."
_NO_HEADER_MESSAGE = "This looks like a table row. Put a header above it, such as: name, count, hp."
_SENTENCE_MESSAGE = "This reads as a sentence, not a name. If it is a name, put it in quotes."
_AMBIGUOUS_PATTERNS = (
    (SIDE_PREFIX, "Put the side on a line of its own, above its list."),
    (r"^[\d\W]*\d$", "This number has no name with it."),
    (r"^\d*d\d+\b|^\d+ ?[-–] ?\d|\(\d*d\d+\)$", _VAGUE_COUNT_MESSAGE),
    (r"(?i)^(?:an? (?:dozen|few|couple|pair)|some|several|many) .*s$", _VAGUE_COUNT_MESSAGE),
    (r"^[-−]\d+ |^\d+[.,/]\d+ ", "The count must be a whole number, from 1."),
    (r"(?:[,;] ?| (?:and|or|with|[&+]) )\d+[x×]? [^\W\d]| [x×]\d+[,;] ", ONE_PER_LINE_MESSAGE),
    (rf"^(?:\d+[x×]? |{_ARTICLE}).* (?:and|or) | and an? ", ONE_PER_LINE_MESSAGE),
    (r"\t|[,;|] ?[-+−]?\d+ ?(?:$|[,;|])|^\d+ ?[,;|]|\|.*\|", _NO_HEADER_MESSAGE),
    (r";|,.*,", ONE_PER_LINE_MESSAGE),
    (r"(?:[:=]| [-–—]) ?\d+$", "Is that number a count? If so, write it as x3."),
    (r"\d/\d+\)?$|\d \d+$", "What are these numbers? Give each a label, as in: AC 15, 22 hp."),
    (rf"(?i)^(?:{_NUMBER_WORDS}) .*s$", _DIGITS_MESSAGE),
)


def parse_name(text: str, *, has_hp: bool = False) -> tuple[str, int | None]:
    """Return the name and the count, if any, in `text`. Raise ValidationError if ambiguous."""
    if (name := strip_quotes(text)) != text:
        return name, None
    ValidationError.require(not is_sentence(text), _SENTENCE_MESSAGE)
    if len(text) > MAX_NAME_CHARS:
        raise ValidationError(f"A name can have at most {limits.MAX_NAME_LENGTH} characters.")
    for pattern, message in _AMBIGUOUS_PATTERNS:
        ValidationError.require(not re.search(pattern, re.sub(r'"[^"]*"', "name", text)), message)
    if article := re.match(_ARTICLE, text):
        text = "1 " + text[article.end() :]
    return split_count(text, has_hp=has_hp)


def split_count(text: str, *, has_hp: bool) -> tuple[str, int | None]:
    """Split `text` into a name and its leading or trailing count (None if there is none)."""
    first = re.fullmatch(_COUNT_FIRST, text) if len(text) <= MAX_NAME_CHARS else None
    *counts, name = filter(None, first.groups()) if first else [text]
    if len(name) <= MAX_NAME_CHARS and (last := re.fullmatch(_COUNT_LAST, name)):
        name, *more_counts = filter(None, last.groups())
        counts += more_counts
    if not counts:
        return text, None
    message = f"There are two counts here, {' and '.join(counts)}. Keep one."
    ValidationError.require(len(counts) == 1, message)
    name, count = name.strip(), int(counts[0])
    is_unmarked = re.search(r"[(\[]\d+[)\]]$", text) and singularize_name(name) == name
    if is_unmarked and not has_hp and count > MAX_UNMARKED_COUNT:
        raise ValidationError(f"Is {count} a count or hit points? Write x{count} or {count} hp.")
    return normalize_name(_strip_period(name), count), count


def split_leading_number(text: str) -> tuple[int, str] | None:
    """Split `text` such as "6 Thorin", unless its number is certainly a count, as in "3 gnolls"."""
    match = _UNMARKED_COUNT.match(_strip_period(text))
    if not match or (match[2].islower() and singularize_name(match[2]) != match[2]):
        return None
    return int(match[1]), match[2]


def normalize_name(name: str, count: int) -> str:
    """Return `name` unquoted, or else capitalized and, unless `count` is 1, in the singular."""
    if is_quoted(name):
        return strip_quotes(name)
    name = name if count == 1 else singularize_name(name)
    return name[:1].upper() + name[1:] if name.islower() else name


def extract_name(text: str, fields: Sequence[Field]) -> str:
    """Return the part of `text` before the first of `fields`."""
    if not fields:
        return text
    name = _strip_period(text[: fields[0].start].rstrip(" \t,;:|([-–—=•·")).removesuffix(" with")
    return name + ")" * (name.count("(") > name.count(")"))  # Gnoll (x3, 22 hp)


def has_count(text: str) -> bool:
    """Return whether `text` has a count, even an ambiguous one."""
    number = rf"\d[\dd+–-]*[x×:]?|[x×]\d+|\(\d+\)|(?i:{_NUMBER_WORDS})"
    pattern = rf"^(?:(?:{number}) (?:[x×] )?[^\W\d]|\d+[x×]\w)|[ (][x×] ?\d+\)?$|×\d+$| \(\d+\)$"
    return len(text) <= MAX_NAME_CHARS and bool(re.search(pattern, text))


def is_sentence(text: str) -> bool:
    text = re.sub(r'\([^()]*\)|"[^"]*"', "", text[: 2 * MAX_NAME_CHARS]).strip()
    words = text.split()
    lowercase = [word for word in words if word.islower() and word not in ("of", "the")]
    return bool(
        len(lowercase) > 5
        or (len(words) > 2 and re.search(rf" (?:{_SENTENCE_WORDS}) ", text))
        or re.search(r" (?:has|have|is|to|at|of|for|below|(?:re)?gains|takes|loses)$", text)
        or (len(words) > 3 and len(lowercase) > 1 and text.endswith((".", "!", "?")))
        or (len(words) > 4 and re.match(r"(?:The|An?|\d+) [a-z]+ [a-z]+ [a-z]+ the ", text))
        or re.search(r"[^\W\d]{5}\. \w|\. .*:", text)  # a trait's name, followed by its description
    )


def split_creatures(text: str) -> list[str]:
    """Split a list such as "3 gnolls and an ogre", but only if every item has a count."""
    if len(text) > _MAX_LIST_CHARS:
        return [text]
    # Remove an encounter generator's difficulty rating, whose "medium" is not a size.
    text = re.sub(r"(?i); (?:[a-z]+, )?[\d,]+ xp$", "", text)
    parts, start, depth = [], 0, 0
    for separator in re.finditer(r"[()]|,? (?:and|plus|[&+]) |[,;] ", text):
        depth += (separator[0] == "(") - (separator[0] == ")")
        if depth == 0 and separator[0] != ")":
            parts.append(text[start : separator.start()])
            start = separator.end()
    parts.append(text[start:].removesuffix("."))
    return parts if len(parts) > 1 and all(map(_is_list_item, parts)) else [text]


def _is_list_item(part: str) -> bool:
    fields = find_fields(part)
    name = extract_name(part, fields)
    # A field outside brackets may apply to every item.
    is_shared = any(f.kind not in DESCRIPTIVE_KINDS and "(" not in part[: f.start] for f in fields)
    is_counted = has_count(name) or re.match(_ARTICLE, name)
    return bool(is_counted) and not is_shared and not is_sentence(name)


def _strip_period(name: str) -> str:
    """Remove a trailing period from `name`, except after an abbreviation such as "Jr."."""
    return name[:-1] if re.fullmatch(r"[^\W\d]{3}\.", name[-4:]) else name
