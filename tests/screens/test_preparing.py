"""Pasting, picking a scene, saved parties and the scene editor."""

from snapcheck.rules.builtin_scenes import MINE
from snapcheck.storage.presets import get_default_party, get_parties
from tests.app.driver import AppDriver

WIGHT = "Kiln Wight\nLarge undead\nAC 15, HP 40/45, Speed 25 ft., fly 40 ft.\nDex +2\nTongs. Hot."


def open_empty_editor():
    return AppDriver().tap_buttons("Menu", "Edit encounter", "Remove all")


def save_party(driver, *names):
    if driver.fight.creatures:
        driver.tap_buttons("Remove all")
    driver.fill_field("Paste creatures", "\n".join(["Party:", *names]))
    return driver.tap_buttons("Add these", "Keep this party")


def get_party_names(driver):
    return [[c.name for c in party] for party in get_parties(driver.app.settings).values()]


def test_parsed_fields_are_previewed_and_added():
    driver = open_empty_editor().fill_field("Paste creatures", WIGHT)
    assert "40/45 hp · armour 15 · save +2" in driver.get_text("sheet")
    assert "speed 25 ft · flies · large" in driver.get_text("sheet")
    (wight,) = driver.tap_buttons("Add these").fight.creatures
    assert wight.hp_left == 40
    assert wight.hp == 45
    assert wight.armour == 15
    assert wight.bonus == 2
    assert wight.speed == 25
    assert wight.flies is True
    assert wight.size == "large"
    assert "Tongs. Hot." in wight.note


def test_hidden_marker_is_previewed_and_added():
    driver = open_empty_editor().fill_field(
        "Paste creatures", "Assassin (hidden), 78 hp\nGuard, 11 hp"
    )
    assert "78 hp · hidden" in driver.get_text("sheet")
    added = driver.tap_buttons("Add these").fight.creatures
    assert {c.name: c.hidden for c in added} == {"Assassin": True, "Guard": False}


def test_parsed_saving_throw_follows_method():
    driver = (
        open_empty_editor()
        .fill_field("Method", "under")
        .fill_field("Paste creatures", "Bandit HP 4, DEX 8")
    )
    (bandit,) = driver.tap_buttons("Add these").fight.creatures
    assert bandit.bonus is None
    assert bandit.score == 8


def test_preview_changes_survive_reload_and_typing():
    driver = open_empty_editor().fill_field("Paste creatures", "Scout\n2 orcs\nOgre")
    driver.tap_buttons("Foes: Scout", "One more Orc", "One fewer Ogre", "One fewer Ogre")
    driver = driver.reload_tab().tap_buttons("Menu", "Edit encounter")
    driver.fill_field("Paste creatures", "Imp\nScout\n2 orcs\nOgre").tap_buttons("Add these")
    assert {c.name: c.side for c in driver.fight.creatures} == {
        "Imp": "foes", "Scout": "party", "Orc 1": "foes", "Orc 2": "foes", "Orc 3": "foes",
    }  # fmt: skip


def test_retyped_count_overrides_preview():
    driver = open_empty_editor().fill_field("Paste creatures", "2 orcs").tap_buttons("One more Orc")
    assert (
        len(driver.fill_field("Paste creatures", "5 orcs").tap_buttons("Add these").fight.creatures)
        == 5
    )


def test_invalid_row_does_not_block_others():
    driver = open_empty_editor().fill_field("Paste creatures", "Scout\n2d4 orcs\nOgre")
    assert "1 row to check" in driver.get_text("sheet")
    assert [c.name for c in driver.tap_buttons("Add these").fight.creatures] == ["Scout", "Ogre"]
    assert "Line 2, “2d4 orcs”" in driver.get_text("notice")


def test_text_is_kept_if_no_row_can_be_added():
    driver = open_empty_editor().fill_field("Paste creatures", "2d4 orcs").tap_buttons("Add these")
    assert "Nothing was added. Line 1" in driver.get_text("notice")
    assert "2d4 orcs" in driver.get_text("sheet")


def test_invalid_row_can_be_renamed_and_included():
    driver = open_empty_editor().fill_field("Paste creatures", "Party:\nAC 12\nHP 5")
    driver.fill_field("Rename row 1", "Porter").tap_buttons("Include: Porter", "Add these")
    assert [(c.name, c.side, c.hp) for c in driver.fight.creatures] == [("Porter", "party", 5)]


def test_any_row_can_be_left_out_or_renamed():
    driver = open_empty_editor().fill_field("Paste creatures", "3 imps\n2 orcs\nOgre")
    driver.tap_buttons("Edit row Imp", "Leave out: Imp", "Edit row Orc", "Edit row Ogre")
    driver.tap_buttons("Leave out: Orc", "Include: Orc").fill_field("Rename row 2", "Guard ")
    driver.fill_field("Rename row 3", " ").tap_buttons("Add these")
    assert [c.name for c in driver.fight.creatures] == ["Guard 1", "Guard 2", "Ogre"]


def test_guessed_row_can_be_joined_to_row_above():
    driver = open_empty_editor().fill_field("Paste creatures", "Thorin\nDwarf Fighter\nHP 40/44")
    assert "Guess: Read as a creature, but it may describe “Thorin”" in driver.get_text("sheet")
    driver.tap_buttons("Join to above: Dwarf Fighter", "Separate Dwarf Fighter")
    (thorin,) = driver.tap_buttons("Join to above", "Add these").fight.creatures
    assert (thorin.name, thorin.hp_left, thorin.hp) == ("Thorin", 40, 44)
    assert thorin.note.startswith("Dwarf Fighter")


def test_joining_keeps_fields_of_row_above():
    driver = open_empty_editor().fill_field("Paste creatures", "Ogre, 9 hp\nClub, 20/30 hp, AC 5")
    (ogre,) = driver.tap_buttons("Edit row Club", "Join to above", "Add these").fight.creatures
    assert (ogre.hp_left, ogre.hp, ogre.armour) == (9, 9, 5)
    assert "20/30 hp" in ogre.note


def test_one_switch_turns_all_counts_into_initiative():
    driver = open_empty_editor().fill_field("Paste creatures", "6 Thorin\n4 Goblin")
    assert "Thorin 1 to Thorin 6" in driver.get_text("sheet")
    added = driver.tap_buttons("Numbers are initiative", "Add these").fight.creatures
    assert [(c.name, c.initiative) for c in added] == [("Thorin", 6), ("Goblin", 4)]


def test_bare_speed_is_in_metres_with_metres_on():
    driver = (
        open_empty_editor()
        .fill_field("Metres", "on")
        .fill_field("Paste creatures", "Worg, speed 15")
    )
    assert driver.tap_buttons("Add these").fight.creatures[0].speed == 50


def test_depth_is_restored_after_airship():
    driver = (
        open_empty_editor()
        .fill_field("Depth", "120")
        .tap_buttons("Play", "Swing sword", "Menu", "Edit encounter")
    )
    assert driver.tap_buttons("Airship").fight.depth is None
    driver.fill_field("Paste creatures", "Imp").tap_buttons("Add these")
    assert driver.tap_buttons("Bridge").fight.depth == 120


def test_saved_party_replaces_only_its_own_group():
    driver = save_party(save_party(open_empty_editor(), "Ash", "Bo", "Cy"), "Dee", "Eli")
    assert get_party_names(driver) == [["Dee", "Eli"], ["Ash", "Bo", "Cy"]]
    save_party(driver, "Ash", "Bo", "Fay")
    assert get_party_names(driver) == [["Ash", "Bo", "Fay"], ["Dee", "Eli"]]
    assert "replaces Ash, Bo and Cy." in driver.get_text("notice")
    assert get_party_names(driver.tap_buttons("Undo")) == [["Dee", "Eli"], ["Ash", "Bo", "Cy"]]


def test_saved_party_can_be_added_and_deleted():
    driver = save_party(save_party(open_empty_editor(), "Ash"), "Dee").tap_buttons(
        "Remove all", "Forget Dee"
    )
    assert get_party_names(driver) == [["Ash"]]
    assert get_default_party(driver.app.settings) == ()
    assert list(driver.tap_buttons("Add my party").get_positions()) == ["Ash"]
    assert get_party_names(driver.tap_buttons("Undo", "Undo")) == [["Dee"], ["Ash"]]


def test_backup_imports_each_party_once():
    driver = (
        save_party(save_party(open_empty_editor(), "Ash"), "Dee")
        .tap_buttons("Play")
        .open_encounters()
        .tap_buttons("Back up everything")
    )
    other = save_party(open_empty_editor(), "Zed").tap_buttons("Play")
    for _ in range(2):
        other.import_file(driver.files[-1][1]).tap_buttons("Close")
    assert get_party_names(other) == [["Zed"], ["Dee"], ["Ash"]]


def test_scene_editor_builds_mine_hazard_and_previews_card():
    driver = AppDriver().tap_buttons("Menu", "Edit encounter", "Blank scene", "Worse")
    driver.fill_field("In a word or two", "shedding stone").fill_field(
        "What happens", "The roof\nsheds stone."
    )
    driver.fill_field("Half on a save", "on").fill_field(
        "Comes again each round", "on"
    ).tap_buttons("Worse")
    assert driver.fight.scene.worse == MINE.worse
    driver.fill_field("Its own save", "Strength").fill_field(
        "Its own difficulty", "17"
    ).tap_buttons("Worse")
    text = driver.get_text("sheet")
    assert "The roof sheds stone.Strength save" in text
    assert "the rest take half.Fighter needs 17" in text


def test_saved_party_sets_saving_throw_method_of_new_encounter():
    driver = save_party(open_empty_editor().fill_field("Method", "under"), "Al, 8 hp, Dex 14")
    driver.open_encounters().tap_buttons("New encounter", "Play").cut_support("West near")
    assert "14 or under" in driver.get_text("dock")


def test_start_over_preserves_hiding_set_mid_fight():
    driver = (
        AppDriver()
        .swing_sword()
        .tap_buttons("Menu", "Edit encounter", "Gnoll 2")
        .fill_field("Hidden", "on")
    )
    driver.open_encounters().tap_buttons("Start over")
    assert [c.name for c in driver.fight.creatures if c.hidden] == ["Gnoll 3"]


def test_undo_discards_invalid_draft_first():
    driver = open_empty_editor().fill_field("Length", "wide").tap_buttons("Undo")
    assert driver.get_field_value("Length") == "60 ft"
    assert driver.fight.creatures == ()
    assert len(driver.tap_buttons("Undo").fight.creatures) == 6
