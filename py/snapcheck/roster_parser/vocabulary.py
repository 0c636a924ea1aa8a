"""The recognized sides, sizes, section headings and plural forms."""

import re
from typing import get_args

from snapcheck.rules.creature import Side, Size

SIZES: dict[str, Size] = {
    **{size: size for size in get_args(Size)},
    "fine": "tiny",
    "diminutive": "tiny",
    "colossal": "gargantuan",
}
SIZE_PATTERN = "|".join(SIZES)

_SECTIONS = (
    "actions|bonus actions|reactions|legendary actions|mythic actions|lair actions|traits"
    "|regional effects|features|defense|defence|defenses|offense|offence|statistics|stats|tactics"
    "|ecology|special abilities|abilities|ability scores|attributes|description|spells|attacks"
    "|spellcasting|equipment|monster attacks|stat block"
)
_PARTY = "party|pc|pcs|player|players|hero|heroes|ally|allies|friend|friends|friendly"
_FOES = "foes|foe|enemy|enemies|monster|monsters|hostile|hostiles|villain|villains|opponents"
SIDE_PREFIX = rf"(?i)^(?:(?:the|our|my) )?(?:{_PARTY}|{_FOES}) ?:."  # as in "Party: Mirabel"

# The first match is used. Words such as "cyclops" and "succubus" are singular.
_PLURALS = (
    (r"\b(yeti|oni|djinni|efreeti|ti)s$", r"\1"),
    (r"(ss|us|is|ops|aos|series|species)$", r"\1"),
    (r"(wol|el|dwar|thie|cal|hal)ves$", r"\1f"),
    (r"\b(zomb|pix|nix|brown|gen|faer|kelp|selk|valkyr|rook|magp)ies$", r"\1ie"),
    (r"(..)ies$", r"\1y"),
    (r"(ss|sh|ch|x|hero|mosquito|octopus)es$", r"\1"),
    (r"(\b|s|wo|ch|bow|ear|le|[dkr])men$", r"\1man"),
    (r"(..)s$", r"\1"),
)


def get_side(text: str) -> Side | None:
    words = normalize_words(re.sub(r"^#+|\([^()]*\):$", "", text))
    word = re.sub(r"^(?:the|our|my) (?=party|\w+s$)", "", words)
    return "party" if word in _PARTY.split("|") else "foes" if word in _FOES.split("|") else None


def is_section(text: str) -> bool:
    """Return whether `text` is a section heading of a stat block."""
    return normalize_words(text) in _SECTIONS.split("|")


def singularize_name(name: str) -> str:
    """Return the singular of `name`: "swarms of rats" becomes "swarm of rats"."""
    noun, *rest = re.split(r"(,| \(| of | with |[- ]at[- ])", name, maxsplit=1)
    for plural, singular in _PLURALS:
        result, match_count = re.subn(plural, singular, noun, flags=re.IGNORECASE)
        if match_count:
            return (result.upper() if noun.isupper() else result) + "".join(rest)
    return name


def normalize_words(text: str) -> str:
    return " ".join(re.sub(r"[-_.:*]", " ", text).casefold().split())


def normalize_throw_name(throw_name: str) -> str:
    return re.sub(r" (?:saves?|saving throws?|checks?|rolls?)$", "", normalize_words(throw_name))
