"""Classifies a line by its own text. `wrapping` and `blocks` refine that from its neighbours."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from snapcheck.roster_parser import names
from snapcheck.roster_parser.fields import ALIGNMENT, Field, find_fields
from snapcheck.roster_parser.hidden_marker import parse_heading, parse_marker
from snapcheck.roster_parser.kinds import CORE_KINDS, TEXT_KINDS, Kind
from snapcheck.roster_parser.lines import SourceLine, is_quoted, strip_quotes
from snapcheck.roster_parser.vocabulary import SIDE_PREFIX, get_side, is_section

RANK_SUFFIX = re.compile(r"(?i)(?:^|\s)(?:creature|npc) -?\d\d?$")  # ends the title in some games
TOTAL = re.compile(r"(?i)(?:total|adjusted)(?: e?xp| experience)?(?::| \d)|difficulty:")
_ATTACK = re.compile(
    r"(?<=\D)\d{1,3}d\d|\(d\d|\bd\d{1,2}\b|[ (][-+]\d\d?\D|\bDC \d|\d ?(?:ft|feet)\b|\d/day"
)
# A page reference, bare numbers, damage dice, or the end of a wrapped type line or speed.
_FRAGMENT = re.compile(
    r"(?:.{0,60}\b(?i:pg|page) |(?:.{0,60}[ (])?p[gp]?\.? ?)\d{1,3}\)?|CR|feet|[-+\d ()]*"
    rf"|\d*d\d.*[^s]|(?i:good|evil|alignment|(?:.{{0,60}}, )?{ALIGNMENT})"
)


class Role(Enum):
    SIDE = auto()  # Party:
    HEADING = auto()  # any other heading, possibly of a stat block
    CREATURE = auto()  # a name with a count or fields
    NAME = auto()  # a few words, which may be a creature or part of a block
    FIELDS = auto()  # fields with no name
    PROSE = auto()  # any other text


class Paragraph(NamedTuple):
    line: SourceLine
    role: Role
    fields: Sequence[Field] = ()

    @property
    def kinds(self) -> set[Kind]:
        """The kinds of its fields, except those of free text."""
        return {field.kind for field in self.fields if field.kind not in TEXT_KINDS}

    @property
    def is_creature(self) -> bool:
        """Whether it has a count, stats or quotes, which rule out a description or a fragment."""
        text = self.line.plain
        is_marked = is_quoted(text) or names.has_count(names.extract_name(text, self.fields))
        return self.role is Role.CREATURE and (is_marked or bool(self.kinds & CORE_KINDS))


def is_heading(text: str) -> bool:
    rest = parse_heading(text)[0]
    is_side = get_side(rest) and rest.casefold().strip("*").endswith(("s", "party"))
    return bool(is_side or text.rstrip("*").endswith(":") or re.match(r"#+ |//|sep=", text))


def classify_line(line: SourceLine) -> Paragraph:
    text = line.plain
    if is_quoted(text) and not names.is_sentence(strip_quotes(text)):
        return Paragraph(line, Role.CREATURE)
    has_heading = is_heading(line.text.strip(" \t,;>")) or text.endswith(":")
    rest, is_hidden = parse_heading(text) if has_heading else ("", False)
    if has_heading and (get_side(text) or get_side(rest)):
        return Paragraph(line, Role.SIDE)
    if is_hidden:
        return Paragraph(line, Role.HEADING)
    if re.search(r":|^\W*\w+\W+$", text) and (is_hidden := parse_marker(text)) is not None:
        marker = Field(Kind.HIDDEN, "yes" if is_hidden else "no", 0, len(text))  # "Hidden: yes"
        return Paragraph(line, Role.FIELDS, [marker])
    if is_section(text) or TOTAL.match(text):
        return Paragraph(line, Role.PROSE)
    fields = find_fields(text)
    role = _classify_name(text, fields)
    role = Role.HEADING if has_heading and role is Role.NAME else role
    return Paragraph(line, role, () if role is Role.PROSE else fields)


def _classify_name(text: str, fields: Sequence[Field]) -> Role:
    """Return the role of `text`, from the part before its `fields`."""
    name = names.extract_name(text, fields)
    has_stats = any(field.kind not in TEXT_KINDS for field in fields)
    if fields and not name:
        return Role.FIELDS
    if len(names.split_creatures(text)) > 1 or re.fullmatch(r"(?i)hidden:(?: [\w-]+){1,2}", text):
        return Role.CREATURE
    if _ATTACK.search(name if has_stats else text, 1) or _FRAGMENT.fullmatch(name[:200]):
        return Role.PROSE
    if names.is_sentence(name) or len(name) > names.MAX_NAME_CHARS:
        return Role.PROSE
    if has_stats or names.has_count(name):
        return Role.CREATURE
    is_entry = text.partition(": ")[2][:1].islower() and not re.match(SIDE_PREFIX, text)
    is_prose = text.endswith(".") or is_entry  # as in "At will: fly"
    return Role.PROSE if is_prose or _ATTACK.match(name) else Role.NAME
