"""Other tools' JSON in the paste preview, and Undo after Add these."""

import json

import pytest

from snapcheck.screens.editor.paste_drafts import MAX_ARCHIVED_PASTES, get_paste_drafts
from snapcheck.screens.editor.paste_json import MAX_FILE_BYTES
from tests.app.backups import create_backup
from tests.app.driver import AppDriver
from tests.roster_parser import tool_exports as samples


def paste_text(text):
    driver = AppDriver().tap_buttons("Menu", "Edit encounter", "Remove all")
    return driver.fill_field("Paste creatures", text)


def import_json(driver, document, encoding="utf-8"):
    return driver.import_file(json.dumps(document).encode(encoding))


def get_pasted_text(driver):
    return get_paste_drafts(driver.app).get("text", "")


def get_names(driver):
    return [creature.name for creature in driver.fight.creatures]


@pytest.mark.parametrize("template", ["{}", "\ufeff{}\r\n", "```json\n{}\n```"])
def test_pasted_json_is_added(template):
    driver = paste_text(template.format(json.dumps(samples.ENCOUNTER, indent=2)))
    creatures = driver.tap_buttons("Add these").fight.creatures
    assert {(c.name, c.hidden, c.hp_left) for c in creatures} == {
        ("Ash", True, 40),
        ("Zoë", False, 0),
    }


@pytest.mark.parametrize("text", ["[Boss] Ogre", "{Boss} Ogre", "[[Ogre]]", '["Big"] Ogre'])
def test_text_that_starts_with_a_bracket_is_text(text):
    assert "Ogre" in get_names(paste_text(text).tap_buttons("Add these"))[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"a": 1}', "D&D Battle Tracker"),
        ('{"snapcheck": 3}', "Import a file"),
        (json.dumps(samples.ENCOUNTER, indent=2)[:-9], "cut off"),
        ("Party:\n" + json.dumps(samples.ENCOUNTER), "no other text"),
        ('{"a":' * 5000, "at most 20 levels"),
        (json.dumps({"SavedEncounters.a": "[" * 5000}), "at most 20 levels"),
        (json.dumps({"a": "b" * 200_000}), "Import a file"),
    ],
    ids=range(7),
)
def test_unreadable_json_adds_nothing(text, expected):
    driver = paste_text(text).tap_buttons("Add these")
    assert expected in driver.get_text("notice")
    assert not driver.fight.creatures


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_large_file_changes_nothing_until_added(encoding):
    driver = AppDriver().swing_sword()
    before = driver.app.session.encounter, driver.app.state.public_scene
    import_json(driver, samples.DND5E_NPC | {"img": "x" * 4_000_000}, encoding)
    assert "Kiln Wight" in driver.get_text("sheet")
    assert (driver.app.session.encounter, driver.app.state.public_scene) == before
    assert sum(map(len, driver.app.settings.find_texts("draft:").values())) < 1_000
    assert "Kiln Wight" in get_names(driver.tap_buttons("Add these"))
    assert "Kiln Wight" in driver.tap_buttons("Undo").get_text("sheet")


def test_invalid_files_are_rejected_with_cause():
    for content, expected in [
        (b'{"a": 1}', "Open5e"),
        (b'{"name": "Og', "cut off"),
        (b"[" * 6000, "at most 20 levels"),
        (b"[" + b" " * MAX_FILE_BYTES, "at most 10 MB"),
        (b'{"snapcheck":3' + b" " * 4_000_000, "at most 3 MB"),
        (b"\x00\x00\x00\x18ftypmp42", "not from Snapcheck"),
    ]:
        assert expected in AppDriver().import_file(content).get_text("notice")


def test_file_keeps_waiting_text_and_can_be_discarded():
    driver = import_json(paste_text("Ogre").tap_buttons("Play"), samples.OPEN5E_V1)
    assert "Kiln Wight" in driver.get_text("sheet")
    assert get_names(driver.tap_buttons("Discard the file", "Add these")) == ["Ogre"]


def test_one_list_of_an_export_is_added():
    driver = import_json(paste_text("").tap_buttons("Play"), samples.LIBRARY)
    driver.fill_field("List to add", "2").tap_buttons("Add these")
    assert get_names(driver) == ["Kiln Wight"]


def test_undo_restores_text_and_overrides_after_a_reload():
    driver = paste_text("3 gnolls").tap_buttons("One more Gnoll", "Add these", "Play").reload_tab()
    driver.tap_buttons("Undo", "Redo", "Undo", "Menu", "Edit encounter")
    assert get_pasted_text(driver) == "3 gnolls"
    assert len(driver.tap_buttons("Add these").fight.creatures) == 4
    assert not get_pasted_text(driver)


def test_undo_keeps_newer_text():
    driver = paste_text("Ogre").tap_buttons("Add these").fill_field("Paste creatures", "Imp")
    assert get_pasted_text(driver.tap_buttons("Undo")) == "Imp"


def test_rejected_command_keeps_the_text():
    driver = paste_text("200 gnolls").tap_buttons("Add these")
    driver.fill_field("Paste creatures", "Imp").tap_buttons("Add these")
    assert get_pasted_text(driver) == "Imp"


def test_added_text_is_bounded_and_in_no_export():
    driver = paste_text("")
    for _ in range(MAX_ARCHIVED_PASTES + 2):
        driver.fill_field("Paste creatures", "# SECRET\nOgre").tap_buttons("Add these")
    drafts = "".join(driver.app.settings.find_texts("draft:").values())
    assert drafts.count("SECRET") == MAX_ARCHIVED_PASTES
    assert b"SECRET" not in create_backup(driver.tap_buttons("Play"))
    assert "SECRET" not in repr([(e.state, e.metadata) for e in driver.app.session.history.entries])


def test_overrides_of_a_discarded_file_do_not_reach_the_next():
    driver = import_json(paste_text("Rat").tap_buttons("Play"), samples.OPEN5E_V1)
    driver.tap_buttons("One more Kiln Wight", "Discard the file", "Play")
    import_json(driver, samples.OPEN5E_V2).tap_buttons("Add these")
    assert sorted(get_names(driver)) == ["Kiln Wight", "Rat"]


def test_improved_initiative_copies_keep_their_numbers():
    combatants = [
        {"StatBlock": samples.STAT_BLOCK, "Alias": "", "IndexLabel": n, "CurrentHP": 10 * n}
        for n in (3, 1, 2)
    ]
    driver = paste_text(json.dumps(samples.ENCOUNTER | {"Combatants": combatants}))
    assert {c.name: c.hp_left for c in driver.tap_buttons("Add these").fight.creatures} == {
        f"Kiln Wight {n}": 10 * n for n in (1, 2, 3)
    }
