"""Random taps on the whole app. tests/browser/test_packs.py does the same on the built site."""

import pytest

from snapcheck.app.session import EncounterSession
from snapcheck.rules.errors import IllegalCommandError
from snapcheck.screens.play import controls
from tests.app.random_taps import tap_at_random


@pytest.mark.parametrize("seed", range(8))
def test_random_taps_preserve_invariants(seed):
    assert tap_at_random(seed) > 0.8


def test_random_taps_detect_enabled_button_that_is_rejected(monkeypatch):
    def reject_command(*_):
        raise IllegalCommandError("Injected error.")

    monkeypatch.setattr(EncounterSession, "execute_command", reject_command)
    with pytest.raises(AssertionError, match="was rejected: Injected error"):
        tap_at_random(0)


def test_random_taps_detect_faulty_undo_handler(monkeypatch):
    monkeypatch.setattr(controls.undo_entry, "function", lambda app: None)
    with pytest.raises(AssertionError, match="Undo did not restore"):
        tap_at_random(0)
