"""Groups paragraphs by creature: a heading, its run of labelled fields, and the text below them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from snapcheck.roster_parser.fields import Field
from snapcheck.roster_parser.kinds import CORE_KINDS, DESCRIPTIVE_KINDS, Kind
from snapcheck.roster_parser.lines import has_bullet, truncate_text
from snapcheck.roster_parser.roles import RANK_SUFFIX, Paragraph, Role
from snapcheck.roster_parser.vocabulary import SIDE_PREFIX, SIZE_PATTERN, is_section

_SIZE_WORD = re.compile(rf"(?i)(?:(?:[LNC][GNE]|N|uncommon|rare|unique) ){{0,2}}({SIZE_PATTERN})\b")
_TYPE = re.compile(
    r"(?i)(?:-size| or \w+)? (?:magical |monstrous )?(?:aberration|animal|beast|celestial|construct"
    r"|creature|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|outsider|plant|swarm"
    r"|undead|vermin)(?:$| ?[,(])"
)
_NAME = re.compile(r"[A-Z]\D{1,40} [A-Z][a-z]+")
_COUNTED_SUBJECT = re.compile(r"\d+ (?!rounds|hours|minutes|days)[a-z]+s ")  # 3 orcs wait here
_PUBLISHED_KINDS = {Kind.SIZE, Kind.XP, Kind.PERCEPTION, Kind.FOREIGN}  # a GM's notes omit these
_MAX_HEADER_LINES = 15  # from a block's name to its first stat


@dataclass
class Block:
    """A title, which may name a creature, and the paragraphs that belong to it."""

    title: Paragraph
    body: list[Paragraph] = field(default_factory=list)
    kinds: set[Kind] = field(default_factory=set)  # of the fields in the body
    guesses: list[str] = field(default_factory=list)

    @property
    def is_name_only(self) -> bool:
        return self.title.role is Role.NAME and not self.title.fields and not self.kinds

    def add_paragraph(self, paragraph: Paragraph, *, may_be_creature: bool = False) -> None:
        if may_be_creature or (self.kinds and _COUNTED_SUBJECT.match(paragraph.line.plain)):
            excerpt = f"Line {paragraph.line.number}, “{truncate_text(paragraph.line.plain)}”"
            self.guesses.append(f"{excerpt}, is read as part of its note, not as a creature.")
        self.body.append(paragraph)
        self.kinds |= paragraph.kinds


def find_blocks(source: Iterable[Paragraph]) -> list[Block]:
    """Return a block for each creature and each heading in `source`."""
    paragraphs = _mark_foreign_fields(list(source))
    sections: list[Block] = []  # each possible title, with the fields and prose below it
    for index in range(len(paragraphs)):
        if index:
            _mark_header(paragraphs, index)
        is_below_title = sections and sections[-1].title.role is not Role.SIDE
        if is_below_title and paragraphs[index].role in (Role.FIELDS, Role.PROSE):
            sections[-1].add_paragraph(paragraphs[index])
        else:
            sections.append(Block(paragraphs[index]))
    blocks: list[Block] = []
    for index, section in enumerate(sections):
        following = sections[index : index + _MAX_HEADER_LINES]
        if not (blocks and blocks[-1].kinds and _extend_note(blocks[-1], following)):
            blocks.append(section)
    for above, block in pairwise(blocks):
        if _may_be_one_creature(above, block):
            name = truncate_text(above.title.line.plain)
            block.guesses.append(f"Read as a creature, but it may describe “{name}”.")
    return blocks


def _mark_foreign_fields(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Mark as fields three or more unknown labels with numbers, if some have dice or metres."""
    marked: list[Paragraph] = []
    for is_match, group in groupby(paragraphs, _is_foreign_field):
        run = list(group)
        has_unit = any(re.search(r"(?i)\d[dw]\d|\d m", p.line.plain) for p in run)
        if is_match and has_unit and len(run) > 2:
            run[:0] = [marked.pop()] if len(marked) > 1 and "," in marked[-1].line.plain else []
            run = [Paragraph(p.line, Role.FIELDS, [Field(Kind.FOREIGN, p.line.plain)]) for p in run]
        marked += run
    return marked


def _is_foreign_field(paragraph: Paragraph) -> bool:
    return not paragraph.fields and bool(re.fullmatch(Kind.FOREIGN.pattern, paragraph.line.plain))


def _mark_header(paragraphs: list[Paragraph], index: int) -> None:
    """Reclassify the lines from `index` if they are a block's name, its type line or its traits."""
    above, following = paragraphs[index - 1], paragraphs[index : index + _MAX_HEADER_LINES]
    end = next((n for n, p in enumerate(following) if p.kinds or p.role is Role.SIDE), 0)
    is_below_text = {above.role, following[0].role} <= {Role.PROSE, Role.FIELDS}
    is_above_type = end == 1 and following[1].fields and following[1].fields[0].kind is Kind.SIZE
    if is_below_text and is_above_type and _NAME.fullmatch(following[0].line.plain):
        paragraphs[index] = Paragraph(following[0].line, Role.NAME)  # Gear Golem, It that Waits
    # The traits below a ranked title may take a line each, down to Perception.
    has_traits = RANK_SUFFIX.search(above.line.plain) and Kind.PERCEPTION in following[end].kinds
    end = end if has_traits else int(_is_type_line(above, following))
    for offset, (line, _, _) in enumerate(following[:end], index):
        sizes = [Field(Kind.SIZE, size[1])] if (size := _SIZE_WORD.match(line.plain)) else []
        paragraphs[offset] = Paragraph(line, Role.PROSE, sizes)


def _is_type_line(above: Paragraph, following: Sequence[Paragraph]) -> bool:
    """Return whether the first of `following` lies between a name and its run of fields."""
    line, role, fields = following[0]
    stats = {kind for p in following[1:5] if p.role is Role.FIELDS for kind in p.kinds}
    if fields or role not in (Role.NAME, Role.PROSE) or not stats or Kind.SIZE in stats:
        return False
    size = _SIZE_WORD.match(line.plain)
    has_type = size and (_TYPE.match(line.plain, size.end()) or stats >= {Kind.HP, Kind.SPEED})
    is_styled = "," in line.plain or line.text.rstrip().endswith(("*", "_"))
    is_subtitle = is_styled and above.line.text.lstrip("> ").startswith("#")
    is_below_name = above.role not in (Role.SIDE, Role.PROSE) and above.kinds <= DESCRIPTIVE_KINDS
    can_be_name = role is Role.NAME and not is_below_name and not (size and size.start(1))
    is_level = re.match(r"(?i)level \d", line.plain)
    return bool(has_type or is_subtitle or is_level) and not can_be_name


def _starts_creature(section: Block, block: Block) -> bool:
    """Return whether `section` certainly ends the stat block `block` above it."""
    line, role, _ = title = section.title
    is_published = block.kinds & _PUBLISHED_KINDS
    has_side = re.match(SIDE_PREFIX, line.plain)
    if role is Role.SIDE or has_side or RANK_SUFFIX.search(line.plain) or title.kinds & CORE_KINDS:
        return True
    if section.kinds:
        is_repeated = section.kinds & block.kinds & {*CORE_KINDS, Kind.SIZE, Kind.LEVEL, Kind.DEX}
        is_apart = line.is_after_blank and block.kinds >= {Kind.HP, Kind.SPEED}
        return bool(is_repeated or is_apart or role is Role.CREATURE or not is_published)
    is_trait = is_published and section.body and not title.is_creature
    is_attack = is_section(block.body[-1].line.plain)  # "2 claws", under Attacks
    return role is Role.CREATURE and not is_trait and not is_attack


def _extend_note(block: Block, sections: Sequence[Block]) -> bool:
    """Append the first of `sections` to `block` and return True, if it is part of its note."""
    section, (line, role, _) = sections[0], sections[0].title
    candidates = takewhile(lambda other: not _starts_creature(other, block), sections)
    has_text_below = any(other.body for other in candidates)
    is_published = bool(block.kinds & _PUBLISHED_KINDS)
    above = block.body[-1]
    is_label = ": " in line.plain or is_section(above.line.plain)
    is_adjacent = is_published and role is Role.NAME and not line.is_after_blank
    if _starts_creature(section, block) or not (has_text_below or is_label or is_adjacent):
        return False
    is_inside = is_published and (section.body or (is_adjacent and has_text_below))
    stats = (section.kinds | section.title.kinds) - {Kind.PERCEPTION}
    has_stats = stats and block.kinds >= {Kind.HP, Kind.SPEED} and above.role is Role.PROSE
    is_certain = (is_label or role is Role.HEADING or is_inside) and not has_stats
    block.add_paragraph(section.title._replace(fields=()), may_be_creature=not is_certain)
    for paragraph in section.body:
        block.add_paragraph(paragraph)
    return True


def _may_be_one_creature(above: Block, block: Block) -> bool:
    """Return whether `block` may describe the one `above`, as "Dwarf Fighter" does "Thorin"."""
    title, first = block.title, block.body[0] if block.body else None
    is_apart = title.line.is_after_blank and not (first and first.line.is_after_blank)
    is_listed = has_bullet(title.line) and has_bullet(above.title.line)
    is_subtitle = above.is_name_only and block.kinds and first and Kind.SIZE not in first.kinds
    is_name = title.role in (Role.NAME, Role.CREATURE) and not title.is_creature
    is_trailing = above.kinds and block.is_name_only
    return bool(is_subtitle or is_trailing) and is_name and not is_apart and not is_listed
