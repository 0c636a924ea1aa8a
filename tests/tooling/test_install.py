"""The `snapcheck` command, installed outside the checkout. These need PyPI and npm."""

import re
import subprocess
import sys
import venv
from urllib.request import urlopen

import pytest

from tests.checkout import ROOT, copy_sources

WITHOUT_NODE = {"PATH": ""}


def run_command(*command, **options):
    subprocess.run(command, check=True, **options)


def build_wheel(checkout):
    (checkout / "node_modules").symlink_to(ROOT / "node_modules")
    run_command(sys.executable, "-m", "build", "--wheel", "--no-isolation", checkout)
    return next(checkout.glob("dist/*.whl"))


def create_git_url(checkout):
    git = ["git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run_command(*git, "init", "--quiet")
    run_command(*git, "add", ".")
    run_command(*git, "-c", "commit.gpgsign=false", "commit", "--quiet", "--message", "Sources")
    return f"git+{checkout.as_uri()}"


def read_files(directory):
    return {p.relative_to(directory): p.read_bytes() for p in directory.rglob("*") if p.is_file()}


@pytest.mark.parametrize("source", [build_wheel, create_git_url])
def test_installed_command_exports_and_serves_without_node(source, site_dir, tmp_path):
    requirement = source(copy_sources(tmp_path / "checkout"))
    venv.create(tmp_path / "venv", symlinks=True)
    python, snapcheck = tmp_path / "venv/bin/python", tmp_path / "venv/bin/snapcheck"
    run_command(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", requirement)

    run_command(snapcheck, "export", "out", cwd=tmp_path, env=WITHOUT_NODE)
    # The build is reproducible, so an unchanged asset keeps its path on any machine.
    exported, built = read_files(tmp_path / "out"), read_files(site_dir)
    assert exported.keys() == built.keys()
    assert [name for name in built if exported[name] != built[name]] == []

    serve = [snapcheck, "serve", "--port", "0"]
    with subprocess.Popen(serve, env=WITHOUT_NODE, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://localhost:\d+/", server.stdout.readline())[0]
            assert urlopen(url).read() == (site_dir / "index.html").read_bytes()
        finally:
            server.terminate()
