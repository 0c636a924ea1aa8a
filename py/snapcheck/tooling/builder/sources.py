"""Reads the Python sources that the page runs, and selects those needed at startup."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from snapcheck.illustration import PRELOADED_PICTURE
from snapcheck.illustration.art.reader import read_parts
from snapcheck.tooling.builder.node import ROOT, BuildError

PYTHON_PACKAGES = ("dacite", "htpy", "markupsafe")
# Each module name below goes through `find_modules`, so a stale one fails the build.
ART_PACKAGE = "snapcheck.illustration.art"
BROWSER_PACKAGE = "snapcheck.browser"  # cannot be imported under Node
EXCLUDED_MODULES = ("snapcheck.tooling", f"{ART_PACKAGE}.reader")  # the reader needs an XML parser
# These and their imports are enough to play the default fight.
STARTUP_MODULES = (
    "snapcheck.browser.start",
    "snapcheck.screens.menu",
    f"snapcheck.illustration.{PRELOADED_PICTURE}",
)
# A module of these packages that is imported only inside functions goes in the deferred pack.
DEFERRED_PACKAGES = ("snapcheck.screens", "snapcheck.illustration")

Sources = dict[str, str]  # path relative to the import root -> Python source


def read_package_sources(package: Path) -> Sources:
    return {
        path.relative_to(package.parent).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(package.rglob("*.py"))
    }


def read_library_sources() -> Sources:
    sources: Sources = {}
    for package in PYTHON_PACKAGES:
        spec = find_spec(package)
        if not spec or not spec.origin:
            raise BuildError(f"The Python package {package} is not installed.")
        sources |= read_package_sources(Path(spec.origin).parent)
    return sources


def read_app_sources() -> Sources:
    """Return the app's sources, with each SVG file parsed into the module that `Art` imports."""
    sources = read_package_sources(ROOT / "py" / "snapcheck")
    excluded = find_modules(sources, *EXCLUDED_MODULES)
    art_path = ART_PACKAGE.replace(".", "/")
    for file in sorted((ROOT / "py" / art_path).glob("*.svg")):
        sources[f"{art_path}/{file.stem}.py"] = f"PARTS = {read_parts(file)!r}"
    return {path: text for path, text in sources.items() if to_module_name(path) not in excluded}


def to_module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def find_modules(sources: Sources, *roots: str) -> list[str]:
    """Return the modules `roots` and their submodules. Raise BuildError if a root is missing."""
    names = list(map(to_module_name, sources))
    if missing := [root for root in roots if root not in names]:
        raise BuildError(f"sources.py names modules that do not exist: {', '.join(missing)}")
    return [name for name in names if any(f"{name}.".startswith(f"{root}.") for root in roots)]


def select_startup_sources(sources: Sources) -> Sources:
    """Return STARTUP_MODULES with their transitive imports and the art that they load."""
    find_modules(sources, ART_PACKAGE, *STARTUP_MODULES)
    deferrable = find_modules(sources, *DEFERRED_PACKAGES)
    paths = {to_module_name(path): path for path in sources}
    selected: Sources = {}
    pending = list(STARTUP_MODULES)
    while pending:
        name = pending.pop()
        if name not in paths or paths[name] in selected:
            continue
        text = selected[paths[name]] = sources[paths[name]]
        module = ast.parse(text)
        pending += [name.rpartition(".")[0], *_find_imports(module.body)]
        pending += [other for other in _find_imports(ast.walk(module)) if other not in deferrable]
        pending += [f"{ART_PACKAGE}.{art}" for art in re.findall(r'Art\("(\w+)"\)', text)]
    if not any(to_module_name(path).startswith(f"{ART_PACKAGE}.") for path in selected):
        raise BuildError(f'No startup module loads a file of {ART_PACKAGE} with Art("name").')
    return selected


def find_external_imports(sources: Sources) -> set[str]:
    """Return the library names that `sources` import, including inside functions."""
    names = {name for text in sources.values() for name in _find_imports(ast.walk(ast.parse(text)))}
    return {name for name in names if name.partition(".")[0] not in {"snapcheck", "pyscript"}}


def _find_imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yield the names that `nodes` import. `from a import b` yields both "a" and "a.b"."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
