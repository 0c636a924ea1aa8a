"""Decides which game's layout a stat block has, and selects its numbers by that layout."""

import re
from collections.abc import Mapping
from enum import Enum, auto

from snapcheck.roster_parser.context import ParseOptions
from snapcheck.roster_parser.kinds import ABILITIES, LABELS, SAVE_KINDS, Kind
from snapcheck.roster_parser.values import is_signed, parse_ability, parse_integer
from snapcheck.roster_parser.vocabulary import normalize_throw_name
from snapcheck.rules.fight import SavingThrowMethod

# The names of the old-school saving throws, by the initial that a block gives.
_TARGET_NAMES = {
    "D": "death|doom|poison",
    "W": "wand",
    "R": "ray",
    "P": "paraly|petrif",
    "H": "hold",
    "B": "breath|blast|dragon",
    "S": "spell|magic|rod|sta[fv]",
}
_METHODS = {"bonus": "a bonus", "under": "a score to roll under", "over": "a number to roll over"}


class Layout(Enum):
    D20 = auto()  # ability scores with modifiers
    RANKED = auto()  # "Creature 2", with Perception and Reflex
    NOTES = auto()  # any other text, in which only a labelled initiative counts
    TABLE = auto()  # a spreadsheet, which drops the plus sign of a bonus


INITIATIVE_SOURCES = {Layout.D20: Kind.DEX, Layout.RANKED: Kind.PERCEPTION}


def detect_layout(values: Mapping[Kind, str], text: str) -> Layout:
    """Return the layout of the block with the fields `values`, whose title and run are `text`."""
    abilities = [values[kind] for kind in ABILITIES if kind in values]
    has_reflex = bool(re.search(r"(?i)\bref(?:lex)?\W{1,2}[-+]\d", text))
    has_rank = bool(re.search(r"(?im)\b(?:creature|npc) -?\d\d?$", text))
    has_only_modifiers = bool(abilities) and all(map(is_signed, abilities))
    has_no_rating = not re.search(r"\b(?:CR|XP|Challenge)\b", text)
    sign_count = has_reflex + has_rank + has_only_modifiers + has_no_rating
    if Kind.PERCEPTION in values and (has_reflex or has_rank) and sign_count > 1:
        return Layout.RANKED
    return Layout.D20 if len(abilities) > 2 else Layout.NOTES


def select_saving_throw(
    values: Mapping[Kind, str], note: str, layout: Layout, options: ParseOptions
) -> tuple[int | None, str]:
    """Return the number for the encounter's saving throw and method, or None and any warning."""
    name, method = options.saving_throw_name, options.method
    numbers = _collect_candidates(values, note, layout, options)
    if method in numbers:
        return numbers[method], ""
    if numbers:
        given = " or ".join(_METHODS[other] for other in numbers)
        hint = ", or write a bonus with its sign" * (method == "bonus")
        reason = f"the text gives {given} and not {_METHODS[method]}."
        reason += f" Change Edit encounter > Saves > Method{hint}."
    elif Kind.TARGETS in values:
        reason = f"none of the five is called {name}."
        reason += " In Edit encounter > Saves, name one, such as Breath, and set Method to match."
    else:
        reason = f"none of those given is {name}." if SAVE_KINDS & values.keys() else ""
    return None, reason and f"the save is left empty, as {reason}"


def _collect_candidates(
    values: Mapping[Kind, str], note: str, layout: Layout, options: ParseOptions
) -> dict[SavingThrowMethod, int]:
    """Return the number in `values` for each method. More specific fields override the others."""
    name, method = normalize_throw_name(options.saving_throw_name), options.method
    ability = next((pair[0] for pair in ABILITIES.items() if LABELS.get(name) in pair), None)
    if ability:
        ability_text, save_text = values.get(ability, ""), values.get(ABILITIES[ability])
    else:  # a game-specific name, which may be in the note: "Skills: Evade 12"
        label = rf"(?im)(?:^|[,;:|(\d] ?){re.escape(name)}:? ({Kind.CUSTOM_SAVE.pattern})"
        match = re.search(label, note) if name not in ("", "save") else None
        ability_text, save_text = "", values.get(Kind.CUSTOM_SAVE, match and match[1])
    score, modifier, listed_bonus = parse_ability(ability_text)
    numbers: dict[SavingThrowMethod, int | None] = {"under": score, "bonus": modifier}
    if text := save_text or values.get(Kind.SAVE):
        number = parse_integer(text, "A save", r"(?:dex(?:terity)? ?)?{}\+?")
        if is_signed(text) or number == 0:
            numbers["bonus"] = number
        elif layout is Layout.TABLE or (save_text and method != "bonus"):
            numbers[method] = number
        else:
            numbers["under" if save_text and not ability else "over"] = number
    if listed_bonus is not None and not save_text:
        numbers["bonus"] = listed_bonus
    for letter, target in re.findall(r"([A-Z]) ?(\d+)", values.get(Kind.TARGETS, "").upper()):
        if re.search(rf"\b(?:{_TARGET_NAMES.get(letter, letter)})", name):
            numbers.setdefault("over", int(target))
    return {key: number for key, number in numbers.items() if number is not None}
