"""Writes the site with no patches or bytecode to the directory given on the command line."""

import sys
from pathlib import Path

from snapcheck.tooling.builder.host_settings import DEFAULT_RELAYS, inject_live_settings
from snapcheck.tooling.builder.node import NODE_MODULES, build_bundle
from snapcheck.tooling.builder.output import create_zip, write_site
from snapcheck.tooling.builder.site import read_source, render_index
from snapcheck.tooling.builder.sources import read_app_sources, read_library_sources

RUNTIME_PACKAGES = {"pyscript": "@pyscript/core/dist", "pyodide": "pyodide"}


def build_stock_site() -> dict[str, bytes]:
    scripts = build_bundle({})["files"]
    index = render_index(read_source("index.html"), scripts["styles.css"], {})
    texts = {
        "index.html": inject_live_settings(index, {"relays": DEFAULT_RELAYS}),
        "manifest.webmanifest": "{}",
        "assets/loader.js": scripts["dev-loader.js"],
        "assets/page.js": scripts["page.js"],
        "assets/live.js": scripts["live.js"],
        "assets/icon.svg": read_source("static/icon.svg"),
        "assets/main.py": read_source("py/main.py"),
        "assets/pyscript.toml": read_source("static/dev/pyscript.toml"),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return files | {"assets/sources.zip": create_zip(read_app_sources() | read_library_sources())}


if __name__ == "__main__":
    directory = Path(sys.argv[1])
    write_site(build_stock_site(), directory)
    for name, package in RUNTIME_PACKAGES.items():
        if not (directory / name).exists():
            (directory / name).symlink_to(NODE_MODULES / package)
