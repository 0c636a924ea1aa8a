"""The loader: what shows before Python runs, and every way in which a start can fail."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from snapcheck.tooling.server import SiteHandler
from tests.serving import LocalServer

BLOCK_STORAGE_JS = """
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
  });
}
"""
SAVE_PREVIEW_JS = (
    "if (location.host) localStorage['snapcheck:scene-preview'] = '<svg id=mine></svg>'"
)
# Records, at every frame, which scene is visible.
RECORD_SCENES_JS = """
globalThis.shown = new Set();
(function recordScene() {
  const scene = document.getElementById("scene");
  if (scene?.checkVisibility()) {
    shown.add(scene.querySelector("#mine") ? "mine" : scene.children.length ? "default" : "none");
  }
  requestAnimationFrame(recordScene);
})();
"""


@pytest.fixture
def private_server(site_dir, tmp_path):
    """A server with a private copy of the site, which a test may corrupt."""
    with LocalServer(shutil.copytree(site_dir, tmp_path / "site")) as server:
        yield server


def find_asset(server, name):
    return next(server.directory.glob(f"assets/*/{name}"))


def stall_requests(profile, pattern="*.wasm"):
    """Stall the requests that match `pattern`, and return the list that collects their routes."""
    routes = []
    profile.route(f"**/{pattern}", lambda route: routes.append(route))  # noqa: PLW0108 (Playwright rejects a builtin)
    return routes


def expect_failure(page, message):
    expect(page.locator("#boot")).to_contain_text(message, timeout=60_000)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    expect(page.locator("#boot-progress")).to_be_hidden()
    assert page.locator("html").get_attribute("data-ready") is None


def test_page_runs_on_pyscript_and_pyodide(profile, new_page):
    profile.add_init_script(
        "globalThis.steps = []; addEventListener('py:progress', (e) => steps.push(e.detail))"
    )
    page = new_page()
    assert "Loaded Pyodide" in page.evaluate("steps")
    expect(page.locator("#boot")).to_be_hidden()


def test_picture_and_progress_show_before_python_loads(profile, new_page, wait_until_ready):
    stall_requests(profile, "python_stdlib.zip")
    page = new_page(waits=False)
    expect(page.locator("#scene svg").first).to_be_visible()
    page.wait_for_function("() => document.getElementById('boot-progress').value > 70")
    assert page.locator("#boot-progress").evaluate("bar => bar.value") < 80
    expect(page.locator("#boot")).to_contain_text("Downloading")
    profile.unroute("**/python_stdlib.zip")
    wait_until_ready(page)


def test_no_file_is_downloaded_twice(private_server, new_profile, new_page):
    new_page(private_server.url, profile=new_profile(service_workers="block"))
    assert len(private_server.requests) == len(set(private_server.requests))


def test_missing_webassembly_is_reported(profile, new_page):
    profile.add_init_script("delete globalThis.WebAssembly")
    page = new_page(waits=False)
    expect_failure(page, "Lockdown Mode")
    assert page.locator("[data-creature=Fighter]").bounding_box()["y"] > 50  # under the title


@pytest.mark.parametrize(
    "old_browser_js",
    [
        "Object.defineProperty(navigator, 'userAgent', { value: 'Chrome/111.0.0.0' })",
        "CSS.supports = (condition) => !condition.includes(':has')",
        "globalThis.RegExp = function () { throw new SyntaxError('invalid group'); }",
    ],
)
def test_old_browser_is_reported_before_any_download(old_browser_js, private_server, profile):
    profile.add_init_script(old_browser_js)
    page = profile.new_page()
    page.goto(private_server.url, wait_until="networkidle")
    assert "too old" in page.evaluate("document.getElementById('boot').innerText")
    assert page.evaluate("document.getElementById('boot-retry').hidden")
    assert not [path for path in private_server.requests if re.search("pyodide|pack|core", path)]


def test_wasm_compile_error_is_reported(private_server, new_page, error_log):
    error_log.allow_errors("CompileError")
    wasm = find_asset(private_server, "pyodide.asm.wasm")
    wasm.write_bytes(bytes(wasm.stat().st_size))
    expect_failure(new_page(private_server.url, waits=False), "update the browser")


@pytest.mark.parametrize(
    "name",
    ["pyodide.asm.wasm", "pyodide.asm.js", "python_stdlib.zip", "snapcheck.pack", "core.js"],
)
def test_failed_download_is_reported_and_retry_succeeds(
    name, private_server, new_page, wait_until_ready, error_log
):
    error_log.allow_errors(re.escape(name))
    file = find_asset(private_server, name)
    moved_file = file.rename(file.with_name("moved"))
    page = new_page(private_server.url, waits=False)
    expect_failure(page, "failed to download")
    moved_file.rename(file)
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").tap()
    wait_until_ready(page)


def test_retry_bypasses_truncated_file_in_http_cache(
    private_server, new_page, wait_until_ready, error_log
):
    error_log.allow_errors("snapcheck.pack")
    file = find_asset(private_server, "snapcheck.pack")
    content = file.read_bytes()
    file.write_bytes(content[:1000])
    page = new_page(private_server.url, waits=False)
    expect_failure(page, "failed to download")
    file.write_bytes(content)
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").tap()
    wait_until_ready(page)


def test_stall_offers_retry_and_can_recover(profile, new_page, wait_until_ready):
    routes = stall_requests(profile)
    profile.clock.install()
    page = new_page(waits=False)
    retry = page.get_by_role("button", name="Retry")
    for _ in range(100):  # each download in progress resets the stall timer
        profile.clock.fast_forward(30_000)
        if retry.is_visible() and "too long" in page.inner_text("#boot"):
            break
    else:
        pytest.fail("The stall was never reported.")
    routes[0].continue_()
    wait_until_ready(page)
    expect(retry).to_be_hidden()


def test_python_exception_is_reported_with_traceback(private_server, new_page, error_log):
    error_log.allow_errors("JSONDecodeError")
    main = find_asset(private_server, "main.py")
    main.write_text("import json; json.loads('{')".ljust(main.stat().st_size))
    expect_failure(new_page(private_server.url, waits=False), "failed to start")
    assert any("Traceback" in text and "json/decoder.py" in text for text in error_log.messages)


def test_page_starts_with_storage_blocked(profile, new_page):
    profile.add_init_script(BLOCK_STORAGE_JS)
    expect(new_page().locator("#boot")).to_be_hidden()


def test_page_starts_without_wasm_media_type(site_dir, new_page):
    class NoWasmTypeHandler(SiteHandler):
        def send_header(self, keyword, value):
            super().send_header(keyword, value.replace("application/wasm", "text/plain"))

    with LocalServer(site_dir, NoWasmTypeHandler) as server:
        expect(new_page(server.url).locator("#boot")).to_be_hidden()


@pytest.mark.parametrize(("fragment", "expected_scene"), [("", "mine"), ("#a-link", "none")])
def test_stored_preview_shows_unless_opening_link(
    fragment, expected_scene, profile, new_page, site_url
):
    stall_requests(profile)
    profile.add_init_script(SAVE_PREVIEW_JS)
    profile.add_init_script(RECORD_SCENES_JS)
    page = new_page(site_url + fragment, waits=False)
    page.wait_for_function("scene => shown.has(scene)", arg=expected_scene)
    assert page.evaluate("[...shown]") == [expected_scene]


def test_players_window_never_shows_stored_preview(profile, new_page, site_url):
    stall_requests(profile)
    profile.add_init_script(SAVE_PREVIEW_JS)
    state = json.dumps({"type": "NavigationState", "encounter_id": "", "tab_id": "a"})
    profile.add_init_script(f"history.replaceState({state!r}, '')")  # a reload, not a link
    profile.add_init_script(RECORD_SCENES_JS)
    page = new_page(site_url + "#players", waits=False)
    page.wait_for_function("() => shown.size")
    assert page.evaluate("[...shown]") == ["none"]


@pytest.mark.parametrize("fragment", ["#a-link", "#players"])
def test_link_hides_default_fight_while_loading(fragment, profile, new_page, site_url):
    stall_requests(profile)
    profile.add_init_script(RECORD_SCENES_JS)
    page = new_page(site_url + fragment, waits=False)
    page.wait_for_function("() => shown.size")
    assert page.evaluate("[...shown]") == ["none"]
    assert page.locator("main").inner_text().strip() == ""
    expect(page.locator("#boot")).to_be_visible()


def test_content_security_policy_blocks_inline_scripts(page, error_log):
    error_log.allow_errors("Content Security Policy")
    page.evaluate(
        """document.body.append(
            Object.assign(document.createElement("script"), { text: "globalThis.ran = true" }))"""
    )
    assert page.evaluate("globalThis.ran") is None
