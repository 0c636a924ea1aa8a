"""Reading other tools' JSON."""

import json

import pytest

from snapcheck.roster_parser.context import ParseOptions, RosterEntry
from snapcheck.roster_parser.imports.conversion import convert_records, list_groups
from snapcheck.roster_parser.imports.reader import UnknownJsonError, extract_records
from snapcheck.rules.fight import Options
from snapcheck.rules.invariants import check_creature
from snapcheck.screens.editor.paste_preview import build_preview
from tests.roster_parser import tool_exports as samples
from tests.roster_parser.tool_exports import create_armour, create_item, set_paths

WIGHT = RosterEntry("Kiln Wight", 1, "foes", 45, armour=15, speed=25, flies=True, size="large")
FIGHTER = create_item(
    "class",
    {
        "levels": 5,
        "hd.denomination": "d10",
        "advancement": [{"type": "HitPoints", "value": dict(enumerate(["max", "avg", 3, 4, 5]))}],
    },
)


def read_document(document, group="", **options):
    return convert_records(extract_records(document, json.loads), group, ParseOptions(**options))


def read_entry(document, changes=(), **options):
    (entry,) = read_document(set_paths(document, dict(changes)), **options).entries
    return entry


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (samples.STAT_BLOCK, {"saving_throw": 5, "initiative_bonus": 3}),
        (samples.DND5E_NPC, {"saving_throw": 6, "initiative_bonus": 9, "hp_left": 40}),
        (samples.PF2E_NPC, {"saving_throw": 6, "initiative_bonus": 7, "hp_left": 40}),
        (samples.OPEN5E_V1, {"saving_throw": 2, "initiative_bonus": 2}),
        (samples.OPEN5E_V2, {"saving_throw": 0, "initiative_bonus": 6, "flies": False}),
    ],
)
def test_every_field_is_read_from_an_object_an_array_or_a_page(document, expected):
    for container in (document, [document], {"count": 1, "results": [document]}):
        assert read_document(container).entries == (WIGHT._replace(**expected),)


def test_improved_initiative_encounter_keeps_combatant_state():
    ash, zoe = read_document(samples.ENCOUNTER).entries
    assert (ash.name, ash.hidden, ash.hp_left, ash.initiative) == ("Ash", True, 40, None)
    assert (zoe.name, zoe.side, zoe.hp_left, zoe.initiative) == ("Zoë", "party", 0, 17)
    assert (zoe.hidden, zoe.speed, zoe.flies) == (False, 30, False)


def test_improved_initiative_export_has_a_group_for_each_list():
    legacy = {f"ImprovedInitiative.{k}": json.dumps(v) for k, v in samples.LIBRARY.items()}
    for document in (samples.LIBRARY, legacy):
        groups = list_groups(extract_records(document, json.loads))
        assert groups == ["Kiln", "Characters", "Stat blocks"]
        assert [entry.name for entry in read_document(document, "Kiln").entries] == ["Ash", "Zoë"]


def test_improved_initiative_save_names_are_free_text():
    saves = [{"Name": " dexterity", "Modifier": "+7"}, {"Name": "FUE", "Modifier": 2}]
    entry = read_entry(samples.STAT_BLOCK, {"Saves": saves, "Initiative": "0"})
    assert (entry.saving_throw, entry.initiative) == (7, None)
    assert "FUE" in entry.guesses[0]


def test_battle_tracker_reports_missing_fields():
    result = read_document(samples.BATTLE)
    imp = RosterEntry("Imp 2", hp=10, hp_left=4, armour=13, initiative=12, hidden=True)
    assert result.entries == (imp, RosterEntry("Wren"))
    assert {"No hit points for Wren.", "No Dexterity bonus for Imp 2, Wren."} <= set(result.notes)


@pytest.mark.parametrize(
    ("document", "name", "method", "expected"),
    [
        (samples.STAT_BLOCK, "Reflex", "bonus", 5),
        (samples.STAT_BLOCK, "Strength save", "bonus", 3),
        (samples.STAT_BLOCK, "Dexterity", "under", 14),
        (samples.STAT_BLOCK, "Dexterity", "over", None),
        (samples.STAT_BLOCK, "HP", "bonus", None),
        (samples.PF2E_NPC, "Fortitude", "bonus", 9),
        (samples.PF2E_NPC, "Dexterity", "under", None),
    ],
)
def test_saving_throw_follows_name_and_method(document, name, method, expected):
    assert read_entry(document, saving_throw_name=name, method=method).saving_throw == expected


@pytest.mark.parametrize(
    ("settings", "items", "expected"),
    [
        ({"calc": "default", "flat": 19}, [], 13),
        ({"calc": "default"}, [create_armour("medium", 14, 2), create_armour("shield", 2)], 18),
        ({"calc": "default"}, [create_armour("heavy", 16)], 16),
        ({"calc": "default"}, [create_armour("heavy", 16, is_equipped=False)], 13),
        ({"calc": "flat", "flat": 12}, [create_armour("shield", 2)], 12),
        ({"calc": "natural", "flat": 12}, [create_armour("shield", 2)], 14),
        ({"calc": "unarmoredBarb"}, [], 15),
        ({"calc": "custom", "formula": "12 + @abilities.con.mod - 1"}, [], 13),
        ({"calc": "custom", "formula": "max(1, 2)"}, [], None),
        ({"calcs": ["unarmored", "armored"]}, [create_armour("heavy", 12)], 12),
        ({"calcs": ["unarmored", "armored", "unarmoredBarb"]}, [], 15),
        ({"calcs": ["natural"], "flat": 17}, [], 17),
        ({"calcs": ["natural"], "flat": 17, "override": 9}, [], 9),
        ({"calcs": [], "formulas": [{"formula": "8"}]}, [], 8),
        ({"value": 14}, [], 14),
        ({"calc": "unknown", "flat": 12}, [], None),
    ],
)
def test_dnd5e_armour_is_derived(settings, items, expected):
    changes = {"system.attributes.ac": settings, "items": items}
    assert read_entry(samples.DND5E_NPC, changes).armour == expected


def test_dnd5e_character_uses_its_class_and_race():
    race = create_item("race", {"movement": {"walk": 35, "fly": 30, "units": "ft"}})
    changes = {
        "type": "character", "items": [FIGHTER, race], "system.details": {},
        "system.attributes.movement": {"walk": None}, "system.attributes.hp.max": None,
        "system.attributes.hp.value": 20, "system.attributes.hp.bonuses.level": "1",
    }  # fmt: skip
    entry = read_entry(samples.DND5E_NPC, changes)
    assert (entry.side, entry.hp, entry.hp_left, entry.saving_throw) == ("party", 43, 20, 6)
    assert (entry.speed, entry.flies, entry.guesses) == (35, True, ())


def test_dnd5e_version_6_paths_are_read():
    changes = {
        "system.attributes.movement": {"speeds": {"walk": "30", "fly": "60"}},
        "system.attributes.init": {"roll": {"bonus": "@prof"}},
        "system.rolls.ability.save.bonus": "+1",
    }
    entry = read_entry(samples.DND5E_NPC, changes)
    assert (entry.speed, entry.flies, entry.initiative_bonus, entry.saving_throw) == (
        30,
        True,
        6,
        7,
    )


def test_dnd5e_unapplied_bonuses_are_guesses():
    effect = {"name": "Ward", "transfer": True, "changes": [{"key": "system.attributes.ac.bonus"}]}
    changes = {
        "items": [create_item("feat", {}, effects=[effect])],
        "system.bonuses.abilities.save": "1d4",
    }
    entry = read_entry(samples.DND5E_NPC, changes)
    assert entry.saving_throw is None
    assert "Ward" in entry.guesses[0]
    assert "1d4" in entry.guesses[1]


@pytest.mark.parametrize(
    ("walk", "is_metric", "expected"), [(40, True, 40), (9, False, 30), (15, True, 50)]
)
def test_speed_with_no_unit(walk, is_metric, expected):
    changes = {"system.attributes.movement": {"walk": walk, "units": None}}
    entry = read_entry(samples.DND5E_NPC, changes, is_metric=is_metric)
    assert (entry.speed, bool(entry.guesses)) == (expected, walk != expected)


@pytest.mark.parametrize(
    ("document", "changes"),
    [
        (samples.DND5E_NPC, {"prototypeToken.disposition": -2}),
        (samples.DND5E_NPC, {"prototypeToken.hidden": True}),
        (samples.DND5E_NPC, {"effects": [{"statuses": ["hiding"]}]}),
        (samples.PF2E_NPC, {"items": [create_item("condition", {"slug": "undetected"})]}),
        (samples.STAT_BLOCK, {"Hidden": "yes"}),
    ],
)
def test_hidden_creature_stays_hidden(document, changes):
    assert read_entry(document, changes).hidden


@pytest.mark.parametrize(("name", "expected"), [("elite", (60, 17, 8)), ("weak", (35, 13, 4))])
def test_pf2e_adjustment_is_applied(name, expected):
    changes = {"system.attributes.adjustment": name, "system.attributes.hp.value": 30}
    entry = read_entry(samples.PF2E_NPC, changes)
    assert (entry.hp, entry.armour, entry.saving_throw) == expected


def test_pf2e_character_has_no_totals():
    entry = read_entry(samples.PF2E_NPC, {"type": "character"})
    assert (entry.side, entry.hp, entry.armour, entry.saving_throw) == ("party", 40, None, None)
    assert len(entry.guesses) == 2


@pytest.mark.parametrize(
    "document",
    [{}, [], [1], {"results": []}, set_paths(samples.DND5E_NPC, {"_stats.systemId": "pf1"})],
)
def test_unknown_document_lists_the_formats(document):
    with pytest.raises(UnknownJsonError, match=r"Improved Initiative.*Foundry.*Open5e"):
        read_document(document)


def iterate_mutations(node, value):
    """Yield a copy of `node` for each of its descendants, with that one replaced by `value`."""
    yield value
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        for child in iterate_mutations(node[key], value):
            copy = node.copy()
            copy[key] = child
            yield copy


@pytest.mark.parametrize(
    "value", [None, True, -1, 0.5, 10**400, float("nan"), "", "\0", "\ud800*" * 99, [[]], {"a": 1}],
    ids=lambda value: ascii(value)[:9],
)  # fmt: skip
def test_any_value_at_any_path_gives_valid_creatures(value):
    changes = {"items": [FIGHTER, create_armour("medium", 14, 2)], "system.attributes.hp.max": None}
    character = set_paths(samples.DND5E_NPC, changes | {"system.attributes.ac.calc": "default"})
    elite = set_paths(samples.PF2E_NPC, {"system.attributes.adjustment": "elite"})
    for document in (samples.LIBRARY, samples.BATTLE, character, elite, samples.OPEN5E_V2):
        for mutated in iterate_mutations(document, value):
            for creature in build_preview({"text": json.dumps(mutated)}, Options()).creatures:
                check_creature(creature, 10)


@pytest.mark.parametrize(("text", "expected"), [(" Huge ", "huge"), ("Riesig", None)])
def test_unrecognised_size_is_marked_as_a_guess(text, expected):
    entry = read_entry(samples.OPEN5E_V1, {"size": text})
    assert entry.size == expected
    assert any("names no size" in guess for guess in entry.guesses) == (expected is None)
