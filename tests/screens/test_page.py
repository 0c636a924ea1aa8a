"""Rendering reads the app's state and changes none of it."""

from copy import copy

import pytest

from snapcheck.screens.page import render_page
from tests.app.audience import go_live, open_second_window
from tests.app.driver import AppDriver
from tests.app.random_taps import RandomTapper


def get_mutable_state(app):
    """Return a copy of the state that is held outside `app.state`."""
    owners = {"notifications": app.notifications, "audience": app.audience, "screen": app.screen}
    return {
        "settings": dict(app.settings.stored),
        "rng": app.rng.getstate(),
        **{
            f"{owner_name}.{name}": copy(value) if isinstance(value, dict | list | set) else value
            for owner_name, owner in owners.items()
            for name, value in (vars(owner) if owner else {}).items()
        },
    }


def check_render_is_pure(driver):
    app = driver.app
    state, expected = app.state, get_mutable_state(app)
    render_page(app)
    assert app.state is state
    assert get_mutable_state(app) == expected


@pytest.mark.parametrize(
    "taps",
    [
        (),
        ("Rogue", "Place"),
        ("Rogue", "Edit Rogue"),
        ("Add a creature", "Someone new"),
        ("My own dice", "End round"),
        ("Share",),
        ("Log",),
        ("Menu",),
        ("Menu", "Edit encounter"),
        ("Menu", "Edit encounter", "Edit this scene", "Worse"),
        ("Menu", "Encounters"),
        ("Menu", "Falling"),
        ("Menu", "Forecast"),
        ("Menu", "Initiative"),
        ("Menu", "Initiative", "Start", "Tag"),
        ("Menu", "Overrule"),
        ("Menu", "Rules"),
        ("Menu", "Show players"),
    ],
    ids=" > ".join,
)
def test_render_changes_no_state(taps):
    check_render_is_pure(AppDriver().swing_sword().tap_buttons(*taps))


@pytest.mark.parametrize("text", ["120", "deep"], ids=["valid", "invalid"])
def test_render_does_not_commit_drafts(text):
    driver = AppDriver().tap_buttons("Menu", "Edit encounter").fill_field("Depth", text)
    check_render_is_pure(driver)
    assert driver.fight == AppDriver().fight


def test_render_changes_no_state_in_read_only_modes():
    gm = AppDriver()
    check_render_is_pure(AppDriver(fragment=gm.copy_link("For the players")))
    check_render_is_pure(AppDriver(fragment=go_live(gm).copy_link("For the players")))
    check_render_is_pure(open_second_window(gm))


def test_render_changes_no_state_after_random_taps():
    tapper = RandomTapper(seed=0)
    for _ in range(150):
        tapper.tap_random_control()
        check_render_is_pure(tapper.driver)
