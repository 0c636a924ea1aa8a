"""Derives the fields that an actor of Foundry's pf2e system does not store."""

from bisect import bisect_right

from snapcheck.roster_parser.imports.foundry import derive_token_fields, describe_effects
from snapcheck.roster_parser.imports.paths import (
    Record,
    find_values,
    get_number,
    get_value,
    parse_number,
    sum_terms,
)

_STATISTICS = ("armour", "initiative_bonus", "con_save", "dex_save", "wis_save")
# The change to each statistic, and the levels from which each change to hit points applies.
_ADJUSTMENTS = {"elite": (2, (-1, 2, 5, 20)), "weak": (-2, (1, 3, 6, 21))}
_HP_CHANGES = (0, 10, 15, 20, 30)
_SELECTORS = (
    "all", "ac", "hp", "saving-throw", "fortitude", "reflex", "will", "perception", "initiative",
    "fly",
)  # fmt: skip
_CHARACTER_GUESS = "Foundry does not export a character's armour, saves, initiative or speeds."


def derive_fields(actor: object, record: Record) -> Record:
    conditions = find_values(actor, "items.*type=condition")
    statuses = [str(get_value(item, "system.slug|name")).lower() for item in conditions]
    fields: Record = derive_token_fields(actor, statuses) | {"speed_unit": "feet"}
    if get_value(actor, "type") in ("character", "familiar"):  # any stored total is stale
        fields["guesses"].append(_CHARACTER_GUESS)
        return fields | dict.fromkeys((*_STATISTICS, "hp", "speed"))
    skill = get_value(actor, "system.initiative.statistic")
    if skill not in (None, "perception"):
        fields["initiative_bonus"] = get_number(actor, f"system.skills.{skill}.base")
    if adjustment := _ADJUSTMENTS.get(str(get_value(actor, "system.attributes.adjustment"))):
        (change, levels), base = adjustment, record | fields
        fields |= {key: sum_terms(parse_number(base[key]), change) for key in _STATISTICS}
        index = bisect_right(levels, get_number(actor, "system.details.level.value") or 0)
        fields["hp"] = sum_terms(parse_number(record["hp"]), _HP_CHANGES[index] * change // 2)
    effects = filter(_changes_statistics, find_values(actor, "items.*"))
    fields["guesses"] += describe_effects([*conditions, *effects])
    return fields


def _changes_statistics(item: object) -> bool:
    """Return whether `item` has an unconditional rule for a field that is imported."""
    rules = (
        rule for rule in find_values(item, "system.rules.*") if not get_value(rule, "predicate")
    )
    return any(name in _SELECTORS for r in rules for name in find_values(r, "selector|selector.*"))
