"""Assembles the site, or loads the one that the wheel contains."""

import json
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from string import Template

from markupsafe import Markup, escape

from snapcheck.components.markup import render_template
from snapcheck.tooling.builder.bytecode import build_bytecode
from snapcheck.tooling.builder.host_settings import (
    DEFAULT_RELAYS,
    PREVIEW_IMAGE,
    apply_live_settings,
)
from snapcheck.tooling.builder.node import NODE_MODULES, ROOT, build_bundle, build_cached, run_tool
from snapcheck.tooling.builder.notices import CHANGED_SOURCES, build_notices
from snapcheck.tooling.builder.output import create_zip
from snapcheck.tooling.builder.patches import PATCHES
from snapcheck.tooling.builder.patching import Patch, apply_patches, describe_patches
from snapcheck.tooling.builder.release import Release, compute_fingerprint

PACKAGED_SITE = Path(__file__).parents[1] / "site"
# Some hosts have no media type for `.mjs`, and a browser does not run a module without one.
PYODIDE_FILES = {"pyodide.asm.js": "pyodide.asm.mjs", "pyodide.asm.wasm": "pyodide.asm.wasm"}
ICON_SIZES = (180, 192, 512)
# The assets that the loader fetches, and counts in its progress bar.
STARTUP_ASSETS = (
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyscript.toml",
    "main.py",
    "library.pack",
    "snapcheck.pack",
)
DEFERRED_ASSETS = ("library-later.pack", "snapcheck-later.pack")


def load_site() -> Mapping[str, bytes]:
    """Return the site packaged in the wheel or, in a checkout, a new build."""
    if not PACKAGED_SITE.is_dir():
        return build_site()
    files = (path for path in PACKAGED_SITE.rglob("*") if path.is_file())
    return {
        path.relative_to(PACKAGED_SITE).as_posix(): path.read_bytes()
        for path in files
        if path.suffix != ".pyc"  # pip compiles main.py as it installs
    }


def build_site(patches: Collection[Patch] = PATCHES.values()) -> dict[str, bytes]:
    """Return the content of each of the site's files, by path."""
    patched = apply_patches(patches)
    bundle = build_bundle(patched)
    scripts = bundle["files"]

    release = Release()
    for name, original in PYODIDE_FILES.items():
        release.add_asset(name, (NODE_MODULES / "pyodide" / original).read_bytes())
    for name, content in (build_bytecode(patched) | _build_icons()).items():
        release.add_asset(name, content)
    release.add_asset("main.py", read_source("py/main.py").encode())
    for name in ("core.js", "page.js", "live.js", "interpreter.js", "loader.js"):
        release.add_asset(name, scripts[name].encode())
    config = release.resolve_asset_paths(read_source("pyscript.toml"))
    release.add_asset("pyscript.toml", config.encode())

    web_manifest = release.resolve_asset_paths(read_source("static/manifest.webmanifest"))
    extras = {
        "manifest.webmanifest": web_manifest.encode(),
        "licenses.txt": build_notices(bundle["packages"], describe_patches(patches)).encode(),
    }
    render_page = partial(_render_release_page, release, scripts["styles.css"])
    unhashed_files = [render_page(""), *extras.values(), scripts["sw.js"].encode()]
    release_id = compute_fingerprint(b"".join(unhashed_files))
    digests = {path: release.compute_digest(name) for name, path in release.asset_paths.items()}
    manifest = {"id": release_id, "assets": dict(sorted(digests.items())), "extras": list(extras)}
    site = {
        **release.files,
        **extras,
        ".nojekyll": b"",
        CHANGED_SOURCES: create_zip(patched),
        PREVIEW_IMAGE: (ROOT / "static" / PREVIEW_IMAGE).read_bytes(),
        "index.html": render_page(release_id),
        "sw.js": f"const RELEASE = {json.dumps(manifest)};\n{scripts['sw.js']}".encode(),
    }
    return apply_live_settings(site, {"relays": DEFAULT_RELAYS})


def _build_icons() -> dict[str, bytes]:
    svg = read_source("static/icon.svg").encode()

    def rasterize_icons(directory: Path) -> None:
        for size in ICON_SIZES:
            (directory / f"icon-{size}.png").write_bytes(run_tool("icon", str(size), stdin=svg))

    return {"icon.svg": svg, **build_cached("icons", (svg, ICON_SIZES), rasterize_icons)}


def _render_release_page(release: Release, styles: str, release_id: str) -> bytes:
    metadata = {
        "id": release_id,
        "assets": release.asset_paths,
        "downloads": {name: release.get_size(name) for name in STARTUP_ASSETS},
        "later": {name: release.compute_digest(name) for name in DEFERRED_ASSETS},
    }
    template = release.resolve_asset_paths(read_source("index.html"))
    return render_index(template, styles, metadata).encode()


def render_index(template: str, styles: str, metadata: Mapping[str, object]) -> str:
    # Imported here so that serving from a wheel does not load the app.
    from snapcheck.screens.page import render_first_paint

    values = {
        "styles": render_template(t"<style>{Markup(styles.strip())}</style>"),
        "release": json.dumps(metadata, separators=(",", ":")),
        "first_paint": Markup(render_first_paint()),
        "live": "",  # set by inject_live_settings
    }
    return Template(template).substitute({key: escape(value) for key, value in values.items()})


def read_source(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")
