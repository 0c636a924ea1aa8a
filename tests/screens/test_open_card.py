"""While a card is open, every screen disables exactly the buttons that it would reject."""

import pytest

from snapcheck.app.session import PENDING_COMMAND_MESSAGE
from tests.app.driver import AppDriver

EDIT_ENCOUNTER = ("Menu", "Edit encounter")


def open_card():
    """Open a card in a fight with a turn order, a tag and a kept party that lacks a member."""
    driver = AppDriver().tap_buttons(*EDIT_ENCOUNTER, "Keep this party", "Remove Fighter")
    driver.tap_buttons("Gnoll 1", "Tag", "prone", "Menu", "Initiative", "Start")
    driver.cut_support("West near")
    assert driver.app.session.history.current_state.pending
    return driver


def open_screen(taps, drafts):
    driver = open_card().tap_buttons(*taps)
    for label, text in drafts.items():
        driver.fill_field(label, text)
    return driver


@pytest.mark.parametrize(
    ("taps", "drafts"),
    [
        (EDIT_ENCOUNTER, {"Paste creatures": "Ogre"}),
        ((*EDIT_ENCOUNTER, "Gnoll 1"), {}),
        ((*EDIT_ENCOUNTER, "Gnoll 1", "Tag"), {"New tag": "Blessed"}),
        ((*EDIT_ENCOUNTER, "Add a creature"), {"Name": "Ogre"}),
        ((*EDIT_ENCOUNTER, "Edit this scene", "Actions"), {}),
        (("Menu", "Initiative"), {}),
    ],
    ids=["encounter", "creature", "tags", "new creature", "scene", "initiative"],
)
def test_button_is_disabled_if_and_only_if_the_card_blocks_it(taps, drafts):
    controls = open_screen(taps, drafts).parse_controls().controls
    assert any("aria-disabled" in control.attrs for control in controls)
    for button in [control for control in controls if not control.is_field]:
        driver = open_screen(taps, drafts)
        driver.send_message(button.message)
        is_rejected = PENDING_COMMAND_MESSAGE in driver.get_text("notice")
        assert ("aria-disabled" in button.attrs) == is_rejected, button.name
        assert (button.attrs.get("title") == PENDING_COMMAND_MESSAGE) == is_rejected, button.name
