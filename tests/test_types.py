"""Each mutation here, applied alone to a copy of the source, fails mypy."""

import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.checkout import ROOT, copy_sources


class Mutation(NamedTuple):
    path: str  # under py/snapcheck
    old_text: str
    new_text: str
    error_code: str
    error_path: str = ""  # where mypy reports the error, if not in `path`


MUTATIONS = {
    "renamed handler": Mutation(
        "screens/play/answers.py",
        "def submit_number(",
        "def submit_integer(",
        "attr-defined",
        "screens/play/card.py",
    ),
    "handler argument type": Mutation(
        "screens/play/overrule.py", "adjust_momentum(-1)", 'adjust_momentum("-1")', "arg-type"
    ),
    "input handler parameter type": Mutation(
        "screens/play/answers.py",
        "session: EncounterSession, text: str, row",
        "session: EncounterSession, text: int, row",
        "arg-type",
    ),
    "misspelt field": Mutation("rules/collapse.py", " frayed=tuple(", " fraied=tuple(", "call-arg"),
    "misspelt form field": Mutation("screens/editor/creature.py", " flies=", " flys=", "call-arg"),
    "event without narration": Mutation("text/narration.py", ".Mended(", ".Frayed(", "arg-type"),
    "cached function arguments": Mutation(
        "screens/play/view.py", "name, subtitle, badge +", "subtitle, badge +", "call-arg"
    ),
    "misspelt call into static/page": Mutation(
        "browser/platform.py", "PAGE.patchPage(", "PAGE.patchPag(", "attr-defined"
    ),
}


def run_mypy(directory):
    command = [sys.executable, "-m", "mypy"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the source that passes mypy, with a warm cache."""
    directory = copy_sources(tmp_path_factory.mktemp("types"))
    if (ROOT / ".mypy_cache").is_dir():
        shutil.copytree(ROOT / ".mypy_cache", directory / ".mypy_cache")
    result = run_mypy(directory)
    assert result.returncode == 0, result.stdout
    return directory


@pytest.mark.parametrize("mutation", MUTATIONS.values(), ids=MUTATIONS)
def test_mutation_fails_mypy(checkout, mutation):
    path = checkout / "py/snapcheck" / mutation.path
    source = path.read_text(encoding="utf-8")
    assert mutation.old_text in source
    path.write_text(source.replace(mutation.old_text, mutation.new_text, 1), encoding="utf-8")
    try:
        output = run_mypy(checkout).stdout
    finally:
        path.write_text(source, encoding="utf-8")
    location, code = f"{mutation.error_path or mutation.path}:", f"[{mutation.error_code}]"
    assert any(location in line and code in line for line in output.splitlines()), output
