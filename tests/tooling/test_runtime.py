"""The reason for the Pyodide pin: see "Pyodide's version" in docs/hosting.md."""

import pytest

IOS_CHECK = "/iPad|iPhone|iPod/.test(navigator.userAgent)"


@pytest.mark.parametrize("script_name", ["pyodide.asm.js", "interpreter.js"])
def test_shipped_runtime_detects_ios(site_dir, script_name):
    (script,) = site_dir.glob(f"assets/*/{script_name}")
    assert IOS_CHECK in script.read_text(encoding="utf-8")
