import ast
import re
from dataclasses import replace

import pytest

from snapcheck.rules.builtin_scenes import BLANK, BRIDGE, BUILTIN_SCENES, ICE, MINE
from snapcheck.rules.falling import FallRules
from snapcheck.rules.fight import Options
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.text.rulebook import build_rulebook
from snapcheck.text.rules_summary import summarize_rules
from snapcheck.tooling.manual import render_rules_page
from tests.app.driver import AppDriver
from tests.checkout import ROOT

# Excludes a match followed by another number, as in the SVG path "M12 4".
RULE_CODE = r"\b([CFGHMPRST]\d{1,2})[a-d]?\b(?![ ,.]?-?[\d{])"
SOURCES = sorted(ROOT.glob("py/**/*.py"))
DOCS = [*sorted(ROOT.glob("docs/*.md")), ROOT / "README.md", ROOT / "CHANGELOG.md"]


def read_text(path):
    return path.read_text(encoding="utf-8")


def test_rules_page_matches_rulebook():
    assert read_text(ROOT / "docs/rules.md") == render_rules_page() + "\n", "make docs"


def test_rules_page_has_every_cited_rule():
    written = set(re.findall(r"(?m)^- \*\*(\w+)\*\*", read_text(ROOT / "docs/rules.md")))
    cited = {
        code: path.name
        for path in SOURCES + DOCS
        for code in re.findall(RULE_CODE, read_text(path))
    }
    assert {"C3", "R12", "G4"} <= cited.keys()
    assert {code: file_name for code, file_name in cited.items() if code not in written} == {}


def test_docstrings_have_more_than_rule_codes():
    has_docstring = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
    violations = [
        (path.name, text)
        for path in SOURCES
        for node in ast.walk(ast.parse(read_text(path)))
        if isinstance(node, has_docstring) and (text := ast.get_docstring(node))
        if not re.search(r"\w", re.sub(rf"{RULE_CODE}|\b(and|to)\b", "", text))
    ]
    assert violations == []


def test_rules_screen_starts_with_summary():
    text = AppDriver().tap_buttons("Menu", "Rules").get_text("sheet")
    assert text.index("".join(summarize_rules(BRIDGE, Options()))) < text.index("S1")


@pytest.mark.parametrize("scene", [*BUILTIN_SCENES, BLANK, FREE_FALL], ids=lambda scene: scene.name)
def test_summary_has_five_lines_and_no_rule_codes(scene):
    lines = summarize_rules(scene, Options())
    assert len(lines) == 5
    assert re.findall(RULE_CODE, " ".join(lines)) == []


@pytest.mark.parametrize(
    "scene", [*BUILTIN_SCENES[1:], BLANK, FREE_FALL], ids=lambda scene: scene.name
)
def test_other_scenes_omit_bridge_terms(scene):
    rules = [rule for section in build_rulebook(scene, Options()).values() for rule in section]
    text = " ".join([*summarize_rules(scene, Options()), *(f"{r.text} {r.ruling}" for r in rules)])
    assert re.findall(r"\b(?:bridge|rope|plank|ladder|hanging part)", text) == []


@pytest.mark.parametrize(
    ("scene", "options", "expected"),
    [
        (BRIDGE, Options(), "Under it, a rope snaps. Equal to it, a plank fails."),
        (MINE, Options(), "Under it, a prop buckles. Equal to it, rocks fall."),
        (replace(MINE, final=replace(MINE.final, text="Orm wakes.")), Options(), ", Orm wakes."),
        (BRIDGE, Options(stout=True), "Under it, a rope is damaged,"),
        (BRIDGE, Options(cascade=True), "once for each point under"),
        (BRIDGE, Options(one_per_round=True), "under counts as equal"),
        (FREE_FALL, Options(metric=True), "up to 60 m"),
        (FREE_FALL, Options(falls=FallRules(first_die=3)), "roll a d3. A 1"),
        (FREE_FALL, Options(falls=FallRules("fixed", rounds=4)), "It lasts 4 rounds"),
        (FREE_FALL, Options(falls=FallRules("recharge")), "comes on 5–6"),
    ],
)
def test_summary_reflects_scene_and_options(scene, options, expected):
    assert expected in " ".join(summarize_rules(scene, options))


@pytest.mark.parametrize(("scene", "outcome"), [(BRIDGE, "falls"), (ICE, "is in the water")])
def test_rulebook_states_outcome_of_missed_jump(scene, outcome):
    rules = {rule.code: rule for part in build_rulebook(scene, Options()).values() for rule in part}
    assert f"the jumper {outcome}." in rules["P4"].ruling
