import re

import pytest
from playwright.sync_api import expect

from tests.browser import gm

SUPPORTS = ("West near", "East near", "West far", "East far")
STAGES = ("initial", "worse", "disastrous", "final")


@pytest.mark.parametrize(
    ("scene", "action", "minor_text", "final_text"),
    [
        ("Laboratory", "Shoot", "A flask breaks.", "Rogue is buried."),
        ("Thin ice", "Fire magic", "A weak spot gives way.", "Rogue is under the ice."),
        ("Airship", "Swing axe", "A rail gives way.", "The gondola drops."),
        ("Mine", "Blast or boom", "Rocks fall.", "Rogue is buried."),
    ],
)
def test_builtin_scene_plays_to_final_stage_with_own_wording(
    page, scene, action, minor_text, final_text
):
    texts = []
    gm.toggle_own_dice(page)
    gm.tap_buttons(page, "Menu", "Edit encounter", scene, "Play", action)
    gm.tap_faces(page, 3, 1)
    gm.accept_all_cards(page)
    for stage, faces in zip(STAGES, ([1, 1], [1, 2], [1, 1], [1]), strict=True):
        gm.tap_buttons(page, action)
        for face in faces:
            texts.append(page.locator("main").aria_snapshot())
            gm.tap_faces(page, face)
        gm.accept_all_cards(page)
        gm.expect_state(page, stage=stage)
    assert minor_text in gm.get_log(page)
    assert final_text in gm.get_log(page)
    for screen in ("Rules", "Forecast", "Overrule", "Edit encounter", "Log"):
        gm.tap_buttons(page, "Menu", screen)
        texts.append(page.locator("main").text_content())
    assert re.findall(r"(?i)\b(?:rope|plank)", " ".join(texts)) == []


def test_custom_scene_is_edited_shared_and_played(page, new_page, new_profile):
    def fill_fields(fields):
        for label, text in fields.items():
            page.get_by_label(label, exact=True).fill(text)

    gm.tap_buttons(page, "Menu", "Edit encounter", "Blank scene")
    fill_fields({"Scene name": "Burning rooftop", "Threat": "the fire below"})
    gm.tap_buttons(page, "Actions", "Add an action")
    fill_fields({"Action 5": "Throw oil"})
    page.get_by_label("Effect 5").select_option("+2")
    gm.tap_buttons(page, "Supports")
    fill_fields({"One support is called": "beam", "West near support": "Ridge beam"})
    gm.tap_buttons(page, "Initial")
    page.get_by_label("What they suffer").select_option("Damage")
    fill_fields({"What happens": "Flames lick the {end} gable.", "Damage dice": "2d6 + fire"})
    gm.tap_buttons(page, "Final")
    expect(page.locator(".field .error")).to_contain_text("Write damage as dice")
    fill_fields({"Damage dice": "2D6 + 3"})
    gm.tap_buttons(page, "Final")
    page.get_by_label("What they suffer").select_option("A fall")
    gm.tap_buttons(page, "Done", "Play")

    recipient = new_page(gm.get_link(page), profile=new_profile())
    expect(recipient.get_by_role("heading", level=1)).to_have_text("Burning rooftop")
    gm.toggle_own_dice(recipient)
    gm.tap_buttons(recipient, "Throw oil")
    gm.tap_faces(recipient, 1, 1)
    gm.mark_failed(recipient, "Rogue")
    gm.accept_card(recipient)
    recipient.get_by_label("Rogue 2d6+3").fill("11")
    gm.accept_card(recipient)
    assert "Ridge beam breaks!Flames lick the west gable." in gm.get_log(recipient)
    assert "Rogue takes 2d6+3 = 11 damage." in gm.get_log(recipient)
    for support, stage in zip(SUPPORTS[1:], STAGES[1:], strict=True):
        gm.cut_support(recipient, support)
        gm.accept_all_cards(recipient)
        gm.expect_state(recipient, stage=stage)
    expect(gm.get_fallers(recipient)).to_have_count(6)

    gm.tap_buttons(page, "Menu", "Encounters", "New encounter", "Burning rooftop", "Play")
    expect(gm.get_button(page, "Throw oil")).to_be_visible()
