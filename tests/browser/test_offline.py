"""Offline use, new releases, and the kinds of host the site must work on."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from snapcheck.tooling.server import SiteHandler
from tests.browsers import LAN_HOSTNAME
from tests.checkout import ROOT, copy_sources
from tests.serving import LocalServer

MENU_SCREENS = ("Falling", "Encounters", "Edit encounter", "Forecast", "Rules", "Show players")
# Resolves when the worker has tried to install whatever the host now serves.
CHECK_FOR_RELEASE_JS = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => (worker.onstatechange = resolve));
  }
}"""
WAIT_FOR_ACTIVATION_JS = """async () => {
  const worker = navigator.serviceWorker.controller;
  if (worker.state !== "activated") await new Promise((f) => (worker.onstatechange = f));
}"""
LIST_CACHED_PATHS_JS = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({ url }) => new URL(url).pathname.slice(1));
}"""


@pytest.fixture(scope="module")
def release_b(site_dir, tmp_path_factory):
    """A real build of changed code. It starts only if main.py and the package are both B's."""
    checkout = copy_sources(tmp_path_factory.mktemp("b"))
    for shared in ("node_modules", ".cache"):
        (checkout / shared).symlink_to(ROOT / shared)
    with (checkout / "py/snapcheck/__init__.py").open("a") as package:
        package.write("\nBUILD = 'B'\n")
    main = checkout / "py/main.py"
    main.write_text("import js, snapcheck; js.build = snapcheck.BUILD\n" + main.read_text())
    export = [sys.executable, "-m", "snapcheck.tooling", "export", checkout / "site"]
    subprocess.run(export, cwd=checkout / "py", check=True)
    return checkout / "site"


@pytest.fixture
def server(site_dir, tmp_path):
    with LocalServer(shutil.copytree(site_dir, tmp_path / "site")) as local_server:
        yield local_server


@pytest.fixture
def cached_page(server, new_page):
    """A page with release A cached, and a fight in progress."""
    page = new_page(server.url)
    expect_flag(page, "offline")
    initial_url = page.url
    page.get_by_role("button", name="Swing sword").tap()
    expect_fight_in_progress(page)
    expect(page).not_to_have_url(initial_url)
    return page


def deploy_release(release, server, omitted_pattern=None):
    shutil.rmtree(server.directory)
    shutil.copytree(
        release,
        server.directory,
        ignore=omitted_pattern and shutil.ignore_patterns(omitted_pattern),
    )
    server.requests.clear()


def expect_flag(page, name):
    expect(page.locator("html")).to_have_attribute(f"data-{name}", "ready", timeout=60_000)


def expect_fight_in_progress(page):
    expect(page.locator("main")).to_have_attribute("data-momentum", "2")


def get_build_name(page):
    return page.evaluate("globalThis.build ?? 'A'")


def test_every_screen_works_offline(cached_page, server, new_page):
    server.stop()
    cached_page.close()
    for screen in MENU_SCREENS:
        page = new_page(server.url)
        expect_fight_in_progress(page)
        page.get_by_role("button", name="Menu").tap()
        page.get_by_role("button", name=screen).tap()
        expect(page.locator("main")).not_to_have_attribute(
            "data-screen", re.compile("^(menu|play)$")
        )
        page.close()


def test_share_works_offline(cached_page, server, new_page):
    server.stop()
    cached_page.close()
    page = new_page(server.url + "index.html?from=chat")
    expect_flag(page, "offline")
    page.get_by_role("button", name="Share").tap()
    assert "#" in page.get_by_label("Link", exact=True).input_value()


def test_offline_flag_is_unset_while_asset_is_missing(server, new_page):
    next(server.directory.glob("assets/*/icon-180.png")).unlink()
    page = new_page(server.url)
    page.evaluate(
        """async () => {
          const worker = (await navigator.serviceWorker.register("sw.js")).installing;
          while (worker && worker.state !== "redundant") {
            await new Promise((resolve) => (worker.onstatechange = resolve));
          }
        }"""
    )
    assert page.locator("html").get_attribute("data-offline") is None


def test_cleared_cache_is_refilled(cached_page, server, wait_until_ready):
    cached_page.evaluate("async () => caches.delete((await caches.keys())[0])")
    cached_page.reload()
    expect_flag(wait_until_ready(cached_page), "offline")
    server.stop()
    cached_page.reload()
    expect_fight_in_progress(wait_until_ready(cached_page))


def test_update_loads_new_release_and_keeps_fight(cached_page, server, release_b, wait_until_ready):
    cached_page.get_by_role("button", name="Menu").tap()
    update = cached_page.get_by_role("button", name="Update")
    expect(update).to_be_hidden()
    deploy_release(release_b, server)
    cached_page.evaluate("dispatchEvent(new Event('online'))")
    expect_flag(cached_page, "update")
    assert get_build_name(cached_page) == "A"

    fetched = {path.rpartition("/")[2] for path in server.requests if "/assets/" in path}
    assert fetched == {"main.py", "pyscript.toml", "snapcheck.pack"}
    cached_page.evaluate(WAIT_FOR_ACTIVATION_JS)
    assets = {path.relative_to(release_b).as_posix() for path in release_b.glob("assets/*/*")}
    assert {
        path for path in cached_page.evaluate(LIST_CACHED_PATHS_JS) if path.startswith("assets/")
    } == assets

    server.stop()
    with cached_page.expect_navigation():
        update.tap()
    assert get_build_name(wait_until_ready(cached_page)) == "B"
    expect_fight_in_progress(cached_page)
    expect_flag(cached_page, "offline")
    assert cached_page.locator("html").get_attribute("data-update") is None


def test_new_release_activates_at_next_load(cached_page, server, release_b, new_page):
    cached_page.close()
    deploy_release(release_b, server)
    page = new_page(server.url)
    expect_flag(page, "update")
    page.close()
    page = new_page(server.url)
    assert get_build_name(page) == "B"
    expect_fight_in_progress(page)


@pytest.mark.parametrize("fault", ["missing file", "altered file", "stale page"])
def test_incomplete_release_is_not_activated(
    fault, cached_page, server, release_b, wait_until_ready
):
    old_page = (server.directory / "index.html").read_bytes()
    deploy_release(
        release_b, server, omitted_pattern="snapcheck.pack" if fault == "missing file" else None
    )
    if fault == "altered file":
        next(server.directory.glob("assets/*/snapcheck.pack")).write_text("<h1>Not found</h1>")
    if fault == "stale page":
        (server.directory / "index.html").write_bytes(old_page)
    cached_page.evaluate(CHECK_FOR_RELEASE_JS)
    cached_page.reload()
    expect_flag(wait_until_ready(cached_page), "offline")
    assert get_build_name(cached_page) == "A"
    assert cached_page.locator("html").get_attribute("data-update") is None
    expect_fight_in_progress(cached_page)

    cached_page.evaluate(CHECK_FOR_RELEASE_JS)  # waits for the update attempt of this load
    deploy_release(release_b, server)
    cached_page.evaluate(CHECK_FOR_RELEASE_JS)
    expect_flag(cached_page, "update")


def test_two_copies_under_subpaths_work_offline(site_dir, release_b, tmp_path, new_page):
    copies = {"A": "games/snap check/", "B": "games/snap check/beta/"}
    shutil.copytree(site_dir, tmp_path / copies["A"])
    shutil.copytree(release_b, tmp_path / copies["B"])
    with LocalServer(tmp_path) as server:
        for path in copies.values():
            page = new_page(server.url + path.rstrip("/"))
            expect_flag(page, "offline")
            assert page.locator("html").get_attribute("data-update") is None
            page.close()
        assert all(path.startswith("/games/snap%20check") for path in server.requests)
    for build, path in copies.items():
        assert get_build_name(new_page(server.url + path)) == build


def test_host_that_rejects_directory_urls_works_offline(site_dir, new_page):
    class MinimalHandler(SiteHandler):
        """Has only Debian's nginx media types, and rejects directory URLs as itch.io does."""

        def send_head(self):
            return self.send_error(403) if self.path.endswith("/") else super().send_head()

        def send_header(self, keyword, value):
            is_known = re.search(r"\.(html|js|json|png|svg|txt|wasm|zip)$", self.path)
            is_unknown = keyword == "Content-Type" and not is_known
            super().send_header(keyword, "application/octet-stream" if is_unknown else value)

    with LocalServer(site_dir, MinimalHandler) as server:
        expect_flag(new_page(server.url + "index.html"), "offline")
    page = new_page(server.url + "index.html")
    page.get_by_role("button", name="Swing sword").tap()
    expect_fight_in_progress(page)


def test_plain_http_plays_without_offline_flag(site_url, new_page):
    page = new_page(site_url.replace("localhost", LAN_HOSTNAME))
    assert page.evaluate("isSecureContext") is False
    page.get_by_role("button", name="Swing sword").tap()
    expect_fight_in_progress(page)
    assert page.locator("html").get_attribute("data-offline") is None


def test_manifest_is_installable(page):
    expect_flag(page, "offline")
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
