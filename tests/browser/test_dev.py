"""`make dev`: uncompiled sources, on unmodified PyScript and Pyodide."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import gm
from tests.checkout import ROOT, copy_sources


@pytest.fixture
def dev_url(tmp_path):
    """The URL of a development server, on a copy of the checkout in `tmp_path`."""
    (copy_sources(tmp_path) / "node_modules").symlink_to(ROOT / "node_modules")
    command = [sys.executable, "-m", "snapcheck.tooling", "dev", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path / "py", stdout=subprocess.PIPE) as server:
        yield re.search(r"http://\S+", server.stdout.readline().decode())[0]
        server.terminate()


def test_dev_server_runs_stock_runtime_and_reloads_edits(
    dev_url, tmp_path, new_page, wait_until_ready
):
    page = new_page(dev_url)
    stock_stdlib = page.request.get(f"{dev_url}pyodide/python_stdlib.zip").body()
    assert stock_stdlib == (ROOT / "node_modules/pyodide/python_stdlib.zip").read_bytes()
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {f"{dev_url}pyodide/python_stdlib.zip", f"{dev_url}pyscript/core.js"} <= set(fetched)
    gm.toggle_own_dice(page)
    gm.play_to_ladder(page)
    for _ in range(2):
        gm.tap_buttons(page, "Attack a rope")
        gm.get_button(page, "Cut").first.tap()
    gm.accept_all_cards(page)
    gm.expect_state(page, stage="final")

    menu_source = tmp_path / "py/snapcheck/screens/menu.py"
    menu_source.write_text(menu_source.read_text().replace("Who goes when", "An edit"))
    page.reload()
    gm.expect_state(wait_until_ready(page), stage="final")
    gm.tap_buttons(page, "Menu")
    expect(gm.get_button(page, "Initiative")).to_contain_text("An edit")
