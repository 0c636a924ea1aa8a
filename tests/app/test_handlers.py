"""The dispatcher selects a handler's first argument by the parameter's name, which mypy ignores."""

import importlib
import inspect
import pkgutil

import pytest

from snapcheck import screens
from snapcheck.app.app import App
from snapcheck.app.handlers import HANDLERS
from snapcheck.app.screen import Screen
from snapcheck.app.session import EncounterSession

for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
    importlib.import_module(module.name)


def test_handlers_of_every_kind_are_registered():
    assert any(handler.screen_class for handler in HANDLERS.values())
    assert any(handler.takes_session for handler in HANDLERS.values())


@pytest.mark.parametrize("name", sorted(HANDLERS))
def test_first_parameter_name_matches_its_annotation(name):
    handler = HANDLERS[name]
    parameter, *_ = inspect.signature(handler.function).parameters.values()
    if handler.screen_class:
        assert parameter.name == "self"
        assert issubclass(handler.screen_class, Screen)
    else:
        assert parameter.annotation is (EncounterSession if handler.takes_session else App)
        assert parameter.name in ("session" if handler.takes_session else "app", "_")
