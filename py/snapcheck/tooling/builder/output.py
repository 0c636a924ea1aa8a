"""Writes files to a directory or to a reproducible zip."""

import contextlib
import os
import zipfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from snapcheck.tooling.builder.release import ASSETS, HASH_DIGITS


def create_zip(files: Mapping[str, str]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), text)
    return buffer.getvalue()


def write_site(files: Mapping[str, bytes], directory: Path) -> None:
    """Replace the release in `directory` with `files`, assets first. Keep unrelated files."""
    for name in sorted(files, key=lambda name: not name.startswith(ASSETS)):
        _write_file(directory / name, files[name])
    current = {directory / name for name in files}
    for stale in set(directory.glob(f"{ASSETS}{'[0-9a-f]' * HASH_DIGITS}/[!.]*")) - current:
        stale.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # not empty if the same content has a new name
            stale.parent.rmdir()


def _write_file(path: Path, content: bytes) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    temporary.write_bytes(content)
    temporary.replace(path)
