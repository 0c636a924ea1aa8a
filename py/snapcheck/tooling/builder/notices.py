"""Generates the licence notices of all the software in the site."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from snapcheck.tooling.builder.node import BUILDER_DIRECTORY, NODE_MODULES, ROOT, BuildError
from snapcheck.tooling.builder.sources import PYTHON_PACKAGES

CHANGED_SOURCES = "changed-sources.zip"

_CHANGES_TEMPLATE = """\
This site ships the software below, and changes some of it. All JavaScript but Pyodide's
Emscripten module is bundled and minified. Python code, the standard library included, is cut to
the modules in use, and compiled without docstrings, assert statements or the annotations of
signatures. Beyond that, these files are changed:

{files}

The source of each changed file is in {archive}, in the same folder as this file.
It stays under the licence of its original. The source of all that is not changed is at:

Pyodide {pyodide}: https://github.com/pyodide/pyodide/tree/{pyodide}
Python {python}: https://github.com/python/cpython/tree/v{python}
  with Pyodide's patches, which are in cpython/patches of Pyodide's source
PyScript: src/ in the npm package @pyscript/core@{pyscript}
polyscript: esm/ in the npm package polyscript@{polyscript}
"""
_HOLDER = re.compile(r"^\s*Copyright (\(c\)|©|\d{4})", re.IGNORECASE | re.MULTILINE)
# SPDX's texts have placeholders, and its ISC text names ISC as the copyright holder.
_SPDX_SUBSTITUTIONS = (
    (r"(?m)^Copyright .*(<year>|YEAR|Internet S\w+ Consortium).*\n+", ""),
    (r"(?s)(?<=END OF TERMS AND CONDITIONS).*", ""),
    (r"\b(AND|SHALL) ISC\b", r"\1 THE AUTHOR"),
)


class LicenceNotice(NamedTuple):
    title: str
    text: str
    licence: str = ""  # an SPDX id, if the terms are not in `text`


def build_notices(npm_packages: Iterable[str], changes: Mapping[str, str]) -> str:
    """Return the text of licenses.txt. `changes` describes the change to each patched file."""
    config = tomllib.loads((BUILDER_DIRECTORY / "notices.toml").read_text(encoding="utf-8"))
    shipped = [
        *(_read_npm_notice(ROOT / directory, config["holders"]) for directory in npm_packages),
        *map(_read_python_notice, PYTHON_PACKAGES),
        *map(_create_part_notice, config["part"]),
    ]
    # A licence exception only adds permissions, so the base licence's text is sufficient.
    licences = sorted({n.licence.partition(" WITH ")[0] for n in shipped if n.licence})
    sections = [
        LicenceNotice("Snapcheck", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        LicenceNotice("Changes, and where the source is", _describe_changes(changes)),
        *dict.fromkeys(shipped),  # npm may install one version in several places
        *map(_read_spdx_notice, licences),
    ]
    return "\n\n".join(map(_format_section, sections))


def _format_section(notice: LicenceNotice) -> str:
    terms = f"Licence: {notice.licence}, whose text is at the end.\n" if notice.licence else ""
    return f"{notice.title}\n{'=' * len(notice.title)}\n\n{notice.text.strip()}\n{terms}"


def _describe_changes(changes: Mapping[str, str]) -> str:
    def read_version(package: str) -> str:
        return str(_read_json(NODE_MODULES / package / "package.json")["version"])

    return _CHANGES_TEMPLATE.format(
        files="\n".join(f"- {file}: {effect}" for file, effect in sorted(changes.items())),
        archive=CHANGED_SOURCES,
        pyodide=read_version("pyodide"),
        python=_read_json(NODE_MODULES / "pyodide/pyodide-lock.json")["info"]["python"],
        pyscript=read_version("@pyscript/core"),
        polyscript=read_version("polyscript"),
    )


def _read_npm_notice(directory: Path, holders: Mapping[str, str]) -> LicenceNotice:
    package = _read_json(directory / "package.json")
    name, author = package["name"], package.get("author")
    files = sorted(directory.glob("LICEN[SC]E*"))
    text = files[0].read_text(encoding="utf-8") if files else ""
    if not _HOLDER.search(text):
        holder = holders.get(name) or (author["name"] if isinstance(author, dict) else author)
        if not holder:
            raise BuildError(f"{name} names no copyright holder: add one to notices.toml")
        text = f"Copyright (c) {holder}\n\n{text}"
    return LicenceNotice(f"{name} {package['version']}", text, "" if files else package["license"])


def _read_python_notice(name: str) -> LicenceNotice:
    package = distribution(name)
    licence = next(file for file in package.files or () if file.name.startswith("LICENSE"))
    return LicenceNotice(f"{package.name} {package.version}", licence.read_text(encoding="utf-8"))


def _create_part_notice(part: Mapping[str, str]) -> LicenceNotice:
    text = f"{part['notice']}\nSource: {part['source']}"
    return LicenceNotice(f"{part['name']} (in {part['within']})", text, part.get("licence", ""))


def _read_spdx_notice(licence: str) -> LicenceNotice:
    text = _read_json(NODE_MODULES / f"spdx-license-list/licenses/{licence}.json")["licenseText"]
    for pattern, replacement in _SPDX_SUBSTITUTIONS:
        text = re.sub(pattern, replacement, text)
    return LicenceNotice(f"Licence text: {licence}", text)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
