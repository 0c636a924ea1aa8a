"""A static file server with a production host's compression, media types and caching."""

import contextlib
import gzip
import re
import socket
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any, BinaryIO, override

import brotli

from snapcheck.caching import cache_results

_PLAIN_TEXT_TYPES = {".py": "text/plain", ".toml": "text/plain"}
# Python's built-in table, because `mimetypes.types_map` differs between machines.
MEDIA_TYPES = {
    suffix: f"{name}; charset=utf-8" if name.startswith("text/") else name
    for suffix, name in (MimeTypes().types_map[True] | _PLAIN_TEXT_TYPES).items()
}
ALREADY_COMPRESSED = {".jpg", ".pack", ".png", ".zip"}
ENTRY_POINTS = {"index.html", "sw.js"}


class SiteHandler(SimpleHTTPRequestHandler):
    cache_control = "max-age=600"
    encodings: tuple[str, ...] = ("br", "gzip")  # in order of preference

    @override
    def send_head(self) -> BinaryIO | None:
        path = Path(self.translate_path(self.path))
        try:
            if path.is_dir():
                if not self.path.partition("?")[0].endswith("/"):
                    return super().send_head()  # redirects, so that relative URLs resolve
                path /= "index.html"
            body = path.read_bytes()
        except OSError, ValueError:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", MEDIA_TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header(
            "Cache-Control", "no-cache" if path.name in ENTRY_POINTS else self.cache_control
        )
        self.send_header("Vary", "Accept-Encoding")
        encoding = next(filter(self._accepts_encoding, self.encodings), None)
        if encoding and path.suffix not in ALREADY_COMPRESSED:
            body = _compress_body(body, encoding)
            self.send_header("Content-Encoding", encoding)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)

    def _accepts_encoding(self, encoding: str) -> bool:
        pattern = rf"\b{encoding}\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))"
        return bool(re.search(pattern, self.headers.get("Accept-Encoding", "")))

    @override
    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the client disconnected
            super().handle()

    @override
    def log_message(self, *_: Any, **__: Any) -> None:
        """Suppress request logging, so that the URL stays visible in the terminal."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # a browser opens more connections at once than the default 5

    def __init__(
        self,
        directory: Path,
        host: str = "127.0.0.1",
        port: int = 0,
        handler: type[SiteHandler] = SiteHandler,
    ) -> None:
        if ":" in host:
            self.address_family = socket.AF_INET6
        super().__init__((host, port), partial(handler, directory=str(directory)))
        hostname = "localhost" if host in {"127.0.0.1", "0.0.0.0", "::"} else host
        self.url = f"http://{f'[{hostname}]' if ':' in hostname else hostname}:{self.server_port}/"


@cache_results(64)
def _compress_body(body: bytes, encoding: str) -> bytes:
    if encoding == "br":  # the maximum quality would delay the first response by 30 s
        return bytes(brotli.compress(body, quality=6, lgwin=24))
    return gzip.compress(body, compresslevel=6)
