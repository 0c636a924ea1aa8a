"""Derives the totals that an actor of Foundry's dnd5e system does not store."""

import math
import re
from collections.abc import Mapping

from snapcheck.roster_parser.imports.foundry import derive_token_fields, describe_effects
from snapcheck.roster_parser.imports.paths import (
    ABILITY_KEYS,
    Record,
    compute_modifier,
    find_values,
    get_number,
    get_value,
    parse_number,
    sum_terms,
)

type Variables = Mapping[str, float | None]  # of a formula, by name

_ARMOUR_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "armored": "@attributes.ac.armor + @attributes.ac.dex",
    "unarmored": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
# The alternatives are for version 6 of the system, and for earlier ones.
_SAVE_BONUS_PATHS = (
    "system.abilities.{key}.save.roll.bonus|system.abilities.{key}.bonuses.save",
    "system.rolls.ability.save.bonus|system.bonuses.abilities.save",
)
_INITIATIVE_BONUS_PATHS = (
    "system.attributes.init.roll.bonus|system.attributes.init.bonus",
    "system.abilities.{key}.check.roll.bonus|system.abilities.{key}.bonuses.check",
    "system.rolls.ability.check.bonus|system.bonuses.abilities.check",
)
_IMPORTED_KEYS = re.compile(r"attributes\.(ac|hp|init|movement)|abilit(y|ies)\.|dnd5e\.initiative")
_TOTAL_FLAGS = ("initiativeAlert", "jackOfAllTrades", "remarkableAthlete", "diamondSoul")
_MAX_FORMULA_LENGTH = 200


def derive_fields(actor: object, record: Record) -> Record:
    classes = find_values(actor, "items.*type=class")
    level = sum(get_number(item, "system.levels") or 0 for item in classes)
    proficiency = (max(level, get_number(actor, "system.details.cr") or 0, 1) + 7) // 4
    variables: dict[str, float | None] = {"@prof": proficiency, "@attributes.prof": proficiency}
    variables |= {f"@abilities.{key}.mod": compute_modifier(record[key]) for key in ABILITY_KEYS}

    def compute_total(ability: str, *bonus_paths: str) -> float | None:
        bonuses = (_evaluate_formula(get_value(actor, path), variables) for path in bonus_paths)
        return sum_terms(variables.get(f"@abilities.{ability}.mod"), *bonuses)

    effects = _find_active_effects(actor)
    statuses = find_values(effects, "*.statuses.*|*.flags.core.statusId")
    fields = derive_token_fields(actor, statuses)
    for key in ABILITY_KEYS:
        bonus_paths = [path.format(key=key) for path in _SAVE_BONUS_PATHS]
        multiplier = get_number(actor, f"system.abilities.{key}.proficient") or 0
        total = sum_terms(compute_total(key, *bonus_paths), math.floor(multiplier * proficiency))
        # The formulas stand in for a total that is unknown, so that the preview quotes them.
        formulas = " + ".join(map(str, find_values(actor, "|".join(bonus_paths))))
        fields[f"{key}_save"] = f"d20 + {formulas}" if total is None and formulas else total
    ability = str(get_value(actor, "system.attributes.init.ability") or "dex")
    bonus_paths = [path.format(key=ability) for path in _INITIATIVE_BONUS_PATHS]
    fields["initiative_bonus"] = compute_total(ability, *bonus_paths)
    fields["armour"] = _compute_armour(actor, variables)
    hp = _compute_class_hp(actor, level, variables) if record["hp"] is None else record["hp"]
    extra_hp = get_number(actor, "system.attributes.hp.tempmax")
    fields["hp"] = sum_terms(parse_number(hp), extra_hp) if extra_hp else hp
    unapplied = [effect for effect in effects if _changes_statistics(effect)]
    unapplied += [
        {"name": flag} for flag in _TOTAL_FLAGS if get_value(actor, f"flags.dnd5e.{flag}")
    ]
    fields["guesses"] += describe_effects(unapplied)
    return fields


def _evaluate_formula(formula: object, variables: Variables) -> float | None:
    """Evaluate a sum of products. Return 0 for None, and None for other syntax, such as dice."""
    text = str(formula or "").strip() or "0"
    if len(text) > _MAX_FORMULA_LENGTH:
        return None
    products = []
    for term in text.replace("-", "+-1*").removeprefix("+").split("+"):
        factors = [variables.get(name.strip(), parse_number(name)) for name in term.split("*")]
        numbers = [factor for factor in factors if factor is not None]
        products.append(math.prod(numbers) if len(numbers) == len(factors) else None)
    return parse_number(sum_terms(*products))


def _compute_armour(actor: object, variables: Variables) -> float | None:
    settings = get_value(actor, "system.attributes.ac")
    flat, override = get_number(settings, "flat"), get_number(settings, "override")
    methods = find_values(settings, "calcs.*") or find_values(settings, "calc")
    if override is not None or methods == ["flat"]:
        return flat if override is None else override
    equipped = {
        str(get_value(item, "system.type.value|system.armor.type")): item
        for item in reversed(find_values(actor, "items.*type=equipment"))  # the first one counts
        if get_value(item, "system.equipped")
    }
    weight = next((key for key in ("heavy", "medium", "light", "natural") if key in equipped), "")
    dexterity = 0 if weight == "heavy" else variables["@abilities.dex.mod"]
    if dexterity and (limit := get_number(equipped.get(weight), "system.armor.dex")) is not None:
        dexterity = min(dexterity, limit)
    worn = _get_armour_value(equipped[weight]) if weight else 10
    variables = {**variables, "@attributes.ac.armor": worn, "@attributes.ac.dex": dexterity}
    if get_value(settings, "calcs") is not None:  # the best of those that apply is used
        methods = [m for m in methods if m == "natural" or (m == "armored") == bool(weight)]
    known = _ARMOUR_FORMULAS | {"natural": flat, "custom": get_value(settings, "formula")}
    formulas = [known.get(str(method)) for method in methods]
    formulas += find_values(settings, "formulas.*.formula")
    if not formulas:
        return get_number(settings, "value")  # an old actor has only the total
    bases = [_evaluate_formula(formula, variables) or 0 for formula in formulas]
    return max(bases) + _get_armour_value(equipped.get("shield")) if all(bases) else None


def _get_armour_value(item: object) -> float:
    is_unattuned = get_value(item, "system.attunement") in ("required", 1)
    is_inert = is_unattuned and not get_value(item, "system.attuned")
    bonus = 0 if is_inert else get_number(item, "system.armor.magicalBonus") or 0
    return (get_number(item, "system.armor.value") or 0) + bonus


def _compute_class_hp(actor: object, level: float, variables: Variables) -> float | None:
    """Return a character's maximum hit points, or None unless every level has a result."""
    gains = []
    for item in find_values(actor, "items.*type=class"):
        die = str(get_value(item, "system.hd.denomination|system.hitDice"))
        sides = parse_number(die.removeprefix("d"))
        presets = {"max": sides, "avg": sides and sides // 2 + 1}
        for result in find_values(item, "system.advancement.*type=hitpoints.value.*"):
            roll = presets.get(str(result), parse_number(result))
            gain = sum_terms(roll, variables["@abilities.con.mod"])
            gains.append(None if gain is None else max(gain, 1))
    per_level, overall = (
        _evaluate_formula(get_value(actor, f"system.attributes.hp.bonuses.{key}"), variables)
        for key in ("level", "overall")
    )
    is_complete = gains and len(gains) == level
    return sum_terms(*gains, per_level and per_level * level, overall) if is_complete else None


def _find_active_effects(actor: object) -> list[object]:
    effects = find_values(actor, "effects.*")
    for item in find_values(actor, "items.*"):
        if get_value(item, "system.equipped") is not False:
            effects += find_values(item, "effects.*transfer=true")
    return [effect for effect in effects if not get_value(effect, "disabled")]


def _changes_statistics(effect: object) -> bool:
    keys = find_values(effect, "changes.*.key|system.changes.*.key")
    return any(_IMPORTED_KEYS.search(str(key)) for key in keys)
