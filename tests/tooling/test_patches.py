"""A patch that no longer applies fails the build, and the site lists the patched files."""

import zipfile

import pytest

from snapcheck.tooling.builder.node import BuildError, build_bundle
from snapcheck.tooling.builder.patches import PATCHES
from snapcheck.tooling.builder.patching import Patch, Rewrite, apply_patches


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"json/__init__.py": {"no such text": ""}}, "does not contain 'no such text'"),
        ({"@pyscript/core/src/fs.js": {"no such text": ""}}, "does not contain"),
        ({"json/__init__.py": Rewrite("0123456789", "")}, "Check that its rewrite still holds"),
        ({"no_such_module.py": {"a": "b"}}, "there is no no_such_module.py"),
        ({"polyscript/gone.js": Rewrite("0123456789", "")}, "there is no polyscript/gone.js"),
    ],
)
def test_patch_with_missing_target_fails_build(files, message):
    with pytest.raises(BuildError, match=message):
        apply_patches([Patch("", files)])


def test_patch_to_unbundled_script_fails_build():
    with pytest.raises(BuildError, match=r"not bundled.*py-terminal"):
        build_bundle({"@pyscript/core/src/plugins/py-terminal.js": ""})


def test_site_lists_and_includes_every_patched_file(site_dir):
    changed = apply_patches(PATCHES.values())
    with zipfile.ZipFile(site_dir / "changed-sources.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == changed
    notices = (site_dir / "licenses.txt").read_text()
    assert [path for path in changed if f"'s {path}: " not in notices] == []
    assert "Pyodide's pyodide/_package_loader.py: packages cannot be installed" in notices
