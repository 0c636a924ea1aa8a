"""Which modules are shipped, and in which pack."""

import pytest

from snapcheck.tooling.builder import sources
from snapcheck.tooling.builder.bytecode import build_bytecode
from snapcheck.tooling.builder.node import BuildError


@pytest.fixture(scope="module")
def app_sources():
    return sources.read_app_sources()


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ("ART_PACKAGE", "snapcheck.renamed"),
        ("BROWSER_PACKAGE", "snapcheck.renamed"),
        ("EXCLUDED_MODULES", ("snapcheck.tooling", "snapcheck.renamed")),
        ("STARTUP_MODULES", ("snapcheck.browser.start", "snapcheck.renamed")),
        ("DEFERRED_PACKAGES", ("snapcheck.screens", "snapcheck.renamed")),
    ],
)
def test_stale_module_name_fails_build(constant, value, monkeypatch):
    monkeypatch.setattr(sources, constant, value)
    with pytest.raises(BuildError, match=r"snapcheck\.renamed"):
        build_bytecode({})


def test_renamed_art_class_fails_build(app_sources):
    renamed = {path: text.replace('Art("', 'SvgFile("') for path, text in app_sources.items()}
    with pytest.raises(BuildError, match=sources.ART_PACKAGE):
        sources.select_startup_sources(renamed)


def test_find_modules_matches_whole_name_components():
    paths = dict.fromkeys(["a/__init__.py", "a/b.py", "ab.py"], "")
    assert sources.find_modules(paths, "a") == ["a", "a.b"]


def test_app_sources_exclude_build_only_modules(app_sources):
    assert [path for path in app_sources if "/tooling/" in path] == []
    assert "snapcheck/illustration/art/reader.py" not in app_sources


def test_startup_sources_include_only_preloaded_art(app_sources):
    startup = sources.select_startup_sources(app_sources)
    assert "snapcheck/illustration/art/bridge_ravine.py" in startup
    assert "snapcheck/illustration/art/ice_lake.py" not in startup
