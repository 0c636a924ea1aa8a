"""Undo and Redo restore the exact state, including dice, draft answers and presets."""

import pytest

from snapcheck.storage.presets import get_default_party, get_scenes
from tests.app.driver import AppDriver

SEEDS = range(12)


def get_rolls(driver):
    return {
        saving_throw.creature.name: saving_throw.roll
        for saving_throw in driver.app.session.history.current_state.question.throws
    }


def get_slam_totals(driver):
    return {
        hit.creature.name: hit.total
        for hit in driver.app.session.history.current_state.question.hits
    }


def advance_to_slam(driver):
    return driver.cut_support("West near").accept_card().cut_support("West far").accept_card()


def create_fallers(driver):
    driver.tap_buttons("My own dice").cut_support("West near").mark_failed(
        "Fighter", "Rogue"
    ).accept_card()
    return driver.tap_buttons("End round").tap_faces(6)


def test_entered_face_is_not_reused_after_undo():
    def reroll_check(seed):
        driver = (
            AppDriver(seed=seed)
            .tap_buttons("My own dice", "Swing axe")
            .tap_faces(1)
            .tap_buttons("Undo", "Roll for me")
        )
        return driver.get_log()[1]

    def reroll_fall(seed):
        driver = (
            create_fallers(AppDriver(seed=seed))
            .tap_buttons("Rogue", "Roll d12: Rogue")
            .tap_faces(1)
        )
        return driver.tap_buttons("Undo", "Roll for me").get_text("log")[:20]

    def reroll_damage(seed):
        driver = (
            advance_to_slam(AppDriver(seed=seed).tap_buttons("My own dice"))
            .fill_field("Fighter", "30")
            .accept_card()
        )
        return get_slam_totals(
            driver.tap_buttons("Undo").fill_field("Fighter", "").tap_buttons("Roll for me")
        )["Fighter"]

    for reroll in (reroll_check, reroll_fall, reroll_damage):
        assert len(set(map(reroll, SEEDS))) > 3


def test_rolled_die_is_reused_for_same_creature():
    driver = AppDriver().tap_buttons("Gnoll 1", "Place", "Space 2").cut_support("West near")
    expected = get_rolls(driver.tap_buttons("Foes only", "Roll for them"))
    assert len(set(expected.values())) > 1
    assert get_rolls(driver.tap_buttons("Undo", "Roll for them")) == expected
    assert (
        get_rolls(
            driver.accept_card().reload_tab().tap_buttons("Undo", "Undo", "Undo", "Roll for them")
        )
        == expected
    )


def test_corrected_saving_throw_does_not_reroll_other_slams():
    driver = advance_to_slam(AppDriver())
    expected = get_slam_totals(driver)
    del expected["Gnoll 1"]
    assert get_slam_totals(driver.tap_buttons("Undo", "Fails: Gnoll 1").accept_card()) == expected


def test_new_action_rolls_new_dice():
    driver, checks = AppDriver(), set()
    for _ in range(20):
        checks.add(driver.tap_buttons("Swing axe").get_log()[1])
        driver.tap_buttons("Undo")
    assert len(checks) > 3


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_undo_and_redo_restore_draft_answers(is_reloaded):
    driver = (
        AppDriver()
        .tap_buttons("My own dice")
        .cut_support("West near")
        .tap_buttons("Roll for them", "Fails: Fighter")
    )
    cards = []
    for change in (
        lambda: None,
        lambda: driver.cut_support("West far").mark_failed("Gnoll 1", "Gnoll 2"),
        lambda: driver.fill_field("Gnoll 3", "4"),
        lambda: driver.tap_buttons("Lets go: Gnoll 3"),
    ):
        change()
        cards.append(driver.page.regions["dock"])
        driver.accept_card()
    driver = driver.reload_tab() if is_reloaded else driver
    docks = [
        driver.tap_buttons(label).page.regions["dock"] for label in ["Undo"] * 5 + ["Redo"] * 4
    ]
    assert docks[:3] + docks[4:5] == cards[::-1]
    assert docks[6:] == cards[1:]


def test_undo_of_check_preserves_fall_rolls():
    driver = (
        create_fallers(AppDriver()).tap_buttons("End round").tap_faces(7, 9, 6).tap_buttons("Undo")
    )
    assert driver.app.session.history.current_state.question.kind == "check"
    assert {"Fighter rolled 7", "Rogue rolled 9"} <= {
        line[:-25] for line in driver.tap_faces(5).get_log()
    }


def test_undo_of_start_over_restores_open_card():
    driver = AppDriver().cut_support("West near").tap_buttons("Roll for them")
    before = driver.app.session.history.current_state
    assert driver.open_encounters().tap_buttons("Start over").fight.stage == "intact"
    assert driver.tap_buttons("Undo").app.session.history.current_state == before


def test_undo_caption_names_undone_entry():
    assert "Undone: Swing sword (+1)." in AppDriver().swing_sword().tap_buttons("Undo").get_text(
        "caption"
    )


def test_undo_and_redo_apply_to_saved_scene():
    def list_saved_scenes():
        return [(scene.name, scene.worse.damage) for scene in get_scenes(driver.app.settings)]

    driver = (
        AppDriver()
        .tap_buttons("Menu", "Edit encounter", "Blank scene")
        .fill_field("Scene name", "Roof")
    )
    driver.tap_buttons("Worse").fill_field("Damage dice", "9d6").tap_buttons("Basics")
    assert list_saved_scenes() == [("Roof", "9d6")]
    driver.tap_buttons("Undo")
    assert list_saved_scenes() == [("Roof", "2d6")]
    driver.tap_buttons("Drop from my scenes")
    assert list_saved_scenes() == []
    driver = driver.reload_tab().tap_buttons("Undo")
    assert list_saved_scenes() == [("Roof", "2d6")]
    driver.tap_buttons("Redo")
    assert list_saved_scenes() == []


def test_undo_reverts_saved_party_and_edited_name():
    driver = AppDriver().tap_buttons("Menu", "Edit encounter", "Keep this party", "Laboratory")
    driver.fill_field("Encounter name", "Tower")
    assert [driver.tap_buttons("Undo").get_field_value("Encounter name") for _ in "12"] == [
        "Laboratory",
        "Bridge",
    ]
    assert get_default_party(driver.tap_buttons("Undo").app.settings) == ()
