"""Copies the checkout, for tests that build modified sources."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]


def copy_sources(directory):
    """Copy the build's inputs to `directory`, without installed or generated files."""
    for name in ("py", "static", "docs"):
        shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, directory)
    return directory
