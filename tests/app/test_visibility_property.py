"""Under random GM actions, the players' scene changes only when the GM plays or asks to show."""

from random import Random

import pytest

from snapcheck.serialization.links import encode_link
from snapcheck.serialization.player_snapshot import build_player_snapshot
from tests.app.audience import (
    add_creature,
    get_badge,
    get_sent_links,
    go_live,
    open_second_window,
    run_heartbeats,
)
from tests.app.driver import AppDriver

ACTION_COUNT = 50


def encode_open_encounter(driver):
    return encode_link(
        build_player_snapshot(
            driver.app.session.encounter.name, driver.app.session.history.current_entry
        )
    )


class VisibilityModel:
    """A GM's tab with a second window and a live link, and a model of what those should show.

    Each action returns the players' link that it should show, or None if it should show nothing.
    """

    def __init__(self, seed):
        self.rng = Random(seed)
        self.gm = go_live(AppDriver(seed=seed))
        self.browser = self.gm.browser
        self.window = open_second_window(self.gm)
        self.expected_link = encode_open_encounter(self.gm)

    def tap_any_button(self, driver, prefix):
        controls = [c for c in driver.parse_controls().controls if c.name.startswith(prefix)]
        if controls := [c for c in controls if "aria-disabled" not in c.attrs and not c.is_field]:
            driver.send_message(self.rng.choice(controls).message)

    def close_screen(self, driver):
        if driver.screen != "play":
            driver.tap_buttons("Close")

    def create_secret_fight(self):
        return (
            AppDriver()
            .paste_creatures(f"Secret {self.rng.randrange(10**6)}")
            .swing_sword(self.rng.randrange(3))
        )

    # Actions that must show nothing

    def open_saved_encounter(self):
        self.tap_any_button(self.gm.open_encounters(), "Open Bridge")

    def duplicate_encounter(self):
        self.tap_any_button(self.gm.open_encounters(), "Duplicate")

    def delete_encounter(self):
        self.tap_any_button(self.gm.open_encounters(), "Delete")

    def create_encounter(self):
        self.gm.open_encounters().tap_buttons("New encounter")

    def import_file(self):
        self.gm.import_file(
            self.create_secret_fight().tap_buttons("Share", "Save file").files[0][1]
        )

    def open_link(self):
        self.gm.navigate_to(self.create_secret_fight().copy_link())

    def edit_encounter(self):
        add_creature(self.gm, "Beholder")
        self.tap_any_button(self.gm, self.rng.choice(["Undo", "Remove ", "Keep this party"]))

    def edit_in_subscreen(self):
        self.gm.tap_buttons("Menu", "Edit encounter", "Add a creature").fill_field(
            "Name", "Mimic"
        ).tap_buttons("Add")
        self.gm.tap_buttons("Edit this scene", "Actions", "Add an action")

    def prepare_unshown_encounter(self):
        if get_badge(self.gm) != "Shown":
            self.tap_any_button(self.gm, "Undo")

    def reload_tab(self):
        self.gm = self.gm.reload_tab()

    def reload_while_editing(self):
        self.gm = add_creature(self.gm, "Lich").reload_tab()

    def reload_window(self):
        self.window = self.window.reload_tab()

    def reopen_tab(self):
        self.rng.choice([self.gm.close_tab, self.gm.kill_tab])()
        self.gm = AppDriver(self.browser)
        run_heartbeats(self.window)

    def edit_in_second_tab(self):
        other = add_creature(AppDriver(self.browser), "Vampire")
        other.close_tab()

    def delete_in_second_tab(self):
        other = AppDriver(self.browser).open_encounters()
        self.tap_any_button(other, "Delete")
        other.close_tab()

    def conflict_with_second_tab(self):
        self.gm.is_asleep = True
        self.edit_in_second_tab()
        add_creature(self.gm, "Wraith")
        self.gm.is_asleep = False

    def toggle_storage(self):
        database = self.browser.database
        database.is_blocked = not database.is_blocked

    def run_heartbeats(self):
        run_heartbeats(self.gm, self.window)

    # Actions that show the open encounter

    def play_action(self):
        self.gm.tap_buttons("Swing sword" if self.gm.fight.momentum < 3 else "Stand still")
        return encode_open_encounter(self.gm)

    def tap_play(self):
        self.gm.tap_buttons("Menu", "Edit encounter", "Play")
        return encode_open_encounter(self.gm)

    def show_players(self):
        link = encode_open_encounter(self.gm.tap_buttons("Menu", "Show players"))
        assert self.gm.page.layers == self.window.page.layers
        self.gm = self.gm.reload_tab()
        assert self.gm.page.layers == self.window.page.layers
        return link

    def go_live(self):
        self.gm.tap_buttons("Share", "For the players")
        self.tap_any_button(self.gm, "Stop")
        self.gm.tap_buttons("Go live")
        return encode_open_encounter(self.gm)


ACTIONS = [
    VisibilityModel.open_saved_encounter,
    VisibilityModel.duplicate_encounter,
    VisibilityModel.delete_encounter,
    VisibilityModel.create_encounter,
    VisibilityModel.import_file,
    VisibilityModel.open_link,
    VisibilityModel.edit_encounter,
    VisibilityModel.edit_in_subscreen,
    VisibilityModel.prepare_unshown_encounter,
    VisibilityModel.reload_tab,
    VisibilityModel.reload_while_editing,
    VisibilityModel.reload_window,
    VisibilityModel.reopen_tab,
    VisibilityModel.edit_in_second_tab,
    VisibilityModel.delete_in_second_tab,
    VisibilityModel.conflict_with_second_tab,
    VisibilityModel.toggle_storage,
    VisibilityModel.run_heartbeats,
    VisibilityModel.play_action,
    VisibilityModel.play_action,
    VisibilityModel.tap_play,
    VisibilityModel.show_players,
    VisibilityModel.go_live,
]


@pytest.mark.parametrize("seed", range(12))
def test_players_scene_changes_only_when_gm_plays_or_shows(seed):
    model, action_names = VisibilityModel(seed), []
    for _ in range(ACTION_COUNT):
        action = model.rng.choice(ACTIONS)
        action_names.append(action.__name__)
        previous_gm, previous_link = model.gm, model.expected_link
        previous_gm.live_connection.calls.clear()

        model.expected_link = action(model) or previous_link
        model.close_screen(model.gm)

        assert encode_link(model.window.app.mode.snapshot) == model.expected_link, action_names
        links = [*get_sent_links(previous_gm), *get_sent_links(model.gm)]
        assert set(links) <= {previous_link, model.expected_link}, action_names
        if action is VisibilityModel.go_live:
            assert links, action_names
        assert links[-1:] in ([], [model.expected_link]), action_names
        assert get_badge(model.gm) is not None, action_names
        if get_badge(model.gm) == "Shown":
            assert encode_open_encounter(model.gm) == model.expected_link, action_names
