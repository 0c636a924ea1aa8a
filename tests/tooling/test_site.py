"""The build's output."""

import gzip
import json
import re
import struct

import pytest
from PIL import Image

from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.release import compute_fingerprint
from snapcheck.tooling.builder.site import DEFERRED_ASSETS
from snapcheck.tooling.cli import main
from tests.checkout import ROOT


def test_asset_paths_contain_content_hash(site_dir):
    assets = list(site_dir.glob("assets/*/*"))
    assert assets
    assert [path.parent.name for path in assets] == [
        compute_fingerprint(p.read_bytes()) for p in assets
    ]


def test_page_references_only_site_files(site_dir):
    urls = re.findall(r'(?:src|href|config)="([^"#]+)"', (site_dir / "index.html").read_text())
    assert urls
    assert [item for item in urls if not (site_dir / item).is_file() or item[0] == "/"] == []


def test_selectors_avoid_full_restyle_on_dom_change():
    """Chromium restyles everything if the left side of `+` or `~` has no class, id or attribute."""
    css = "".join(file.read_text() for file in (ROOT / "static/css").glob("*.css"))
    selectors = re.findall(r"[^{};]+(?={)", re.sub(r"(?s)/\*.*?\*/", "", css))
    assert len(selectors) > 300
    assert [item for item in selectors if re.search(r"(^|\s)(\*|[a-z]+) [+~] ", item)] == []


def test_startup_download_is_at_most_4_6_megabytes(site_dir):
    after = (*DEFERRED_ASSETS, "live.js", ".png")
    files = [p for p in site_dir.glob("assets/*/*") if not p.name.endswith(after)]
    sizes = [len(gzip.compress(p.read_bytes(), 6)) for p in [*files, site_dir / "index.html"]]
    assert sum(sizes) <= 4_600_000


@pytest.mark.parametrize("url", ["https://example.org/a", "https://example.org/a/index.html"])
def test_page_has_link_preview_title_and_image(url, tmp_path):
    main(["export", str(tmp_path), "--url", url])
    page = (tmp_path / "index.html").read_text()
    tags = dict(re.findall(r'property="og:(\S+)" content="(.*?)"', page))
    assert tags["title"].startswith("Snapcheck")
    assert tags["image"] == "https://example.org/a/preview.jpg"
    with Image.open(tmp_path / "preview.jpg") as picture:
        assert picture.size == (int(tags["image:width"]), int(tags["image:height"]))


def test_invalid_public_url_is_rejected(tmp_path):
    with pytest.raises(SystemExit, match="not a site's address"):
        main(["export", str(tmp_path), "--url", "example.org"])


def test_icon_sizes_match_manifest(site_dir):
    icons = json.loads((site_dir / "manifest.webmanifest").read_bytes())["icons"]
    sizes = [struct.unpack(">II", (site_dir / icon["src"]).read_bytes()[16:24]) for icon in icons]
    assert [f"{width}x{height}" for width, height in sizes] == [icon["sizes"] for icon in icons]


def test_every_shipped_package_has_notice(site_dir):
    titles = re.findall(r"^(\S+).*\n===+$", (site_dir / "licenses.txt").read_text(), re.MULTILINE)
    shipped = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    assert {*shipped, "polyscript", "CPython", "htpy", "MarkupSafe", "dacite"} <= set(titles)


def test_site_disables_jekyll(site_dir):
    assert (site_dir / ".nojekyll").is_file()


@pytest.mark.parametrize("unrelated", ["CNAME", "assets/logo.png", "assets/photos/table.jpg"])
def test_export_replaces_previous_release_only(unrelated, tmp_path):
    old = {
        "assets/0123456789/a.js": b"old",
        "assets/abcdef0123/a.mjs": b"new",
        "index.html": b"old",
    }
    write_site(old | {unrelated: b"x"}, tmp_path)
    write_site({"assets/abcdef0123/a.js": b"new", "index.html": b"new"}, tmp_path)
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in files} == {
        "assets/abcdef0123/a.js": b"new",
        "index.html": b"new",
        unrelated: b"x",
    }
