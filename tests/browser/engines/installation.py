"""Skips or fails a test whose browser is not installed."""

import os
import sys

import pytest


def require_browser(is_installed, message):
    """Unless `is_installed`, fail with `message` in CI on Linux, and skip elsewhere."""
    if not is_installed:
        if sys.platform == "linux" and os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message)
