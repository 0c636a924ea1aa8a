"""Invented creatures in the JSON shapes of other tools."""

from copy import deepcopy


def set_paths(document, values):
    """Return a copy of `document` with each dotted path in `values` set."""
    result = deepcopy(document)
    for path, value in values.items():
        *keys, last_key = path.split(".")
        node = result
        for key in keys:
            node = node.setdefault(key, {})
        node[last_key] = value
    return result


def create_item(item_type, system, **fields):
    return set_paths({"type": item_type, **fields}, {f"system.{k}": v for k, v in system.items()})


def create_armour(weight, value, dexterity_limit=None, *, is_equipped=True):
    system = {"type.value": weight, "armor.value": value, "armor.dex": dexterity_limit}
    return create_item("equipment", system | {"equipped": is_equipped})


STAT_BLOCK = {
    "Name": "Kiln Wight", "Type": "Large undead", "HP": {"Value": 45}, "AC": {"Value": 15},
    "Speed": ["25 ft.", "fly 40 ft."], "Abilities": {"Str": 17, "Dex": 14, "Con": 12},
    "InitiativeModifier": 1, "Saves": [{"Name": "Dex", "Modifier": 5}], "Player": "",
}  # fmt: skip
HERO_BLOCK = STAT_BLOCK | {"Name": "Zoë", "Player": "player", "Speed": ["30"], "Type": "Elf"}
ENCOUNTER = {
    "Name": "Kiln",
    "Combatants": [
        {"StatBlock": STAT_BLOCK, "Alias": "Ash", "CurrentHP": 40, "Initiative": 0, "Hidden": True},
        {"StatBlock": HERO_BLOCK, "Alias": "", "CurrentHP": -3, "Initiative": 17, "Hidden": False},
    ],
}
LIBRARY = {
    "Creatures.a": STAT_BLOCK,
    "SavedEncounters": ["b"],
    "SavedEncounters.b": ENCOUNTER,
    "PersistentCharacters.c": {"Name": "Zoë", "CurrentHP": 9, "StatBlock": HERO_BLOCK},
    "Spells.d": {"Name": "Spark"},
}
BATTLE = {
    "battleTrackerVersion": "5.0.0",
    "creatures": [
        {
            "name": "Imp #2", "initiative": 12, "healthPoints": 4, "maxHealthPoints": 10,
            "armorClass": 13, "alive": True, "conditions": [], "shared": False,
        },
        {"name": "Wren", "healthPoints": None, "alive": True, "conditions": [], "shared": True},
    ],
}  # fmt: skip
DND5E_NPC = set_paths(
    {"name": "Kiln Wight", "type": "npc", "items": [], "effects": []},
    {
        "system.abilities.dex": {"value": 16, "proficient": 1, "bonuses": {"save": ""}},
        "system.abilities.con": {"value": 14, "proficient": 0},
        "system.attributes.ac": {"calc": "natural", "flat": 15},
        "system.attributes.hp": {"value": 40, "max": 45},
        "system.attributes.init": {"ability": "", "bonus": "@prof * 2"},
        "system.attributes.movement": {"walk": 7.5, "fly": 12, "units": "m"},
        "system.details.cr": 5,
        "system.traits.size": "lg",
        "prototypeToken.disposition": -1,
    },
)
PF2E_NPC = set_paths(
    {"name": "Kiln Wight", "type": "npc", "items": []},
    {
        "system.abilities.dex.mod": 3,
        "system.attributes.ac.value": 15,
        "system.attributes.hp": {"value": 40, "max": 45},
        "system.attributes.speed": {"value": 25, "otherSpeeds": [{"type": "fly", "value": 40}]},
        "system.details.level.value": 2,
        "system.perception.mod": 7,
        "system.saves": {"fortitude": {"value": 9}, "reflex": {"value": 6}},
        "system.traits.size.value": "lg",
    },
)
OPEN5E_V1 = {
    "slug": "kiln-wight", "name": "Kiln Wight", "size": "Large", "armor_class": 15,
    "hit_points": 45, "speed": {"walk": 25, "fly": 40}, "dexterity": 14, "dexterity_save": None,
}  # fmt: skip
OPEN5E_V2 = {
    "key": "kiln-wight", "name": "Kiln Wight", "size": {"key": "large"}, "armor_class": 15,
    "hit_points": 45, "speed": {"walk": 25, "unit": "feet"}, "speed_all": {"fly": 0.0},
    "ability_scores": {"dexterity": 14}, "saving_throws": {"dexterity": 0}, "initiative_bonus": 6,
}  # fmt: skip
