"""Parses the marker that makes a creature hidden. It must be a whole clause.

"Assassin (hidden)" has the marker; "Hidden Blade" and "hidden dagger" do not.
"""

import re

from snapcheck.roster_parser.kinds import Kind, get_column
from snapcheck.roster_parser.values import NO, YES, parse_boolean
from snapcheck.roster_parser.vocabulary import get_side
from snapcheck.rules.errors import ValidationError

_WORD = "(?:hidden|hiding)"
_MARKER = (
    r"(?:(?:status|conditions?|visibility): ?)?(?:is |starts )?(?P<denied>not )?"
    rf"{_WORD}(?:\??[:=] ?(?P<answer>{YES}|{NO})"
    r"| (?:in|inside|behind|under|beneath|below|above|on|at|among|by|near|until) [^,;()]{1,40})?"
)
_MARKER_IN_NAME = re.compile(
    r'(?i)"[^"]*"'  # consumes quoted text, which has no marker
    rf"|(?P<open>^|[(\[] ?|[,;:|\t] ?| [-–—] )(?P<mark>{_MARKER})"
    r"(?P<close>$|[)\]]|[,;:] ?| [-–—] )"
)
_MAX_TEXT_CHARS = 200  # longer text is not a name or a heading
_MISSING_NAME = "Who is hidden? Put “(hidden)” after a name, or “Hidden:” above a list."
_AMBIGUOUS_NAME = "If it is hidden, put “(hidden)” after its name. If not, put its name in quotes."
_AMBIGUOUS_OWNER = "Is it the creature that is hidden? If so, put “, hidden” last."


def parse_marker(clause: str) -> bool | None:
    """Return whether `clause` marks a creature as hidden, or None if it is not a marker."""
    match = re.fullmatch(_MARKER, clause.strip(" .()[]"), re.IGNORECASE)
    return match and (parse_boolean(match["answer"]) if match["answer"] else not match["denied"])


def extract_marker(text: str) -> tuple[str, bool | None]:
    """Split the name `text` as `_split_marker` does. Raise ValidationError if it is ambiguous."""
    name, is_hidden = _split_marker(text)
    ValidationError.require(name or not text, _MISSING_NAME)
    word = _WORD if name.isupper() else f"(?:{_WORD}|HIDDEN)"  # "Hidden" may be part of a name
    unquoted = re.sub(r'"[^"]*"', "", name[:_MAX_TEXT_CHARS])
    ValidationError.require(not re.search(rf"\b{word}\b", unquoted), _AMBIGUOUS_NAME)
    return name, is_hidden


def find_marker(text: str) -> bool | None:
    """Return the value of the first marker in the first sentence of `text`, or None."""
    for clause in re.split(r"[,;|\t]| [-–—] ", re.split(r"(?<!ft)\. [A-Z]", text)[0]):
        if (is_hidden := parse_marker(clause)) is not None or len(clause.split()) > 5:
            return is_hidden
        ends_in_word = re.search(rf"(?i)\b{_WORD}[)\]. ]{{0,3}}$", clause)
        ValidationError.require(not ends_in_word, _AMBIGUOUS_OWNER)
    return None


def parse_heading(text: str) -> tuple[str, bool | None]:
    """Return heading `text` without its marker, and whether it hides (None if ambiguous)."""
    title, is_hidden = _split_marker(text.strip("#*: "))
    first, _, rest = title.partition(" ")
    if is_hidden is not None or first.lower() != "hidden":
        return title, bool(is_hidden)
    if get_side(rest) or get_column(rest.lower().removesuffix("s"))[0] is Kind.NAME:
        return rest, True
    return text, None if text.endswith(":") else False  # "Hidden archers:", or "Hidden temple:"


def _split_marker(text: str) -> tuple[str, bool | None]:
    """Return `text` without its marker, and the marker's value (None if there is none)."""
    matches = _MARKER_IN_NAME.finditer(text) if len(text) <= _MAX_TEXT_CHARS else ()
    match = next((match for match in matches if match["mark"]), None)
    if not match:
        return text, None
    opening, closing = match["open"], match["close"]
    if opening.startswith(("(", "[")):
        closing = "" if closing in (")", "]") else opening
    name = text[: match.start()] + (closing if opening else "") + text[match.end() :]
    return name.replace("  ", " ").removesuffix(" .").strip(" ,"), parse_marker(match["mark"])
