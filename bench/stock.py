"""Baseline pages, on the unmodified npm builds of PyScript and Pyodide."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.harness import GzipOnlyHandler
from snapcheck.tooling.builder.node import NODE_MODULES
from tests.serving import LocalServer

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Stock page</title>
<link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<body>
"""
# Imports the usual modules and appends one line.
STOCK_PAGE = """\
<script type="py" config="pyscript.toml">
import base64, dataclasses, enum, fractions, html, json, random, zlib
from pyscript import document
document.body.append("Ready")
document.documentElement.setAttribute("data-ready", "")
</script>
"""
# One button increments one number.
BARE_PAGE = """\
<button>Add one</button> <output>0</output>
<script type="py" config="pyscript.toml">
from pyodide.ffi import create_proxy
from pyscript import document
number = document.querySelector("output")
def increment_counter(event):
    number.textContent = str(int(number.textContent) + 1)
document.querySelector("button").addEventListener("click", create_proxy(increment_counter))
document.documentElement.setAttribute("data-ready", "")
</script>
"""


@contextmanager
def serve_page(body: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        shutil.copytree(NODE_MODULES / "@pyscript/core/dist", directory / "pyscript")
        shutil.copytree(NODE_MODULES / "pyodide", directory / "pyodide")
        (directory / "index.html").write_text(_HEAD + body)
        (directory / "pyscript.toml").write_text('interpreter = "./pyodide/pyodide.mjs"\n')
        with LocalServer(directory, GzipOnlyHandler) as host:
            yield host.url
