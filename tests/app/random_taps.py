"""Taps enabled controls at random, and checks the app's invariants after every tap."""

import re
from random import Random
from typing import NamedTuple

from snapcheck.app.forms import form_state
from snapcheck.history.play_state import PlayState
from snapcheck.screens.editor import pasting
from snapcheck.screens.play import actions, answers, controls, creature_controls, gauge, keypad, log
from snapcheck.storage.settings import DRAFTS, PARTY_KEY, SCENE_PREFIX
from tests.app.driver import AppDriver, MarkupParser

TAP_COUNT = 500
FIELD_TEXTS = [
    "", "3", "-2", "40 ft", "1,000", "2d6+1", "<script>", "2 wolves\nOgre", "x" * 90, "{a}",
]  # fmt: skip
# The errors that an enabled control may report. Any other means that it should be disabled.
ALLOWED_ERRORS = (
    "needs mending|cannot go (below|above)|headcount|name first|tag first|Nothing was added|"
    "paste some creatures|whole number|Nothing has happened yet|at most 200|at most 9,999|"
    "nothing to stand on|depth must be more|Nothing is left|nothing is left"
)
# The notices that confirm a tap which has no other visible effect.
CONFIRMATIONS = "Copied|not added|will start with|Stopped"
# Every other handler ignores the second half of a double tap.
REPEATABLE_HANDLERS = (
    actions.tap_action,
    answers.adjust_headcount,
    answers.set_outcome,
    controls.redo_entry,
    controls.undo_entry,
    form_state.adjust_number,
    gauge.adjust_momentum,
    keypad.append_digit,
    keypad.delete_last_digit,
    log.LogScreen.show_page,
    pasting.adjust_count,
    creature_controls.step_creature,
)


class UndoableState(NamedTuple):
    """Everything that Undo must restore."""

    encounter_id: str
    name: str
    play_state: PlayState
    presets: dict[str, str]


def get_undoable_state(driver):
    encounter, settings = driver.app.session.encounter, driver.app.settings
    presets = settings.find_texts(SCENE_PREFIX) | settings.find_texts(PARTY_KEY)
    return UndoableState(encounter.id, encounter.name, encounter.history.current_state, presets)


def get_visible_output(driver):
    """Return what the GM can see, apart from the notice."""
    regions = {name: text for name, text in driver.page.regions.items() if name != "notice"}
    return regions, len(driver.files), driver.copied


class RandomTapper:
    def __init__(self, seed):
        self.rng, self.driver = Random(seed), AppDriver(seed=seed)
        self.effective_tap_count = self.rejection_check_count = self.undo_check_count = 0
        self._errors = []  # that the dispatcher has recovered from during the current tap
        recover_from = self.driver.dispatcher._recover_from

        def record_error(error):
            self._errors.append(error)
            recover_from(error)

        self.driver.dispatcher._recover_from = record_error

    def tap_random_control(self):
        driver = self.driver
        enabled_controls = [
            control
            for control in driver.parse_controls().controls
            if "aria-disabled" not in control.attrs and control.attrs.get("type") != "file"
        ]
        control = self.rng.choice(enabled_controls)
        is_repeatable = any(each.name == control.message.action for each in REPEATABLE_HANDLERS)
        assert ("data-repeats" in control.attrs) == is_repeatable, control.message.action
        field_value = [self.rng.choice(control.options or FIELD_TEXTS)] if control.is_field else []
        old_state, old_output = get_undoable_state(driver), get_visible_output(driver)
        old_history = driver.app.session.history
        self._errors.clear()

        driver.send_message(control.message, *field_value)

        has_effect = get_visible_output(driver) != old_output
        self.effective_tap_count += has_effect
        self._check_not_rejected(control, has_effect)
        check_page(driver)
        history = driver.app.session.history
        if (
            history.current_entry not in old_history.entries
            and history.can_undo
            and history.undo_entry().current_entry is old_history.current_entry
        ):
            check_changes_are_logged(old_state.play_state.fight, history)
            self._check_undo_and_redo(old_state)

    def _check_not_rejected(self, control, has_effect):
        """Check that the enabled `control` neither raised an error nor only showed a notice."""
        allowed = ALLOWED_ERRORS
        for error in self._errors:
            assert re.search(allowed, str(error)), f"{control.name!r} was rejected: {error}"
        if not has_effect and self.driver.app.notifications.notice:
            notice = self.driver.get_text("notice")
            is_allowed = re.search(f"{allowed}|{CONFIRMATIONS}", notice)
            assert is_allowed, f"{control.name!r} was rejected: {notice}"
        self.rejection_check_count += 1

    def _check_undo_and_redo(self, old_state):
        driver, screen = self.driver, self.driver.app.screen
        new_state = get_undoable_state(driver)
        entry = driver.app.session.history.current_entry
        has_invalid_drafts = bool(screen and screen.errors)
        driver.send_message(controls.undo_entry())
        if has_invalid_drafts and driver.app.session.history.current_entry is entry:
            driver.send_message(controls.undo_entry())  # the first only discarded those drafts
        assert get_undoable_state(driver) == old_state, "Undo did not restore the state."
        driver.send_message(controls.redo_entry())
        assert get_undoable_state(driver) == new_state, "Redo did not restore the state."
        self.undo_check_count += 1


def check_changes_are_logged(old_fight, history):
    """Check that the current entry names each creature and gap changed since `old_fight`."""
    if not old_fight.scene.supports:
        return
    fight = history.current_state.fight
    log_text = " ".join(line.text for line in history.current_entry.lines)
    old_creatures = {creature.id: creature for creature in old_fight.creatures}
    for creature in fight.creatures:
        old = old_creatures.get(creature.id, creature)
        has_moved = old.position != creature.position and fight.is_space(creature.position)
        if has_moved or old.status != creature.status:
            is_summarized = re.search(r"\d more|starts over", log_text)
            assert creature.name in log_text or is_summarized, (creature, log_text)
    if set(old_fight.gaps) - set(fight.gaps):
        assert re.search("Open |Space |starts over", log_text), log_text


def check_page(driver):
    """Check that the page escapes typed text and agrees with the fight."""
    fight = driver.fight
    assert "script" not in MarkupParser("".join(driver.page.regions.values())).tags
    assert driver.page.attributes["data-stage"] == fight.stage
    assert not re.search(r"\bd(5|7|9|11|1[3-9]|2[1-9])\b", driver.get_text("dock"))
    if not driver.app.session.history.current_state.pending:
        announcement = driver.app.notifications.announcement
        assert not (fight.fallers and "Still falling: nobody" in announcement)
        assert fight.has_ground or not fight.aboard


def check_reload(driver):
    driver.dispatcher.handle_page_hidden()
    expected_drafts = driver.app.settings.find_texts(DRAFTS.key)
    reloaded = driver.reload_tab()
    assert get_undoable_state(reloaded) == get_undoable_state(driver)
    assert reloaded.app.settings.find_texts(DRAFTS.key) == expected_drafts


def tap_at_random(seed):
    """Make TAP_COUNT random taps, and return the fraction that had a visible effect."""
    tapper = RandomTapper(seed)
    for _ in range(TAP_COUNT):
        tapper.tap_random_control()
    assert tapper.rejection_check_count == TAP_COUNT, tapper.rejection_check_count
    assert tapper.undo_check_count > TAP_COUNT // 20, tapper.undo_check_count
    check_reload(tapper.driver)
    return tapper.effective_tap_count / TAP_COUNT
