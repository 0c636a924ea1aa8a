"""`make dev`: serves the sources on the unpatched runtime, and rebuilds at each page load."""

import subprocess
import sys
from http import HTTPStatus
from typing import BinaryIO, override

from snapcheck.tooling.server import SiteHandler


class DevHandler(SiteHandler):
    cache_control = "no-cache"
    encodings = ()

    @override
    def send_head(self) -> BinaryIO | None:
        if self.path.partition("?")[0] in ("/", "/index.html"):
            # Build in a subprocess, because this process has cached the imported modules.
            command = [sys.executable, "-m", "snapcheck.tooling.builder.stock", self.directory]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode:
                print(result.stderr, file=sys.stderr)
                cause = result.stderr.strip().splitlines()[-1]
                self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, "The build failed", cause)
                return None
        return super().send_head()
