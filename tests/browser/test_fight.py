import pytest
from playwright.sync_api import expect

from snapcheck.rules.fight import Fight
from tests.browser import gm

INITIAL_POSITIONS = {
    "Fighter": 3,
    "Rogue": 4,
    "Wizard": 5,
    "Gnoll 1": 8,
    "Gnoll 2": 9,
    "Gnoll 3": 10,
}


def get_saving_throw_names(page):
    return gm.get_card(page, "save").locator("li b").all_text_contents()


def test_fight_plays_from_first_swing_to_last_rope_and_undoes(page):
    assert gm.get_positions(page) == INITIAL_POSITIONS
    gm.expect_state(page, momentum=1, round=1, stage="intact")
    expect(gm.get_button(page, "Swing axe")).to_contain_text("33% snap")
    gm.toggle_own_dice(page)

    gm.tap_buttons(page, "Swing axe")
    gm.expect_state(page, momentum=3)
    expect(page.locator("#gauge")).to_contain_text("1–2 snap · 3 plank · 4–6 safe")
    gm.tap_faces(page, 2, 1)
    gm.expect_state(page, stage="initial")
    assert get_saving_throw_names(page) == ["Fighter", "Rogue", "Wizard"]
    gm.accept_card(page)

    gm.tap_buttons(page, "Swing axe")
    gm.expect_state(page, momentum=5)
    gm.tap_faces(page, 1)
    expect(page.locator('[data-face="1"]')).to_contain_text("West far rope d6: 1–2")
    gm.tap_faces(page, 1)
    assert get_saving_throw_names(page) == ["Gnoll 1", "Gnoll 2", "Gnoll 3"]
    expect(gm.get_card(page)).to_contain_text("no save: Fighter, Rogue and Wizard")
    gm.accept_card(page)
    expect(gm.get_card(page)).to_contain_text("Fighter 50 ft (5d6)")
    expect(gm.get_card(page)).to_contain_text("Gnoll 3 15 ft (1d6)")
    gm.accept_all_cards(page)
    gm.expect_state(page, momentum=6, stage="disastrous")

    gm.tap_buttons(page, "Attack a rope", "Cut East near", "Attack a rope", "Cut East far")
    gm.expect_state(page, stage="final")
    assert gm.get_positions(page) == dict.fromkeys(INITIAL_POSITIONS)
    expect(gm.get_fallers(page)).to_have_count(6)
    assert "Fighter is falling from 250 ft." in gm.get_log(page)

    while gm.get_button(page, "Undo").is_enabled():
        gm.tap_buttons(page, "Undo")
    gm.expect_state(page, momentum=1, stage="intact")
    assert gm.get_positions(page) == INITIAL_POSITIONS


def test_both_ends_fail_and_ladder_hangs_from_west_wall(page):
    gm.toggle_own_dice(page)
    gm.select_creature(page, "Gnoll 1")
    gm.tap_buttons(page, "Hold on", "Swing axe")
    gm.tap_faces(page, 1, 3)
    assert get_saving_throw_names(page) == ["Gnoll 2", "Gnoll 3"]
    gm.mark_failed(page, "Gnoll 3")
    gm.accept_card(page)
    gm.tap_buttons(page, "End round")
    gm.tap_faces(page, 1, 1)
    gm.expect_state(page, stage="worse", round=2)
    assert get_saving_throw_names(page) == ["Fighter", "Rogue", "Wizard"]
    gm.accept_card(page)
    gm.cut_support(page, "East far")
    page.get_by_label("Fighter 15 ft").fill("9")
    gm.accept_card(page)
    gm.expect_notice(page, "1d6 comes to a whole number from 1 to 6")
    page.get_by_label("Fighter 15 ft").fill("4")
    gm.accept_card(page)
    expect(gm.get_card(page)).to_contain_text("west wall")
    gm.tap_buttons(page, "Lets go: Rogue")
    gm.accept_card(page)
    gm.expect_state(page, stage="disastrous", momentum=4)
    assert "Fighter slams for 15 ft (1d6 = 4 damage)." in gm.get_log(page)
    assert "Rogue is falling from 280 ft." in gm.get_log(page)


def test_app_dice_reach_final_stage_and_differ_between_visits(new_page, new_profile):
    def play_fight(page):
        stages = ["intact"]
        while stages[-1] != "final":
            gm.tap_buttons(page, "Swing axe")
            if gm.get_button(gm.wait_for_reveal(page), "Roll for them").count():
                gm.tap_buttons(page, "Roll for them")
                expect(gm.get_card(page)).to_contain_text("vs 12")
                for button in gm.get_button(page, "Saves").all():
                    button.tap()  # override to a success, to keep the headcount
            gm.accept_all_cards(page)
            stages.append(page.locator("main").get_attribute("data-stage"))
        assert {"initial", "disastrous"} <= set(stages)
        return gm.get_log(page)

    assert play_fight(new_page()) != play_fight(new_page(profile=new_profile()))


def test_broken_planks_open_gap_that_requires_jump(page):
    gm.toggle_own_dice(page)
    for _ in range(2):
        gm.tap_buttons(page, "End round")
        gm.tap_faces(page, 1, 3)
        assert get_saving_throw_names(page) == ["Wizard"]
        gm.accept_card(page)
    assert gm.get_positions(page)["Wizard"] == 4
    gm.select_creature(page, "Wizard")
    gm.get_button(page, "Step east").tap(force=True)
    gm.expect_notice(page, "Space 5 is an open gap")
    gm.tap_buttons(page, "Jump gap")
    gm.accept_card(page)
    gm.tap_faces(page, 6)
    assert gm.get_positions(page)["Wizard"] == 6
    gm.tap_buttons(page, "More", "Place", "East bank")
    assert gm.get_positions(page)["Wizard"] == 13


def test_undo_in_card_reverts_one_answer(page):
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Swing axe")
    gm.tap_faces(page, 2, 4)
    gm.tap_buttons(page, "Undo")
    expect(gm.get_card(page, "support")).to_be_visible()
    gm.tap_buttons(page, "Undo")
    expect(gm.get_card(page, "check")).to_be_visible()
    gm.tap_buttons(page, "Redo", "Redo")
    assert get_saving_throw_names(page) == ["Gnoll 1", "Gnoll 2", "Gnoll 3"]


def test_new_card_ignores_second_tap(page):
    gm.toggle_own_dice(page)
    disabled_flags = page.evaluate("""() => {
        const axe = document.querySelector('[data-arg*="Swing axe"]');
        const { x, y } = axe.getBoundingClientRect();
        axe.click();
        document.elementFromPoint(x + 20, y + 20).click();
        return [...document.querySelectorAll("[data-question] button")].map((b) => b.disabled);
    }""")
    assert disabled_flags == [True] * 9
    expect(gm.get_card(page, "check")).to_be_visible()
    expect(page.locator('[data-face="1"]')).to_be_enabled()


def test_double_tap_does_not_reach_control_that_appears_under_pointer(page):
    record_button_js = """() => addEventListener("click", ({ clientX, clientY }) => {
        window.buttonUnderPointer = document.elementFromPoint(clientX, clientY).closest("button");
    })"""
    page.evaluate(record_button_js)
    for name in ("More", "Attack a rope", "Cut West near", "All saved", "Momentum", "Play"):
        gm.tap_buttons(page, name)
        assert page.evaluate("buttonUnderPointer") is None, name


def test_tap_selects_animated_token(page):
    page.locator('[data-creature="Rogue"]').tap()
    gm.tap_buttons(page, "Step west")
    assert gm.get_positions(page)["Rogue"] == 3


def test_overrule_edits_momentum_planks_supports_and_roster(page):
    gm.tap_buttons(page, "Menu", "Overrule", "Lower momentum")
    gm.expect_notice(page, "Momentum cannot go below 1.")
    gm.tap_buttons(
        page, "Raise momentum", "Space 3", "Open gap", "Fray East far", "Next round, no check"
    )
    gm.expect_state(page, momentum=2, round=2)
    assert gm.get_positions(page)["Fighter"] == 2
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Momentum 2", "Force a check")
    gm.tap_faces(page, 1)  # the frayed rope snaps, so no support die is requested
    assert get_saving_throw_names(page) == ["Gnoll 1", "Gnoll 2", "Gnoll 3"]
    gm.accept_card(page)
    gm.tap_buttons(page, "More", "Attack a rope", "Mend East far")
    gm.expect_state(page, stage="intact")
    gm.select_creature(page, "Rogue")
    gm.tap_buttons(page, "More", "Edit Rogue", "Remove", "More", "Add a creature", "Another Gnoll")
    assert gm.get_positions(page) == {
        **{name: space for name, space in INITIAL_POSITIONS.items() if name != "Rogue"},
        "Fighter": 2,
        "Gnoll 4": 12,
    }


def test_fight_without_creatures_describes_targets_and_requests_headcount(new_page, site_url):
    page = new_page(gm.create_link(site_url, Fight()))
    gm.cut_support(page, "West near")
    expect(gm.get_card(page)).to_contain_text(
        "Everyone on the west half who was not holding on saves or falls."
    )
    gm.accept_card(page)
    gm.cut_support(page, "West far")
    gm.accept_card(page)
    gm.tap_buttons(page, "One more", "One more")
    gm.accept_card(page)
    gm.expect_state(page, stage="disastrous", momentum=3)


def test_unexpected_error_rolls_back_fight(page, error_log):
    error_log.allow_errors(r"Traceback[\s\S]*JSONDecodeError")
    gm.tap_buttons(page, "Swing sword")
    gm.get_button(page, "Swing sword").evaluate("button => button.dataset.arg = 'broken'")
    gm.tap_buttons(page, "Swing sword")
    gm.expect_notice(page, "The fight is as it was.")
    gm.expect_state(page, momentum=2)
    gm.tap_buttons(page, "Stand still")
    gm.expect_state(page, momentum=1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_reload_does_not_replay_animations(new_page, new_profile, wait_until_ready, motion):
    page = new_page(profile=new_profile(reduced_motion=motion))
    gm.toggle_own_dice(page)
    gm.play_to_ladder(page)
    page.reload()
    wait_until_ready(page)
    infinite_flags = page.evaluate(
        """() => document.getAnimations().filter((a) => a.playState === "running")
            .map((a) => a.effect.getTiming().iterations === Infinity)"""
    )
    assert all(infinite_flags)
    assert bool(infinite_flags) == (motion == "no-preference")
