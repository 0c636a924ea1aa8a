"""The files of one release. Each asset's path contains a hash of its content."""

import base64
import hashlib
import re
from dataclasses import dataclass, field

ASSETS = "assets/"
HASH_DIGITS = 10


def compute_fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:HASH_DIGITS]


@dataclass
class Release:
    files: dict[str, bytes] = field(default_factory=dict)
    asset_paths: dict[str, str] = field(default_factory=dict)  # asset name -> path

    def add_asset(self, name: str, content: bytes) -> None:
        self.asset_paths[name] = f"{ASSETS}{compute_fingerprint(content)}/{name}"
        self.files[self.asset_paths[name]] = content

    def resolve_asset_paths(self, text: str) -> str:
        """Replace each `assets/NAME` in `text` with that asset's hashed path."""
        return re.sub(rf"{ASSETS}([\w.-]+)", lambda match: self.asset_paths[match[1]], text)

    def get_size(self, name: str) -> int:
        return len(self.files[self.asset_paths[name]])

    def compute_digest(self, name: str) -> str:
        """Return the Subresource Integrity digest of the asset `name`."""
        content = self.files[self.asset_paths[name]]
        return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
