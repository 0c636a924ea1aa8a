"""Runs the build's Node tools, and caches the output of the slow ones."""

import contextlib
import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypedDict

BUILDER_DIRECTORY = Path(__file__).parent
ROOT = BUILDER_DIRECTORY.parents[3]
NODE_MODULES = ROOT / "node_modules"
CACHE_DIRECTORY = ROOT / ".cache" / "site"


class BuildError(Exception):
    """The site cannot be built."""


def run_tool(name: str, *arguments: str | Path, stdin: bytes = b"") -> bytes:
    node = shutil.which("node")
    if node is None or not NODE_MODULES.is_dir():
        raise BuildError("building the site needs Node 26 or later, and `npm ci` in the checkout")
    command = [node, BUILDER_DIRECTORY / "tools" / f"{name}.mjs", *arguments]
    result = subprocess.run(command, cwd=ROOT, input=stdin, capture_output=True, check=False)
    if result.returncode:
        raise BuildError(f"{name}.mjs failed:\n{result.stderr.decode(errors='replace')}")
    return result.stdout


class Bundle(TypedDict):
    files: dict[str, str]
    packages: list[str]  # the directory of each bundled npm package


def build_bundle(patched: Mapping[str, str]) -> Bundle:
    bundle: Bundle = json.loads(run_tool("bundle", stdin=json.dumps(patched).encode()))
    return bundle


def build_cached(name: str, inputs: object, build: Callable[[Path], None]) -> dict[str, bytes]:
    """Return the files that `build` writes to a directory, cached by `inputs` and the tools."""
    key = hashlib.sha256(repr(inputs).encode())
    for source in (ROOT / "package-lock.json", *sorted((BUILDER_DIRECTORY / "tools").glob("*.*"))):
        key.update(source.read_bytes())
    entry = CACHE_DIRECTORY / f"{name}-{key.hexdigest()[:16]}"
    if not entry.exists():
        CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE_DIRECTORY) as temporary:
            output = Path(temporary, name)
            output.mkdir()
            build(output)
            with contextlib.suppress(OSError):  # a concurrent build has created the entry
                output.rename(entry)
    return {path.name: path.read_bytes() for path in sorted(entry.iterdir())}
