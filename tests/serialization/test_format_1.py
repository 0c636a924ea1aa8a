"""Data in format 1 must always open. The files in format_1/ are frozen."""

import json
from dataclasses import is_dataclass, replace
from pathlib import Path

import pytest

from snapcheck.history.entry import LogLine
from snapcheck.rules import fight as rules
from snapcheck.rules.commands import EndRound, Heal
from snapcheck.serialization.links import decode_link
from snapcheck.serialization.migrations import format_1
from snapcheck.serialization.snapshot import deserialize_snapshot
from snapcheck.serialization.wire_names import WIRE_KEYS
from snapcheck.storage.presets import get_default_party, get_scenes
from tests.app.driver import AppDriver
from tests.app.fakes import FakeBrowser
from tests.rules.rules_driver import RulesDriver

FIXTURE_DIRECTORY = Path(__file__).parent / "format_1"


def read_fixture(name):
    return (FIXTURE_DIRECTORY / name).read_text(encoding="utf-8")


EXPECTED = json.loads(read_fixture("expected.json"))


def to_stored_fields(value):
    """Return `value` as JSON data with its stored keys, including fields at their defaults."""
    if is_dataclass(value):
        keys = WIRE_KEYS[type(value)]
        return {key: to_stored_fields(getattr(value, name)) for name, key in keys.items()}
    return list(map(to_stored_fields, value)) if isinstance(value, tuple) else value


def select_fields(expected, value):
    """Return the fields of `value` that `expected` has, recursively."""
    if isinstance(expected, dict):
        return {key: select_fields(part, value.get(key, False)) for key, part in expected.items()}
    if isinstance(expected, list) and len(expected) == len(value):
        return list(map(select_fields, expected, value, strict=True))
    return value


def assert_all_fields(kind, name, fight):
    """Compare every field, so that a changed default or built-in scene fails the test."""
    assert select_fields(EXPECTED[kind], to_stored_fields(fight) | {"name": name}) == EXPECTED[kind]


def create_browser(name):
    browser = FakeBrowser()
    browser.local.update(json.loads(read_fixture(name)))
    return browser


def test_file_restores_fight_card_and_log():
    state, name, log, *_ = deserialize_snapshot(read_fixture("file.snapcheck.json").encode())
    assert_all_fields("file", name, state.fight)
    assert [throw.roll for throw in state.question.throws] == [17]
    assert log[-1][-1] == LogLine("Ярослава takes 2d6+3 = 9 damage.", "plain", "21 of 30 hp left.")


def test_link_restores_every_field():
    snapshot = decode_link(read_fixture("link.txt"))
    assert_all_fields("link", snapshot.name, snapshot.state.fight)


def test_migration_supplies_every_format_1_default():
    creature = {"id": 1, "name": "Ogre", "status": "falling", "fall": {}}
    fight = format_1.migrate_document({"fight": {"creatures": [creature]}})["fight"]
    old = EXPECTED["save"]
    assert fight.keys() == old.keys() - {"name"}
    assert fight["scene"] | {"freefall": False} == old["scene"]
    assert fight["options"] == old["options"]
    assert fight["creatures"][0].keys() == old["creatures"][0].keys()


def decode_fight(fight):
    return deserialize_snapshot(json.dumps({"snapcheck": 1, "fight": fight}).encode()).state.fight


def test_creature_at_0_hit_points_is_down_and_heals_from_0():
    gnoll = {"id": 1, "name": "Gnoll", "place": 3, "hp": 22, "hurt": 30, "holding": True}
    driver = RulesDriver()
    driver.fight = decode_fight({"creatures": [gnoll]})
    assert driver[1].is_down
    assert not driver.is_holding(driver[1])
    driver.run_command(Heal((1,), (5,)))
    assert driver[1].hp_left == 5
    assert not driver.is_holding(driver[1])


def test_builtin_scene_has_no_half_damage_or_repeats():
    driver = RulesDriver()
    driver.fight = decode_fight(
        {"scene": "laboratory", "creatures": [{"id": 1, "name": "Imp", "place": 3}]}
    )
    (card,) = driver.cut_supports(0, 2).questions  # a saving throw, with no damage question
    assert card.throws[0].target == 12
    assert driver.run_command(EndRound(has_check=False)).questions == []


def test_storage_migration_preserves_card_drafts_history_and_presets():
    browser = create_browser("storage.json")
    phone = AppDriver(browser)
    assert browser.local == {}
    phone = AppDriver(browser)
    assert_all_fields(
        "save", phone.app.session.encounter.name, phone.app.session.history.current_state.fight
    )
    assert [c.name for c in get_default_party(phone.app.settings)] == ["Fighter", "Rogue", "Wizard"]
    assert [scene.name for scene in get_scenes(phone.app.settings)] == ["Burning rooftop"]
    assert [c.name for c in phone.accept_card().fight.fallers] == ["Rogue"]
    assert phone.get_log().count("West near rope is destroyed!") == 1
    phone.tap_buttons("Undo", "Undo", "Undo")
    assert phone.fight == rules.create_default_fight()


def test_start_over_restores_stored_initial_state():
    phone = (
        AppDriver(create_browser("storage.json"))
        .accept_card()
        .tap_buttons("Wizard", "Edit Wizard", "Remove")
    )
    assert phone.open_encounters().tap_buttons("Start over").fight == rules.create_default_fight()


def test_storage_migration_keeps_old_keys_until_write_succeeds():
    browser = create_browser("storage.json")
    old, browser.database.quota = dict(browser.local), 0
    phone = AppDriver(browser).accept_card().reload_tab()
    assert old.items() <= browser.local.items()
    assert [c.name for c in phone.fight.fallers] == ["Rogue"]
    browser.database.quota = 10**6
    phone = phone.reload_tab()
    assert browser.local == {}
    assert phone.get_saved_names() == ["Bridge"]
    assert len(phone.fight.fallers) == 1


def test_repeated_migration_neither_reverts_nor_duplicates_encounter():
    browser = create_browser("storage.json")
    AppDriver(browser).accept_card().swing_sword().close_tab()
    browser.local.update(json.loads(read_fixture("storage.json")))
    phone = AppDriver(browser)
    assert phone.fight.momentum == 3
    assert phone.get_saved_names() == ["Bridge"]


def test_bookmarked_link_offers_its_migrated_encounter():
    browser = create_browser("storage.json")
    bookmark = browser.local["step:dff92547972c:1"].partition("\n")[0]
    phone = AppDriver(browser, bookmark)
    assert phone.screen == "again"
    assert phone.fight.stage == "initial"


def test_corrupt_metadata_is_rebuilt_from_entries():
    browser = create_browser("storage.json")
    browser.local["encounter:dff92547972c"] = "not JSON"
    assert AppDriver(browser).fight.stage == "initial"


@pytest.mark.parametrize(
    ("actor", "card"),
    [
        ({"place": 3}, {"do": "jump", "with": {"who": 1}}),
        (
            {"status": "landed", "fall": {}},
            {"do": "act", "with": {"label": "Swing axe", "effect": 2, "who": 1}},
        ),
        (
            {"place": 3, "hp": 5, "hurt": 5},
            {"do": "act", "with": {"label": "Swing axe", "effect": 2, "who": 1}},
        ),
    ],
    ids=["a jump far from the gap", "a swing from the ground", "a swing at 0 hit points"],
)
def test_pending_command_replays_despite_rule_changes(actor, card):
    fight = {"gaps": [9], "creatures": [{"id": 1, "name": "Ogre", **actor}]}
    document = {"snapcheck": 1, "fight": fight, "card": card | {"answers": [[2]]}}
    state = deserialize_snapshot(json.dumps(document).encode()).state
    assert state.question.kind == "support"
    assert state.displayed_fight.momentum == 3
    assert (
        replace(state.displayed_fight.creatures[0], acted=False, momentum_added=0)
        == state.fight.creatures[0]
    )
