"""Compiles the app, and the library modules that it imports, to packs of bytecode."""

import json
from pathlib import Path
from typing import Any

from snapcheck.tooling.builder import sources
from snapcheck.tooling.builder.node import NODE_MODULES, ROOT, build_cached, run_tool
from snapcheck.tooling.builder.patches import PYSCRIPT_PACKAGE
from snapcheck.tooling.builder.sources import Sources, find_external_imports, to_module_name

# The standard library imports these inside functions, so scanning the app does not find them.
TRACEBACK_MODULES = ("_colorize", "codeop", "traceback", "warnings")
LAZY_MODULES = (
    "difflib",  # a traceback's "Did you mean"
    "encodings.ascii",
    "encodings.cp1252",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.utf_8_sig",
    "heapq",
    "html.entities",
    "logging",  # reports an error in an asyncio callback
)


def build_bytecode(patched: Sources) -> dict[str, bytes]:
    """Return by name the stdlib zip, and the startup and deferred packs of libraries and app."""
    app = sources.read_app_sources()
    startup = sources.select_startup_sources(app)
    job = {
        "sources": app,
        "startup": sorted(map(to_module_name, startup)),
        "browserOnly": sources.find_modules(app, sources.BROWSER_PACKAGE),
    }
    library = _run_compiler("library", _create_library_job(app, startup, patched), {})
    return library | _run_compiler("app", job, library)


def _create_library_job(app: Sources, startup: Sources, patched: Sources) -> dict[str, Any]:
    pyscript = sources.read_package_sources(NODE_MODULES / "@pyscript/core/src/stdlib/pyscript")
    imports = find_external_imports(pyscript | startup) | set(TRACEBACK_MODULES)
    if PYSCRIPT_PACKAGE not in patched:  # PyScript then writes its package to the file system
        pyscript, imports = {}, imports | {"pathlib"}
    importer = (ROOT / "static/runtime/sitecustomize.py").read_text("utf-8")
    return {
        "sources": pyscript | sources.read_library_sources() | {"sitecustomize.py": importer},
        "patched": {path: text for path, text in patched.items() if path.endswith(".py")},
        "startup": sorted(imports),
        "deferred": sorted(find_external_imports(app) | set(LAZY_MODULES)),
        "browserOnly": list(map(to_module_name, pyscript)),
    }


def _run_compiler(task: str, job: dict[str, Any], inputs: dict[str, bytes]) -> dict[str, bytes]:
    def compile_packs(directory: Path) -> None:
        for name, content in inputs.items():
            (directory / name).write_bytes(content)
        run_tool("compile", task, directory, stdin=json.dumps(job).encode())

    return build_cached(task, (job, inputs), compile_packs)
