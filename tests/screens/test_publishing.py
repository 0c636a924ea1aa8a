"""The cover, the scene card, the first visit's welcome, and faults of preparing."""

import re

import pytest

from snapcheck.illustration.silhouettes import get_figure
from snapcheck.rules.builtin_scenes import BLANK, MINE
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Cover, Fight
from snapcheck.serialization.links import decode_link
from tests.app.driver import AppDriver
from tests.screens.party import open_fight

EDIT_ENCOUNTER = "Menu", "Edit encounter"
NEW_ENCOUNTER = "Menu", "Encounters", "New encounter"


def get_names(driver, side):
    return [c.name for c in driver.fight.creatures if c.side == side]


def publish_encounter():
    author = AppDriver().tap_buttons(*NEW_ENCOUNTER, "Blank scene")
    author.fill_field("Scene name", "The Fly Gallery").tap_buttons("Done")
    author.fill_field("Paste creatures", "Party:\nAsh\nFoes:\n2 Stagehands").tap_buttons(
        "Add these"
    )
    author.fill_field("Introduction", "The curtain <b>burns</b>.").fill_field("Author", "The Guild")
    return author.fill_field("Notes for the GM", "The baron lies.").tap_buttons("Play")


def keep_party(driver, text):
    driver.tap_buttons(*NEW_ENCOUNTER)
    if driver.fight.creatures:
        driver.tap_buttons("Remove all")
    driver.fill_field("Paste creatures", f"Party:\n{text}")
    return driver.tap_buttons("Add these", "Keep this party")


def test_unplayed_encounter_opens_on_its_cover_and_takes_the_readers_party():
    reader = keep_party(AppDriver(), "Brakka\nIlse").navigate_to(publish_encounter().copy_link())
    assert reader.get_text("dock").startswith(
        "The Fly GalleryBy The GuildThe curtain &lt;b&gt;burns&lt;/b&gt;."
        "For the GM: The baron lies."
    )
    reader.tap_buttons("Play with my party")
    assert get_names(reader, "party") == ["Brakka", "Ilse"]
    assert get_names(reader, "foes") == ["Stagehand 1", "Stagehand 2"]
    assert reader.app.session.encounter.name == "The Fly Gallery"
    assert get_names(reader.tap_buttons("Undo"), "party") == ["Ash"]


def test_reader_with_no_party_is_taken_to_the_editor():
    reader = AppDriver(fragment=publish_encounter().copy_link()).tap_buttons("Play with my party")
    assert reader.screen == "edit"
    assert get_names(reader, "party") == []


def test_cover_survives_play_and_start_over_and_never_reaches_the_players():
    author = publish_encounter().tap_buttons("Run")
    assert decode_link(author.copy_link("For the players")).state.fight.cover == Cover()
    assert "Play with my party" not in AppDriver(fragment=author.copy_link()).list_buttons()
    author.open_encounters().tap_buttons("Start over The Fly Gallery", "Cover")
    assert "The baron lies." in author.get_text("dock")


def test_scene_card_and_rules_name_each_consequences_own_save():
    driver = open_fight(Fight(MINE, cover=Cover("Dust sifts down.")))
    assert "cannot see. Its save: Constitution." in driver.tap_buttons("Menu", "Rules").get_text(
        "sheet"
    )
    text = driver.tap_buttons("Scene card").get_text("sheet")
    for expected in (
        "Dust sifts down.",
        "+2 Blast or boom",
        "cannot see. Constitution, difficulty 12",
    ):
        assert expected in text
    assert 'data-qr="https://example.com/#' in driver.page.regions["sheet"]


def test_figure_can_be_picked_and_the_players_see_it():
    assert get_figure(Creature(1, "Stagehand")).silhouette == "warrior"
    driver = AppDriver().tap_buttons("Gnoll 1", "Edit Gnoll 1").fill_field("Figure", "mage")
    public = decode_link(driver.tap_buttons("Done").copy_link("For the players")).state.fight
    assert get_figure(public.creatures[3]).silhouette == "mage"


def test_ends_can_be_named_and_the_picture_tinted():
    driver = open_fight(Fight(BLANK))
    untinted = driver.page.layers
    driver.tap_buttons(*EDIT_ENCOUNTER, "Edit this scene").fill_field("Tint", "fire")
    driver.fill_field("The west end is called", "<stage left").tap_buttons("Close")
    assert [layer.id for layer in set(driver.page.layers) - set(untinted)].count("layer-gloom") == 1
    assert "&lt;stage left" in "".join(layer.markup for layer in driver.page.layers)
    driver.tap_buttons("Attack a support", "Destroy West near")
    assert "The &lt;stage left half shakes." in driver.get_text("dock")


@pytest.mark.parametrize(
    ("label", "screen", "creature_count"),
    [("Set up my fight", "edit", 0), ("Counter only", "play", 0), ("Just a fall", "falling", 6)],
)
def test_first_visit_offers_three_ways_on(label, screen, creature_count):
    driver = AppDriver().tap_buttons(label)
    assert driver.screen == screen
    assert len(driver.fight.creatures) == creature_count


def test_welcome_is_gone_after_the_first_action():
    driver = AppDriver()
    assert "Snapcheck" in driver.get_text("selection")
    assert "Snapcheck" not in driver.tap_buttons("Swing sword", "Undo").get_text("selection")


def test_party_kept_under_another_save_is_added_without_its_bonuses():
    driver = keep_party(AppDriver(), "Ilse, save +3").tap_buttons("Remove all")
    driver.fill_field("Name of the save", "Strength").tap_buttons("Add my party")
    assert [c.bonus for c in driver.fight.creatures] == [None]
    assert "were for Dexterity, and this encounter’s is Strength" in driver.get_text("notice")


def test_waiting_scene_edit_does_not_reach_another_scene():
    driver = AppDriver().cut_support("West near").tap_buttons(*EDIT_ENCOUNTER, "Edit this scene")
    driver.fill_field("Threat", "the lava").tap_buttons("Close").accept_card()
    assert driver.tap_buttons(*EDIT_ENCOUNTER, "Mine", "Edit this scene").fight.scene == MINE


def test_picking_the_airship_says_that_the_depth_changes():
    driver = (
        AppDriver().tap_buttons(*EDIT_ENCOUNTER).fill_field("Depth", "120").tap_buttons("Airship")
    )
    assert "from an unknown height, not 120 ft" in driver.get_text("notice")


def test_creatures_from_the_form_are_spread_out():
    driver = AppDriver().tap_buttons(*NEW_ENCOUNTER)
    for name in ("Ash", "Bo", "Cy"):
        driver.tap_buttons("Add a creature").fill_field("Name", name).fill_field("Side", "party")
        driver.tap_buttons("Add")
    driver.tap_buttons("Add a creature").fill_field("Name", "Orc").fill_field("How many", "2")
    assert list(driver.tap_buttons("Add").get_positions().values()) == [1, 2, 3, 12, 11]


def test_kept_party_is_replaced_only_by_nearly_the_same_one_and_is_named():
    driver = keep_party(AppDriver(), "Ash\nBo\nCy\nDi")
    assert "replaces Ash, Bo, Cy and Di." in keep_party(driver, "Ash\nBo\nCy\nEd").get_text(
        "notice"
    )
    keep_party(driver, "Ash\nBo\nCy\nEd\nFay\nGus\nHal")
    assert sum(name.startswith("Forget") for name in driver.list_buttons()) == 2


def test_encounters_get_distinct_names():
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "Mine", "Play").open_encounters()
    driver.tap_buttons("Duplicate Mine")
    for _ in range(21):
        driver.tap_buttons("New encounter", "Menu", "Encounters")
    driver.tap_buttons("New encounter", "Mine", "Menu", "Encounters")
    driver.fill_field("Find by name", "Mine").tap_buttons("Duplicate Mine")
    assert sorted(driver.get_saved_names()) == ["Mine", "Mine 2", "Mine 3", "Mine 4"]


def test_cover_survives_a_reload_and_then_keeps_the_readers_own_heroes():
    reader = AppDriver(fragment=publish_encounter().copy_link()).reload_tab()
    assert "Removed Ash." in reader.tap_buttons("Play with my party").get_text("notice")
    reader.fill_field("Paste creatures", "Party:\nBo").tap_buttons("Add these", "Play", "Cover")
    assert "Play with my party" not in reader.list_buttons()
    assert "The baron lies." not in reader.reload_tab().get_text("dock")


def test_party_larger_than_the_authors_is_spread_out():
    reader = keep_party(AppDriver(), "A\nB\nC\nD").navigate_to(publish_encounter().copy_link())
    creatures = reader.tap_buttons("Play with my party").fight.creatures
    assert len({c.position for c in creatures if c.side == "party"}) == 4


def test_scene_card_links_to_the_unplayed_encounter_and_says_whom_it_is_for():
    author = publish_encounter().tap_buttons("Run", "Share", "Print a card")
    assert "For a GM only" in author.get_text("sheet")
    reader = AppDriver(
        fragment=re.search('data-qr="[^#]*#([^"]*)', author.page.regions["sheet"])[1]
    )
    assert reader.fight.momentum == 1
    assert "Play with my party" in reader.list_buttons()
