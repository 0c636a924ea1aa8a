"""Joins the lines that a PDF or an editor wrapped, so that a field or a sentence is on one line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from snapcheck.roster_parser.kinds import CORE_KINDS, TEXT_KINDS, Kind
from snapcheck.roster_parser.lines import SourceLine, has_bullet, normalize_text
from snapcheck.roster_parser.roles import Paragraph, Role, classify_line
from snapcheck.roster_parser.vocabulary import SIZE_PATTERN, is_section

_MAX_SENTENCE_LINES = 16
_MAX_COLUMN_CHARS = 120
_ALIGNMENT_START = r"(?: \([^()]*\))?,(?:$| (?i:any|un|law|neu|cha|typ))"
# The start of a block that has lost its line breaks: "Ogre Large giant, chaotic evil AC 11".
_NAME_AND_TYPE = re.compile(
    rf"(?:[A-Z][\w’'-]+ ){{1,4}}(?:{SIZE_PATTERN.title()}) \w+{_ALIGNMENT_START}"
)
_SENTENCE_END = re.compile(r"[.!?:][\"”’)*_]{0,3}$")
# An ending that needs a continuation: a delimiter, a function word, or part of a field.
_OPEN_END = re.compile(
    r"(?:[,;+]|[,;] (?:\d\d?|[A-Z]{1,5}|Ch)|\b(?:an?|the|and|or|of|to|by|with|has|its|DC|Hit"
    r"|Saving|[WPB]\d\d?|[Pp]assive|Proficiency|(?<![\d,] )(?:HP|hp|AC))) ?$"
)


def join_wrapped_lines(lines: Sequence[SourceLine]) -> Iterator[Paragraph]:
    """Yield the classified paragraphs of `lines`."""
    pieces = list(map(classify_line, lines))
    start, depth, kinds = 0, 0, set[Kind]()
    for end, piece in enumerate(pieces, 1):
        depth = max(0, depth + piece.line.text.count("(") - piece.line.text.count(")"))
        kinds |= {field.kind for field in piece.fields}
        window = pieces[end - 1 : end + _MAX_SENTENCE_LINES]
        if end == len(pieces) or not _is_continued(pieces[start], kinds, depth, window):
            text = " ".join(line.text.strip(" \t>") for line in lines[start:end])
            line = lines[start]._replace(text=text, plain=normalize_text(text))
            yield classify_line(line) if end > start + 1 else piece
            start, depth, kinds = end, 0, set()


def _is_continued(first: Paragraph, kinds: set[Kind], depth: int, window: list[Paragraph]) -> bool:
    """Return whether the second line of `window` continues the paragraph that ends in its first.

    The paragraph starts with `first`, and has fields of `kinds` and `depth` open brackets.
    """
    above, below = window[:2]
    initial, is_open = below.line.plain[:1], _is_open(above)
    if depth and any(p.line.text.count(")") > p.line.text.count("(") for p in window[1:4]):
        return below.line.may_be_wrapped
    if _NAME_AND_TYPE.match(first.line.text) and len(first.line.text) <= _MAX_COLUMN_CHARS:
        length = len(above.line.text) + 1 + len(below.line.text.partition(" ")[0])
        is_title = below.role not in (Role.FIELDS, Role.PROSE) and not initial.islower()
        is_short = len(below.line.text) < length / 2
        is_next = is_title and (is_short or below.kinds & kinds & CORE_KINDS)
        return below.line.may_be_wrapped and length > len(first.line.text) and not is_next
    if not _can_follow(above, below):
        return False
    is_capital = initial.isupper()
    is_creature = below.is_creature and (below.kinds & CORE_KINDS or not initial.isalpha())
    is_fragment = not is_capital and not is_creature and below.role is not Role.FIELDS
    if first.role is Role.FIELDS:
        is_text = below.role is Role.PROSE or bool(kinds & {*TEXT_KINDS, Kind.SIZE})
        is_value = bool(re.match(r"[-+]\d|\(\D", below.line.plain))
        return is_open or is_value or (is_fragment and is_text)
    if first.role is Role.CREATURE and first.fields:
        if ";" not in first.line.text and Kind.REMARK not in kinds:
            return is_open and below.role in (Role.FIELDS, Role.PROSE)
        # A stat block in one paragraph. A repeated kind of field starts the next one.
        is_item = is_capital or not (";" in below.line.text or _reaches_sentence_end(window[1:]))
        is_name = is_item and below.role in (Role.NAME, Role.CREATURE)
        return not below.kinds & kinds and (is_open or not is_name)
    if first.role is Role.PROSE or first is not above or ". " in first.line.plain:
        is_quoted_field = below.role is Role.FIELDS and not below.kinds & CORE_KINDS
        is_in_sentence = not (is_creature and is_capital) and _reaches_sentence_end(window[1:])
        return is_open or is_fragment or is_quoted_field or is_in_sentence
    is_listed = below.is_creature and not initial.islower()
    return (is_open or not is_capital) and not is_listed and _reaches_sentence_end(window[1:])


def _can_follow(above: Paragraph, below: Paragraph) -> bool:
    """Return whether the break between two lines may be a wrap, judging by those lines alone."""
    (line, role, _), ending = below, above.line.plain[-4:]
    is_capital = line.plain[:1].isupper()
    is_heading = is_capital and (role is Role.HEADING or is_section(line.plain))
    is_item = has_bullet(line) and not ending.endswith(("DC", "+"))
    is_run = is_capital or (line.plain[:1].isalnum() and below.kinds > {Kind.HP})
    is_stat_line = role is Role.FIELDS and is_run and not _is_open(above)
    is_ended = _SENTENCE_END.search(ending) and (is_capital or not ending.endswith(("ft.", ":")))
    is_separate = role is Role.SIDE or is_heading or is_item or is_stat_line
    return line.may_be_wrapped and not is_ended and not is_separate


def _is_open(paragraph: Paragraph) -> bool:
    return bool(_OPEN_END.search(paragraph.line.text[-20:]))


def _reaches_sentence_end(pieces: Sequence[Paragraph]) -> bool:
    breaks = (above for above, below in pairwise(pieces) if not _can_follow(above, below))
    return bool(_SENTENCE_END.search(next(breaks, pieces[-1]).line.plain[-4:]))
