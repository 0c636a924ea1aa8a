"""Parses text that is not a table. A creature is one line, or a title and its stat block."""

import re
from collections.abc import Sequence
from typing import Literal

from snapcheck.roster_parser import hidden_marker, names
from snapcheck.roster_parser.blocks import Block, find_blocks
from snapcheck.roster_parser.context import ParseContext
from snapcheck.roster_parser.entries import EntryBuilder
from snapcheck.roster_parser.fields import Field, find_fields
from snapcheck.roster_parser.kinds import DESCRIPTIVE_KINDS, TEXT_KINDS, Kind
from snapcheck.roster_parser.layouts import detect_layout
from snapcheck.roster_parser.lines import SourceLine, has_bullet, is_quoted, strip_markup
from snapcheck.roster_parser.roles import RANK_SUFFIX, TOTAL, Paragraph, Role
from snapcheck.roster_parser.vocabulary import SIZES, get_side, is_section, singularize_name
from snapcheck.roster_parser.wrapping import join_wrapped_lines
from snapcheck.rules.errors import ValidationError

type Position = Literal["alone", "above table", "below table"]

_SECOND_CREATURE = re.compile(
    r"(?i:\d ?hp\b|\b(?:hp|ac):? ?\d)"  # stats that no field consumed
    r"|(?:^|[,;] |\b(?:and|with|plus) )\d+x? (?!attacks)[^\W\d]{3,20}(?: [^\W\d]{3,20})?(?:$|[,;])"
    r"|^\)(?:,? and |[,;] [A-Z][a-z]{1,20}$)"
)
_TITLE_MESSAGE = "Is this a title or a creature? It is left out as a title."


def parse_list(lines: Sequence[SourceLine], context: ParseContext, position: Position) -> None:
    """Parse `lines` into `context`. `position` decides which bare names may be titles."""
    if lines and lines[0].plain.strip('":').lower() == "name":  # the header of a single column
        context.skip_line(lines[0], "a heading")
        lines, position = lines[1:], "below table"
    blocks = find_blocks(join_wrapped_lines(lines))
    _resolve_leading_numbers(blocks, context)
    has_stats = any(block.kinds or block.title.kinds - DESCRIPTIVE_KINDS for block in blocks)
    is_preamble = position == "above table" and not has_stats
    if position != "below table" and not is_preamble and _starts_with_title(blocks):
        parse_block(blocks.pop(0), context, _TITLE_MESSAGE)
    for block in blocks:
        if block.kinds or block.guesses or len(block.title.kinds - DESCRIPTIVE_KINDS) > 1:
            parse_block(block, context)
            if block.body and not block.kinds:  # it may be about the next creature
                context.add_warning(block.body[0].line, "taken as the note of the creature above.")
        else:
            for paragraph in (block.title, *block.body):
                _parse_single_line(paragraph, context, is_preamble=is_preamble)


def parse_block(block: Block, context: ParseContext, error: str = "") -> None:
    """Add the creatures of `block` to `context`, or report them with the message `error`."""
    title, body = block.title, block.body
    run_text = "\n".join(p.line.plain for p in (title, *body) if p is title or p.fields)
    text = title.line.plain if title.fields or body else strip_markup(title.line.text)
    if body:
        text = RANK_SUFFIX.sub("", re.sub(r"(?i)^name ?: ?", "", text).removesuffix(":"))
    if title.role in (Role.FIELDS, Role.PROSE) and title.kinds:
        text, body = "Creature", [title, *body]
        error = "Whose numbers are these? Put a name on the line above them."
    elif Kind.FOREIGN in block.kinds and Kind.HP not in block.kinds:
        error = "This looks like one stat block, whose labels were not recognised. Use English."
    segments = [text] if is_quoted(text) else names.split_creatures(text)
    if len(segments) > 1 and block.kinds:
        segments, error = [text], "Which of these is the stat block below for?"
    for segment in segments:
        fields = [] if is_quoted(segment) else find_fields(segment)
        name = names.extract_name(segment, fields)
        builder = EntryBuilder(title.line, name or segment, context)
        builder.errors += [(title.line, error)] if error else []
        builder.guesses += block.guesses
        with builder.collect_errors():
            if name and fields:
                builder.add_line(segment, fields, start=fields[0].start)
                _parse_clauses(builder, segment, fields, is_title=True)
        for line, _, line_fields in body:
            if TOTAL.match(line.plain):
                context.skip_line(line, "which names no creature")
                continue
            with builder.collect_errors(line):
                builder.add_line(line.plain, line_fields)
                _parse_clauses(builder, line.plain, line_fields, is_title=False)
        with builder.collect_errors():
            _parse_name(builder, context, has_fields=bool(fields))
        builder.emit_entries(detect_layout(builder.values, run_text))


def _parse_single_line(paragraph: Paragraph, context: ParseContext, *, is_preamble: bool) -> None:
    line, role, fields = paragraph
    is_rating = role is Role.FIELDS and fields[0].kind is not Kind.LIST
    is_listed = has_bullet(line) or names.has_count(line.plain)
    is_heading = is_preamble and (get_side(line.plain) or hidden_marker.parse_marker(line.plain))
    if line.plain.strip('"').startswith("sep="):  # a spreadsheet's declaration of its delimiter
        return
    if role in (Role.SIDE, Role.HEADING) or is_heading:
        context.apply_heading(line)
    elif TOTAL.match(line.plain) or (is_rating and paragraph.kinds <= DESCRIPTIVE_KINDS):
        context.skip_line(line, "which names no creature")
    elif is_section(line.plain):
        context.skip_line(line, "a heading")
    elif is_preamble and not (is_listed or context.side or context.is_hidden_section):
        context.skip_line(line, "a title")
    else:
        parse_block(Block(paragraph), context, _TITLE_MESSAGE if is_preamble else "")


def _starts_with_title(blocks: Sequence[Block]) -> bool:
    """Return whether the first of `blocks` is only a name, formatted differently from the rest."""
    if len(blocks) < 2 or not blocks[0].is_name_only or has_bullet(blocks[0].title.line):
        return False
    rest, below = blocks[1:], blocks[1].title
    bare = [block.title.line for block in rest if block.is_name_only]
    if below.role is Role.SIDE or has_bullet(below.line) or rest[0].guesses:
        return not rest[0].guesses
    if below.line.is_after_blank:  # unless every name is followed by a blank line
        return len(bare) < len(rest) or not all(name.is_after_blank for name in bare)
    # A single word is more often a creature, as "Ogre" is over "3 gnolls".
    all_have_fields = len(rest) > 1 and all(block.kinds or block.title.fields for block in rest)
    return not bare and (" " in blocks[0].title.line.plain or all_have_fields)


def _resolve_leading_numbers(blocks: Sequence[Block], context: ParseContext) -> None:
    """Decide once whether the numbers in a list such as "6 Thorin", "4 Goblin" are counts."""
    titles = (names.extract_name(block.title.line.plain, block.title.fields) for block in blocks)
    pairs = filter(None, map(names.split_leading_number, titles))
    numbers = [number for number, name in pairs if singularize_name(name) == name]
    if len(numbers) > 1 and set(numbers) != {1}:
        is_order = sum(number > names.MAX_UNMARKED_COUNT for number in numbers) > 1
        inferred = context.leading_numbers or ("initiative" if is_order else "count")
        context.leading_numbers = context.options.leading_numbers or inferred


def _parse_name(builder: EntryBuilder, context: ParseContext, *, has_fields: bool) -> None:
    """Split the count, the size and the hidden marker from the name in `builder`."""
    name, is_hidden = hidden_marker.extract_marker(builder.entry.name)
    builder.set_hidden(is_hidden)
    last_clause = re.search(r", \w+(?=\)?$)| \(\w+\)$", name) if has_fields else None
    if last_clause and _apply_clause(builder, last_clause[0].strip(", ()")):
        name = name[: last_clause.start()] + name[last_clause.end() :]
    if context.leading_numbers == "initiative" and (pair := names.split_leading_number(name)):
        builder.add_value(Kind.INITIATIVE_ROLL, str(pair[0]))
        name = pair[1]
    builder.set_name(*names.parse_name(name, has_hp=Kind.HP in builder.values))
    if Kind.COUNT in builder.values and builder.entry.name == name:
        builder.set_name(names.normalize_name(name, builder.entry.count), None)


def _parse_clauses(
    builder: EntryBuilder, text: str, fields: Sequence[Field], *, is_title: bool
) -> None:
    """Parse the unlabelled text after each field. A title may not name a second creature there."""
    for field, end in zip(fields, [*(f.start for f in fields[1:]), len(text)], strict=False):
        rest = text[field.start if field.kind is Kind.SIZE else field.end : end]
        if field.kind is not Kind.LIST:
            builder.set_hidden(hidden_marker.find_marker(rest))
        if field.kind in TEXT_KINDS:
            continue
        if field.kind in (Kind.HP, Kind.ARMOUR) and re.match(r" (?:\+|plus|times) ", rest):
            builder.guesses.append(f"Only {field.value} is read from “{field.value}{rest[:40]}”.")
        has_second = is_title and _SECOND_CREATURE.search(rest)
        ValidationError.require(not has_second, names.ONE_PER_LINE_MESSAGE)
        for clause in (piece.strip(" ().") for piece in re.split("[,;]", rest)):
            is_number = is_title and clause.removeprefix("max ").isdecimal()
            if is_number and field.kind in (Kind.HP, Kind.COUNT, Kind.LEVEL):
                raise ValidationError(f"What is “{clause[:40]}”? Write x3, AC 15 or 20/31 hp.")
            if is_title or len(rest.split()) < 4:
                _apply_clause(builder, clause)


def _apply_clause(builder: EntryBuilder, clause: str) -> bool:
    """Set the size or side that `clause` is, and return whether it is one."""
    kind = Kind.SIZE if clause.lower() in SIZES else Kind.SIDE if get_side(clause) else None
    if kind:
        builder.add_value(kind, clause)
    return bool(kind)
