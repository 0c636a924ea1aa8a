"""The wording of captions, cards and the log agrees with the fight."""

from dataclasses import replace

import pytest

from snapcheck.history.play_state import PlayState
from snapcheck.rules.fight import create_default_fight
from snapcheck.serialization.links import encode_link
from snapcheck.serialization.snapshot import Snapshot
from tests.app.driver import AppDriver

EDIT_ENCOUNTER = ("Menu", "Edit encounter")


def create_empty_fight():
    return AppDriver().tap_buttons("My own dice", *EDIT_ENCOUNTER, "Remove all", "Play")


def create_empty_ladder():
    return (
        create_empty_fight()
        .cut_support("West near")
        .accept_card()
        .cut_support("West far")
        .accept_card()
    )


def test_caption_lists_all_fallers_in_one_line():
    driver = (
        AppDriver().cut_support("West near").mark_failed("Fighter", "Rogue", "Wizard").accept_card()
    )
    assert "hangs sideways. Fighter, Rogue and Wizard fall." in driver.get_text("caption")


def test_foes_only_rolls_no_party_saving_throws():
    driver = (
        AppDriver()
        .tap_buttons("Gnoll 1", "Place", "Space 2")
        .cut_support("West near")
        .tap_buttons("Fails: Rogue", "Foes only")
    )
    saving_throws = driver.app.session.history.current_state.question.throws
    assert [each.creature.name for each in saving_throws if each.roll] == ["Gnoll 1"]
    assert [c.name for c in driver.accept_card().fight.fallers if c.side == "party"] == ["Rogue"]


def test_still_falling_lists_every_faller():
    driver = (
        AppDriver()
        .tap_buttons("My own dice")
        .cut_support("West near")
        .mark_failed("Fighter", "Rogue", "Wizard")
        .accept_card()
    )
    driver.tap_buttons("End round").tap_faces(6).tap_buttons("Rogue", "Roll d12: Rogue").tap_faces(
        5
    ).tap_buttons("End round").tap_faces(1, 1)
    assert "Still falling: Rogue." in driver.accept_card().tap_faces(6).get_log()


def test_jump_crosses_gap_or_is_logged_as_stationary():
    driver = AppDriver().tap_buttons("My own dice", "Fighter", "Jump gap").tap_faces(6)
    assert driver.get_log()[0] == "Fighter jumps on the spot: level ground leads to no gap."
    driver.tap_buttons(
        "Menu", "Overrule", "Space 6", "Open gap", "Play", "Jump gap"
    ).accept_card().tap_faces(6)
    assert "Fighter lands on space 7." in driver.get_log()


def test_fight_without_creatures_logs_one_slam():
    driver = create_empty_ladder()
    assert "takes a fall of 5 ft" in driver.get_text("dock")
    driver.accept_card().tap_buttons("End round").tap_faces(1)
    assert "difficult ground, or an open gap" in driver.get_text("dock")
    assert "takes a fall" not in driver.accept_card().get_text("dock")
    assert sum("slam into the wall" in line for line in driver.accept_card().get_log()) == 1


def test_empty_ladder_without_creatures_has_no_check():
    driver = create_empty_ladder().tap_buttons("One fewer").accept_card().tap_buttons("End round")
    assert driver.get_log()[-1] == "Nobody is out there, so there is no check."


def test_rules_screen_reflects_options():
    driver = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER)
        .tap_buttons("Advanced")
        .fill_field("Difficulty", "15")
        .fill_field("Trip margin", "4")
        .fill_field("Metres", "on")
    )
    rules = driver.tap_buttons("Menu", "Rules").get_text("sheet")
    assert "against 15. A minor save missed by up to 4" in rules
    assert " ft" not in rules
    assert "1.5 m spaces" in rules
    assert "Up to 60 m" in rules


def test_log_describes_edits():
    driver = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER)
        .fill_field("Difficulty", "15")
        .tap_buttons("Rogue")
        .fill_field("Hit points", "9")
    )
    assert driver.fill_field("Can fly", "on").tap_buttons("Done").get_log() == [
        "Difficulty 12 → 15.",
        "Rogue: can fly off → on, hit points none → 9.",
    ]


def test_log_shows_overruled_saving_throw_and_unrolled_damage():
    driver = (
        AppDriver()
        .tap_buttons("My own dice")
        .cut_support("West near")
        .tap_buttons("Roll for them", "Fails: Rogue")
        .accept_card()
    )
    (expected,) = [line for line in driver.get_log() if line.startswith("Rogue") and "save" in line]
    assert [line for line in driver.get_log() if "ruling" in line] == [expected]
    driver.cut_support("West far").accept_card(3)
    assert "Gnoll 3 slams for 15 ft (1d6 damage, not rolled)." in driver.get_log()


def test_creature_on_ground_cannot_act():
    driver = (
        AppDriver()
        .tap_buttons(*EDIT_ENCOUNTER)
        .fill_field("Depth", "100")
        .tap_buttons("Rogue", "Falls", "Land", "1 gone", "Rogue")
    )
    expected = "Rogue is on the ground below, and cannot act until rescued."
    assert driver.find_control("Swing axe").attrs["title"] == expected
    assert driver.tap_buttons("More").find_control("Attack a rope").attrs["title"] == expected


@pytest.mark.parametrize(
    ("orc_count", "instruction", "last_face"),
    [
        (3, "Roll a d10, again on 10", "9"),
        (4, "Roll a d10", "10 (0)"),
        (7, "Roll a d20, again on 14–20", "13"),
        (15, "Tap the one chosen", "21"),
    ],
)
def test_own_dice_prompt_uses_standard_dice(orc_count, instruction, last_face):
    driver = (
        AppDriver()
        .paste_creatures(f"{orc_count} orcs")
        .tap_buttons("My own dice", "End round")
        .tap_faces(1)
    )
    assert f'<h2 id="card-title">Plank: who? {instruction}</h2>' in driver.page.regions["dock"]
    assert driver.find_control(f"{last_face} Orc {orc_count}")


def test_scene_terms_are_used_verbatim():
    driver = AppDriver().tap_buttons("My own dice", *EDIT_ENCOUNTER, "Blank scene", "Supports")
    driver.fill_field("What supports do", "give way").fill_field(
        "One support", "oak props"
    ).tap_buttons("Minor")
    driver.fill_field("In a word", "falling rocks").tap_buttons("Initial").fill_field(
        "In a word", "dust"
    )
    driver.fill_field("Who is hit", "victim").tap_buttons("Close", "Heavy blow").tap_faces(1, 1)
    assert "Dust: who?" in driver.get_text("dock")
    text = driver.tap_faces(1).accept_card().get_text("selection") + driver.get_text("log")
    text += driver.tap_buttons("Menu", "Rules").get_text("sheet") + driver.tap_buttons(
        "Menu", "Overrule"
    ).get_text("sheet")
    assert [word for word in ("give ways", "rockses", "propses", "an oak") if word in text] == []
    assert "falling rocks" in text


def test_final_card_shows_each_creature_outcome():
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "Laboratory", "Edit this scene", "Final")
    driver.fill_field("They get a save", "on").tap_buttons("Close")
    for bench in ("West near", "West far", "East near", "East far"):
        driver.tap_buttons("Menu", "Overrule", f"Destroy {bench}")
        driver.mark_failed(*["Rogue"] * (bench == "East far")).accept_card(bench != "East near")
    assert "Escaped Fighter, Wizard, Gnoll 1, Gnoll 2 and Gnoll 3Buried Rogue" in driver.get_text(
        "dock"
    )
    assert driver.fight.aboard == ()


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        ("127.0.0.1:8000", True),
        ("localhost", True),
        ("[::1]:80", True),
        ("localhost.example", False),
    ],
)
def test_share_warns_about_local_host(host, is_local):
    driver = AppDriver()
    driver.base_url = f"http://{host}/"
    assert (
        "Other devices cannot open" in driver.tap_buttons("Share").get_text("sheet")
    ) == is_local


@pytest.mark.parametrize("repeats", [False, True])
def test_end_round_odds_are_conditional_if_hazard_repeats(repeats):
    fight = replace(create_default_fight(), lost=(0, 1), momentum=6)
    hazard = replace(fight.scene.disastrous, repeats=repeats)
    fight = replace(fight, scene=replace(fight.scene, disastrous=hazard))
    driver = AppDriver(fragment=encode_link(Snapshot(PlayState.from_fight(fight))))
    assert ("83% snap · if all stay on" in driver.get_text("controls")) == repeats
