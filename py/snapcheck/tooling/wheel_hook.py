"""Hatch build hook that adds the built site to the wheel, so that serving it needs no Node."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, override

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    @override
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        if not (root / "node_modules").is_dir():
            npm = shutil.which("npm")
            if npm is None:
                raise SystemExit("Building Snapcheck needs Node 26 or later, with npm.")
            subprocess.run([npm, "ci", "--include=dev", "--no-audit"], cwd=root, check=True)
        self.site = tempfile.TemporaryDirectory()
        export = [sys.executable, "-m", "snapcheck.tooling", "export", self.site.name]
        subprocess.run(export, cwd=root / "py", check=True)
        build_data["force_include"][self.site.name] = "snapcheck/tooling/site"

    @override
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self.site.cleanup()
