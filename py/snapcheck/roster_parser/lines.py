"""Splits pasted text into lines, and strips their markup."""

import re
from typing import NamedTuple

_MIN_COLUMN_CHARS = 28  # no text is wrapped in a narrower column
_MAX_EXCERPT_CHARS = 120  # of a line quoted in a message

# Invisible characters common in copied text. Joiners are kept: emoji and Persian need them.
_INVISIBLE = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")),
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " "),
}
_BULLET = re.compile(
    r"[-*+–—>]\s+(?:\[[ xX]?\]\s+)?"  # with an optional checkbox
    r"|[-–—>](?=[^\W\d])|\*(?=[^\W\d][^*]*$)"  # with no following space
    r"|[•◦▪▫‣⁃·●○■☐▶►\uf0b7]\s*"
    r"|\d{1,3}[.)](?!\d)\s*"  # a numbered list
)
_MARKUP = re.compile(
    r"^#+ |\*\*+|__+|</?(?:br|hr)/?>"
    r"|\[([^\[\]]{1,80})\]\([^()\s]{1,300}\)"  # a link
    r"|\[\[([^\[\]]{1,80})\]\]"
)
_SEPARATOR = re.compile(r"[-=_*~+|:>\s]{3,}|```[\w-]*|\{\{[\w,]*|\}\}|:+")
_ITALICS = re.compile(r"(?<![\w*])[*_]([^\W\d][^*_]{0,200})[*_](?!\w)")


class SourceLine(NamedTuple):
    number: int  # 1-based
    text: str  # as pasted
    plain: str  # without markup
    is_after_blank: bool = False
    may_be_wrapped: bool = False  # its first word may not have fitted on the line above


def split_lines(text: str) -> list[SourceLine]:
    """Return the lines of `text`, except blank ones and separators such as rules and fences."""
    texts = re.split("\r\n|[\r\n\v\f\x85\u2028\u2029]", text.translate(_INVISIBLE))
    lines: list[SourceLine] = []
    for number, line in enumerate(texts, 1):
        if line.strip(" \t,;|>") and not _SEPARATOR.fullmatch(line.strip()):
            is_adjacent = bool(lines) and lines[-1].number == number - 1
            length = len(texts[number - 2]) + 1 + len(line.lstrip().partition(" ")[0])
            is_after_blank = number > 1 and not is_adjacent
            is_full = is_adjacent and length > _MIN_COLUMN_CHARS
            lines.append(SourceLine(number, line, normalize_text(line), is_after_blank, is_full))
    return lines


def strip_markup(text: str) -> str:
    """Remove bullets, bold and links from `text`. Keep single asterisks, which names may have."""
    text = text.strip(" \t,;").lstrip("> ").strip()
    text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    text = _MARKUP.sub(lambda match: match[1] or match[2] or "", text)
    return re.sub(r"\s+", lambda space: "\t" if "\t" in space[0] else " ", text).strip()


def has_bullet(line: SourceLine) -> bool:
    return bool(_BULLET.match(line.text.strip()))


def strip_quotes(text: str) -> str:
    match = re.fullmatch(r'"((?:[^"]|"")*)"|“([^“”]*)”', text)
    return (match[1] or match[2] or "").replace('""', '"').strip() if match else text


def is_quoted(text: str) -> bool:
    return strip_quotes(text) != text


def truncate_text(text: str) -> str:
    text = text.strip()
    return text if len(text) <= _MAX_EXCERPT_CHARS else text[: _MAX_EXCERPT_CHARS - 1] + "…"


def normalize_text(text: str) -> str:
    text = _ITALICS.sub(r"\1", strip_markup(text)).strip(" |")
    return re.sub(r"(?<!\d)[−–‑](?=\d)|−", "-", text)
