"""Which actions, chips and card buttons the play screen shows."""

from dataclasses import replace

import pytest

from snapcheck.rules.builtin_scenes import BRIDGE, LABORATORY
from snapcheck.rules.falling import Fall
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.scene import Action
from snapcheck.text.initials import assign_initials, shorten_names
from tests.app.driver import AppDriver, MarkupParser
from tests.screens.party import FIGHT, open_fight, update_creature

OWN_SCENE = replace(
    BRIDGE, actions=(*BRIDGE.actions, Action("Fireball", "+2"), Action("Duck", "-1"))
)


def list_controls(driver, region):
    return MarkupParser(driver.page.regions[region]).controls


def list_pressed(driver):
    return [c.name for c in list_controls(driver, "dock") if c.attrs.get("aria-pressed") == "true"]


@pytest.mark.parametrize(
    ("fight", "expected"),
    [
        (FIGHT, ["Stand still", "Swing sword", "Swing axe", "Jump gap"]),
        (replace(FIGHT, lost=(0, 1), momentum=10), ["Swing sword", "Swing axe", "Attack a rope"]),
        (replace(FIGHT, scene=LABORATORY), ["Stand still", "Run", "Shoot", "Overturn a table"]),
        (replace(FIGHT, scene=OWN_SCENE), ["Duck", "Swing sword", "Fireball", "Jump gap"]),
    ],
)
def test_row_has_the_main_actions_and_more_has_the_others(fight, expected):
    driver = open_fight(fight)
    assert [c.words[0] for c in list_controls(driver, "dock")] == [*expected, "More"]
    labels = {action.label for action in fight.scene.actions} | {"Quick move", "Wild move"}
    more_labels = {c.words[0] for c in list_controls(driver.tap_buttons("More"), "dock") if c.words}
    assert labels - more_labels == labels.intersection(expected)


def test_roster_folds_away_those_who_are_gone():
    fight = update_creature(FIGHT, "Ogre", damage_taken=59)
    fight = update_creature(fight, "Wren", status="landed", fall=Fall(300))
    driver = open_fight(update_creature(fight, "Ilse", down=True))
    names = [c.name.partition(",")[0] for c in list_controls(driver, "roster")]
    assert {c.name for c in FIGHT.creatures}.symmetric_difference(names) == {
        "Ogre",
        "Wren",
        "2 gone",
    }
    assert driver.tap_buttons("2 gone", "Ogre", "Damage", "5", "Heal").find_control("1 gone")


def test_chip_shows_grip_and_fall():
    fight = update_creature(FIGHT, "Wren", status="falling", fall=Fall(300, 2))
    text = open_fight(update_creature(fight, "Ilse", holding=True)).get_text("roster")
    assert "Ilse 22/22 holding" in text
    assert "Wren 18/18 d12 due" in text


@pytest.mark.parametrize(
    ("names", "short_names", "labels"),
    [
        (("Gnoll 1", "Gnoll 2", "Ghoul"), ["Gnoll 1", "Gnoll 2", "Ghoul"], ["G1", "G2", "Gh"]),
        (
            ("Goblin archer 1", "Goblin warrior 1", "Goblin warrior 2", "Goblin"),
            ["G.archer 1", "G.warrior 1", "G.warrior 2", "Goblin"],
            ["Ga1", "Gw1", "Gw2", "G"],
        ),
        (("Young red dragon", "Young red drake"), ["Y.dragon", "Y.drake"], ["Yr", "Ye"]),
        (("Wilhelmina", "Wilhelmine"), ["W.na", "W.ne"], ["W", "Wi"]),
        (("A", "a 1", "1", "11"), ["A", "a 1", "1", "11"], ["A", "A·2·1", "1", "1·4"]),
    ],
)
def test_similar_names_are_told_apart(names, short_names, labels):
    assert list(shorten_names(names).values()) == short_names
    assert list(assign_initials(names).values()) == labels


def test_saving_throw_card_marks_nothing_until_it_is_decided():
    fight = update_creature(FIGHT, "Wren", down=True)
    driver = open_fight(fight).tap_buttons("Ilse", "Tag", "prone").cut_support("West near")
    assert "Ilse needs 12 prone" in driver.get_text("dock")
    assert list_pressed(driver) == ["Fails: Wren"]
    driver.tap_buttons("Fails: Ilse", "Fails: Ilse", "Saves: Brakka")
    assert list_pressed(driver) == ["Fails: Wren", "Saves: Brakka", "Fails: Ilse"]


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_changed_mark_discards_the_undone_future(is_reloaded):
    driver = AppDriver().cut_support("West near").mark_failed("Rogue").accept_card()
    driver.tap_buttons("Undo", "Saves: Rogue", "Fails: Wizard")
    driver = driver.reload_tab() if is_reloaded else driver
    assert "Redo" not in driver.list_buttons()
    assert [c.name for c in driver.accept_card().reload_tab().fight.fallers] == ["Wizard"]


def test_lower_maximum_keeps_the_current_hit_points_up_to_it():
    driver = open_fight(update_creature(FIGHT, "Ilse", hp=20, damage_taken=8))
    driver.tap_buttons("Swing sword", "Ilse", "Edit Ilse")
    for maximum, expected in (("15", 12), ("6", 6)):
        driver.fill_field("Hit points", maximum).tap_buttons("Done", "Edit Ilse")
        assert driver.fight.get_creature(2).hp_left == expected
    driver.tap_buttons("Menu", "Encounters", "Start over")
    assert driver.fight.get_creature(2).hp_left == 6


def test_bare_tracker_says_each_step_of_the_collapse_on_a_card():
    driver = open_fight(Fight()).cut_support("West near").accept_card().cut_support("West far")
    assert "Whoever was on a hanging part counts as holding on." in driver.get_text("dock")
    assert "Those knocked out let go." in driver.accept_card().get_text("dock")
    driver.accept_card().cut_support("East near").cut_support("East far")
    assert "Everyone falls, with no save." in driver.get_text("dock")
    assert driver.accept_card().find_control("Track the fall")


def test_undo_of_start_keeps_the_typed_initiatives():
    driver = AppDriver().tap_buttons("Menu", "Initiative").fill_field("Rogue", "12.14")
    driver.fill_field("Wizard", "12,16").tap_buttons("Start")
    assert driver.page.attributes["data-turn"] == "Wizard"
    driver = driver.tap_buttons("Undo").reload_tab().tap_buttons("Menu", "Initiative")
    assert [driver.get_field_value(name) for name in ("Rogue", "Wizard")] == ["12.14", "12,16"]


@pytest.mark.parametrize("text", ["12.145", "1e3", "nan", "12.1.1"])
def test_invalid_initiative_is_named(text):
    driver = AppDriver().tap_buttons("Menu", "Initiative").fill_field("Rogue", text)
    assert f"at most two decimals, not “{text}”" in driver.tap_buttons("Start").get_text("notice")


def test_initiative_is_asked_for_each_round():
    options = Options(by_sides=True, initiative_each_round=True)
    driver = open_fight(replace(FIGHT, turn=(1, 2, 9, 10), options=options))
    driver.tap_buttons("My own dice", "Next", "End round").tap_faces(6)
    assert driver.screen == "initiative"
    assert driver.get_field_value("Party") == ""
    driver = driver.tap_buttons("Close").reload_tab().tap_buttons("Initiative")
    driver.fill_field("Party", "2").fill_field("Foes", "5").tap_buttons("Start")
    assert driver.page.attributes["data-turn"] == "Foes"
    driver.tap_buttons("Next", "End round").tap_faces(6).tap_buttons("Close", "Next")
    assert driver.page.attributes["data-turn"] == "Foes"
