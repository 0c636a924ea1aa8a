import json
import re
import tomllib

import pytest

from snapcheck.tooling.builder.node import BUILDER_DIRECTORY, NODE_MODULES, BuildError, build_bundle
from snapcheck.tooling.builder.notices import build_notices

CHANGES = {
    "Python: asyncio/events.py": "imports sockets late",
    "Pyodide: _pyodide/docstring.py": "makes no docstrings",
}
LICENCE_TITLE_PREFIX = "Licence text: "
CHANGES_TITLE = "Changes, and where the source is"


def split_sections(text):
    """Split `text` at the titles that follow two blank lines, which no title in a licence does."""
    _, *pieces = re.split(r"\n\n\n(.+)\n=+\n\n", "\n\n\n" + text)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def get_installed_version(package):
    return json.loads((NODE_MODULES / package / "package.json").read_bytes())["version"]


@pytest.fixture(scope="module")
def sections():
    return split_sections(build_notices(build_bundle({})["packages"], CHANGES))


def test_every_notice_names_copyright_holder(sections):
    holder = r"(?im)^\s*(Copyright (\(c\)|©|\d{4}).*[a-z]{3}|Placed in the public domain by \w)"
    entries = [
        title for title in sections if not title.startswith((LICENCE_TITLE_PREFIX, CHANGES_TITLE))
    ]
    assert len(entries) > 50
    assert [title for title in entries if not re.search(holder, sections[title])] == []


def test_notices_have_no_placeholder_or_wrong_holder(sections):
    pattern = r"<year>|<owner>|<copyright|\[yyyy\]|YEAR|AUTHOR EMAIL|Consortium|ISC (DISCLAIMS|BE)"
    assert [title for title, text in sections.items() if re.search(pattern, text)] == []


def test_every_named_licence_has_full_text(sections):
    named = set(re.findall(r"(?m)^Licence: ([\w.-]+)", "\n".join(sections.values())))
    assert {"MIT", "ISC", "MPL-2.0", "Python-2.0.1", "Apache-2.0"} <= named
    for licence in named:
        assert re.search("(?i)warrant", sections[LICENCE_TITLE_PREFIX + licence]), licence


@pytest.mark.parametrize(
    ("title", "file", "trace"),
    [
        ("stackframe (in Pyodide)", "pyodide/pyodide.mjs.map", "stackframe.ts"),
        ("error-stack-parser (in Pyodide)", "pyodide/pyodide.mjs.map", "error-stack-parser.ts"),
        ("MiniLZ4 (in Emscripten)", "pyodide/pyodide.asm.mjs", "MiniLZ4"),
        ("hiwire (in Pyodide)", "pyodide/pyodide.asm.wasm", "hiwire_new"),
        ("SQLite (in Pyodide)", "pyodide/pyodide.asm.wasm", "PyInit__sqlite3"),
        ("mimalloc (in CPython)", "pyodide/pyodide.asm.wasm", "mimalloc: error"),
        ("basic-toml (in polyscript)", "polyscript/esm/3rd-party/toml.js", "Giammarchi - ISC"),
        ("@webreflection/idb-map (in polyscript)", "polyscript/esm/worker/xworker.js", "IDBMap"),
    ],
)
def test_bundled_runtime_component_has_notice(sections, title, file, trace):
    assert trace.encode() in (NODE_MODULES / file).read_bytes()
    assert title in sections


def test_audited_versions_match_installed_versions():
    checked = tomllib.loads((BUILDER_DIRECTORY / "notices.toml").read_text(encoding="utf-8"))[
        "checked"
    ]
    assert checked == {package: get_installed_version(package) for package in checked}, (
        "see notices.toml"
    )


def test_changes_section_lists_files_and_source_locations(sections):
    text = sections[CHANGES_TITLE]
    for file, effect in CHANGES.items():
        assert f"- {file}: {effect}\n" in text
    assert "changed-sources.zip" in text
    assert f"github.com/pyodide/pyodide/tree/{get_installed_version('pyodide')}\n" in text
    assert re.search(r"github.com/python/cpython/tree/v3\.\d+\.\d+\n", text)
    assert f"@pyscript/core@{get_installed_version('@pyscript/core')}\n" in text


def test_package_without_licence_file_credits_author(tmp_path):
    package = {"name": "tiny", "version": "1.0.0", "license": "0BSD", "author": {"name": "Ann"}}
    (tmp_path / "package.json").write_text(json.dumps(package))
    parsed = split_sections(build_notices([str(tmp_path)], {}))
    assert parsed["tiny 1.0.0"].startswith("Copyright (c) Ann\nLicence: 0BSD")
    assert parsed[LICENCE_TITLE_PREFIX + "0BSD"].startswith("Permission to use")


def test_package_without_holder_fails_build(tmp_path):
    (tmp_path / "package.json").write_text('{"name": "tiny", "version": "1", "license": "MIT"}')
    with pytest.raises(BuildError, match="tiny names no copyright holder"):
        build_notices([str(tmp_path)], {})
