"""The Initiative and Tags screens, and a shared turn."""

from tests.app.driver import AppDriver


def get_initiatives(driver):
    return {c.name: c.initiative for c in driver.fight.creatures if c.initiative is not None}


def test_card_from_edit_or_removal_survives_reload():
    driver = AppDriver().cut_support("West near").accept_card().tap_buttons("Rogue", "Edit Rogue")
    driver = driver.fill_field("Hit points", "0").tap_buttons("Done").reload_tab().accept_card()
    assert [c.name for c in driver.fight.fallers] == ["Rogue"]
    driver.tap_buttons("Menu", "Initiative").fill_field("Wizard", "9").fill_field(
        "Rogue", "8"
    ).tap_buttons("Start")
    driver.tap_buttons("My own dice", "Next", "Next", "Next", "End round").tap_faces(6)
    driver = driver.tap_buttons("Edit Wizard", "Remove").reload_tab().tap_faces(1)
    assert (
        driver.app.session.history.current_state.displayed_fight.get_creature(2).status == "falling"
    )
    assert "Rogue rolled 1 on a d12" in " ".join(driver.get_log())


def test_fallers_list_due_roll_first_and_players_see_due_round():
    driver = (
        AppDriver()
        .tap_buttons("My own dice", "Wizard", "Edit Wizard", "Falls", "End round")
        .tap_faces(6)
    )
    driver.tap_buttons("Fighter", "Edit Fighter", "Falls", "Rogue", "Edit Rogue", "Falls")
    assert driver.get_text("selection").startswith(
        "Wizard is falling, with 2 more Round 2 · 300 ft · d12 due"
    )
    assert driver.tap_buttons("Menu", "Show players").get_text("fallers") == (
        "Fighter and Rogue d12 next round · 8% to land"
        "WizardRound 2 · 300 ft d12 this round · 8% to land"
    )


def test_ladder_momentum_is_headcount_for_gm_and_players():
    driver = (
        AppDriver()
        .tap_buttons("My own dice")
        .cut_support("West near")
        .accept_card()
        .cut_support("West far")
    )
    driver.mark_failed("Gnoll 1", "Gnoll 2").accept_card()
    gm_momentum = driver.page.attributes["data-momentum"]
    assert gm_momentum == "4"
    assert driver.tap_buttons("Menu", "Show players").page.attributes["data-momentum"] == "4"


def test_log_lists_hidden_creature_action_in_order():
    driver = (
        AppDriver()
        .tap_buttons("Gnoll 2", "Edit Gnoll 2")
        .fill_field("Hidden", "on")
        .tap_buttons("Done", "Gnoll 2")
    )
    driver.tap_buttons("Menu", "Initiative").fill_field("Gnoll", "20").tap_buttons(
        "Start", "All 3", "Swing sword"
    )
    assert driver.get_log()[-3:] == [
        f"Gnoll {n}: Swing sword (+1). Momentum {n + 1}." for n in (1, 2, 3)
    ]


def test_split_copies_keep_typed_initiative():
    driver = (
        AppDriver()
        .tap_buttons("Menu", "Initiative")
        .fill_field("Gnoll", "14")
        .tap_buttons("Split Gnoll", "Start")
    )
    assert get_initiatives(driver) == {"Gnoll 1": 14, "Gnoll 2": 14, "Gnoll 3": 14}


def test_initiative_draft_does_not_override_later_edit():
    driver = AppDriver().tap_buttons("Menu", "Initiative").fill_field("Rogue", "9")
    driver.tap_buttons("Menu", "Edit encounter", "Rogue").fill_field("Initiative", "30")
    assert get_initiatives(driver.tap_buttons("Menu", "Initiative", "Start")) == {"Rogue": 30}


def test_tag_draft_stays_with_its_creature():
    driver = AppDriver().tap_buttons("Menu", "Initiative", "Start", "Tag").fill_field("Rounds", "2")
    driver.tap_buttons("Close", "Next", "Tag", "prone")
    assert [tag.rounds for c in driver.fight.creatures for tag in c.tags] == [None]


def test_group_hold_on_is_one_entry():
    driver = (
        AppDriver()
        .tap_buttons("Menu", "Initiative")
        .fill_field("Gnoll", "14")
        .tap_buttons("Start", "All 3", "Hold on")
    )
    assert [c.name for c in driver.fight.creatures if c.holding] == [
        "Gnoll 1",
        "Gnoll 2",
        "Gnoll 3",
    ]
    assert not any(c.holding for c in driver.tap_buttons("Undo").fight.creatures)
