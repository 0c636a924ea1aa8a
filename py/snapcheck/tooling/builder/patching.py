"""Applies patches to the runtime's sources, and raises BuildError if one no longer applies."""

import zipfile
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from snapcheck.tooling.builder.node import NODE_MODULES, BuildError
from snapcheck.tooling.builder.release import compute_fingerprint


class Rewrite(NamedTuple):
    """Replaces a whole file with `text`. The original must match `fingerprint`."""

    fingerprint: str
    text: str


class Patch(NamedTuple):
    """Changes to `files`. A `.py` path is in Pyodide's stdlib, and any other in node_modules."""

    effect: str
    files: Mapping[str, Rewrite | Mapping[str, str]]  # the mapping is from old text to new


def apply_patches(patches: Iterable[Patch]) -> dict[str, str]:
    """Return the patched text of each file that `patches` change, by path."""
    sources: dict[str, str] = {}
    for patch in patches:
        for path, change in patch.files.items():
            sources[path] = _apply_change(path, sources.get(path) or _read_original(path), change)
    return sources


def describe_patches(patches: Iterable[Patch]) -> dict[str, str]:
    """Return the effects of `patches` on each file, for the licence notices."""
    by_file: dict[str, list[str]] = {}
    for patch in patches:
        for path in patch.files:
            by_file.setdefault(f"{_get_project_name(path)}'s {path}", []).append(patch.effect)
    return {file: "; ".join(effects) for file, effects in by_file.items()}


def _get_project_name(path: str) -> str:
    if not path.endswith(".py"):
        return "PyScript"
    return "Pyodide" if path.lstrip("_").startswith("pyodide/") else "Python"


def _apply_change(path: str, source: str, change: Rewrite | Mapping[str, str]) -> str:
    if isinstance(change, Rewrite):
        if (actual := compute_fingerprint(source.encode())) != change.fingerprint:
            raise BuildError(f"{path} is now {actual}. Check that its rewrite still holds.")
        return change.text
    for old, new in change.items():
        if old not in source:
            raise BuildError(f"A patch no longer applies: {path} does not contain {old!r}.")
        source = source.replace(old, new)
    return source


def _read_original(path: str) -> str:
    try:
        if not path.endswith(".py"):
            return (NODE_MODULES / path).read_text(encoding="utf-8")
        return zipfile.Path(NODE_MODULES / "pyodide/python_stdlib.zip", path).read_text("utf-8")
    except FileNotFoundError:
        raise BuildError(f"A patch no longer applies: there is no {path}.") from None
