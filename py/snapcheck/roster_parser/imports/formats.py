"""For each tool, how its creatures are recognized, and the path of each field of a record."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from snapcheck.roster_parser.imports import dnd5e, pf2e
from snapcheck.roster_parser.imports.paths import (
    ABILITY_KEYS,
    ABILITY_NAMES,
    Record,
    compute_modifier,
    find_values,
    get_number,
    get_value,
    parse_number,
    sum_terms,
)
from snapcheck.roster_parser.values import has_fly_speed


class Format(NamedTuple):
    name: str
    required_paths: tuple[str, ...]  # each has a value in every creature of this format
    paths: Mapping[str, str]  # by field
    derive_fields: Callable[[object, Record], Record]  # those that the JSON does not store
    system_id: str | None = None  # a Foundry actor that names its system must name this one


def _expand_abilities(score_path: str, save_path: str = "") -> dict[str, str]:
    """Return the paths of each ability's fields, from templates with `key` ("dex") and `name`."""
    return {
        name[:3] + suffix: path.format(key=name[:3], Key=name[:3].title(), name=name)
        for suffix, path in (("", score_path), ("_save", save_path))
        for name in ABILITY_NAMES
        if path
    }


def _derive_improved_initiative(data: object, record: Record) -> Record:
    block = get_value(data, "StatBlock") or data
    role, extra_bonus = get_value(block, "Player"), get_value(block, "InitiativeModifier") or 0
    speed = ", ".join(text for text in find_values(block, "Speed.*|Speed") if isinstance(text, str))
    save_names = map(str, find_values(block, "Saves.*.Name"))  # free text in that tool
    guesses = [
        f"Its save “{name}” names no ability, and is not read."
        for name in save_names
        if not name.lower().startswith(ABILITY_KEYS)
    ][: len(ABILITY_KEYS)]
    if role not in (None, "player"):
        guesses.append("It is not a player's character, so it arrives as a foe.")
    roll = record["initiative"]
    return {
        "side": "party" if role == "player" else "foes",
        "initiative": None if parse_number(roll) == 0 else roll,  # 0 until it is rolled
        "initiative_bonus": sum_terms(compute_modifier(record["dex"]), parse_number(extra_bonus)),
        "speed": speed,
        "fly": has_fly_speed(speed),
        "copy_number": None if get_value(data, "Alias") else get_value(data, "IndexLabel"),
        "guesses": guesses,
    }


def _derive_battle_tracker(data: object, record: Record) -> Record:
    is_down = get_value(data, "alive") is False
    return {
        "name": re.sub(r" #(?=\d+$)", " ", str(record["name"] or "")),
        "hidden": get_value(data, "shared") not in (None, True),
        "hp_left": 0 if is_down and record["hp"] else record["hp_left"],
        "guesses": ["It is down in the file, but arrives standing."]
        * (is_down and not record["hp"]),
    }


def _derive_open5e(data: object, record: Record) -> Record:
    bonus = get_number(data, "initiative_bonus")
    return {
        "side": "foes",
        "initiative_bonus": compute_modifier(record["dex"]) if bonus is None else bonus,
        "speed_unit": get_value(data, "speed.unit|speed_all.unit") or "feet",
    }


_STAT_BLOCK_PATHS = {
    "name": "Name",
    "hp": "HP.Value",
    "armour": "AC.Value",
    "size": "Type",
    **_expand_abilities("Abilities.{Key}", "Saves.*Name={key}.Modifier"),
}
_IMPROVED_INITIATIVE_PATHS = {
    **{field: f"StatBlock.{path}|{path}" for field, path in _STAT_BLOCK_PATHS.items()},
    "name": "Alias|Name|StatBlock.Name",
    "hp": "MaxHP|StatBlock.HP.Value|HP.Value",
    "hp_left": "CurrentHP",
    "temp_hp": "TemporaryHP",
    "initiative": "Initiative",
    "hidden": "Hidden",
}
_BATTLE_TRACKER_PATHS = {
    "name": "name",
    "hp": "maxHealthPoints",
    "hp_left": "healthPoints",
    "temp_hp": "temporaryHealthPoints",
    "armour": "armorClass",
    "initiative": "initiative",
}
_FOUNDRY_PATHS = {
    "name": "name",
    "hp": "system.attributes.hp.max",
    "hp_left": "system.attributes.hp.value",
    "temp_hp": "system.attributes.hp.temp",
}
_MOVEMENT_PATHS = ("system.attributes.movement", "items.*type=race.system.movement")
_DND5E_PATHS = {
    **_FOUNDRY_PATHS,
    **{
        field: "|".join(f"{parent}.speeds.{key}|{parent}.{key}" for parent in _MOVEMENT_PATHS)
        for field, key in (("speed", "walk"), ("fly", "fly"), ("speed_unit", "units"))
    },
    "size": "system.traits.size",
    **_expand_abilities("system.abilities.{key}.value"),
}
_PF2E_PATHS = {
    **_FOUNDRY_PATHS,
    "armour": "system.attributes.ac.value",
    "initiative_bonus": "system.perception.mod|system.attributes.perception.value",
    "speed": "system.attributes.speed.value",
    "fly": "system.attributes.speed.otherSpeeds.*type=fly.value",
    "size": "items.*type=ancestry.system.size|system.traits.size.value",
    "con_save": "system.saves.fortitude.value",
    "dex_save": "system.saves.reflex.value",
    "wis_save": "system.saves.will.value",
}
_OPEN5E_PATHS = {  # the alternatives are for versions 2 and 1 of the API
    "name": "name",
    "hp": "hit_points",
    "armour": "armor_class",
    "speed": "speed.walk|speed_all.walk",
    "fly": "speed.fly|speed_all.fly",
    "size": "size.key|size",
    **_expand_abilities(
        "ability_scores.{name}|{name}", "saving_throws.{name}|saving_throws_all.{name}|{name}_save"
    ),
}

FORMATS = (
    Format(
        "Improved Initiative", ("StatBlock.HP|HP.Value",),
        _IMPROVED_INITIATIVE_PATHS, _derive_improved_initiative,
    ),
    Format(
        "D&D Battle Tracker", ("alive", "conditions", "name|id"),
        _BATTLE_TRACKER_PATHS, _derive_battle_tracker,
    ),
    Format(
        "Foundry pf2e",
        ("type", "system.attributes.hp", "system.saves|system.details.keyability|system.master"),
        _PF2E_PATHS, pf2e.derive_fields, "pf2e",
    ),
    Format(
        "Foundry dnd5e", ("type", "system.attributes.hp", "system.abilities.dex.value"),
        _DND5E_PATHS, dnd5e.derive_fields, "dnd5e",
    ),
    Format("Open5e", ("slug|ability_scores", "hit_points"), _OPEN5E_PATHS, _derive_open5e),
)  # fmt: skip
