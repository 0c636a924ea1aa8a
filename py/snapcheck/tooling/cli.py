"""The `snapcheck` command."""

import argparse
import contextlib
import signal
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from snapcheck.tooling.builder.host_settings import (
    NO_LIVE,
    apply_live_settings,
    apply_public_url,
    read_settings,
)
from snapcheck.tooling.builder.node import BuildError
from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.site import load_site
from snapcheck.tooling.dev import DevHandler
from snapcheck.tooling.server import SiteHandler, SiteServer


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _create_parser().parse_args(argv)
    try:
        if arguments.command == "dev":
            _serve_site({}, DevHandler, arguments.host, arguments.port)
            return
        live = NO_LIVE if arguments.no_live else arguments.live and read_settings(arguments.live)
        site = apply_live_settings(load_site(), live) if live else load_site()
        if arguments.url:
            site = apply_public_url(site, arguments.url)
        if arguments.command == "export":
            write_site(site, arguments.directory)
            print(f"Wrote the site to {arguments.directory}")
        else:
            _serve_site(site, SiteHandler, arguments.host, arguments.port)
    except (BuildError, OSError) as error:
        raise SystemExit(f"snapcheck: {error}") from None


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="snapcheck", description="Host Snapcheck.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the site")
    dev = commands.add_parser("dev", help="in a checkout: serve the sources, rebuilt at each load")
    # The ports differ so that the service worker of `serve` does not intercept `dev`.
    for command, port in ((serve, 8000), (dev, 8001)):
        command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
        command.add_argument(
            "--port", default=port, type=_parse_port, help=f"default {port}; 0 picks a free one"
        )
    export = commands.add_parser("export", help="write the site out, for any static host")
    export.add_argument("directory", type=Path)
    for command in (serve, export):
        command.add_argument("--url", help="the site's public address, for a link's picture")
        live = command.add_mutually_exclusive_group()
        live.add_argument("--live", type=Path, metavar="FILE", help="your own relays, in JSON")
        live.add_argument("--no-live", action="store_true", help="leave Go live out")
    return parser


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _serve_site(
    site: Mapping[str, bytes], handler: type[SiteHandler], host: str, port: int
) -> None:
    with tempfile.TemporaryDirectory() as directory:
        write_site(site, Path(directory))
        try:
            server = SiteServer(Path(directory), host, port, handler)
        except OSError as error:
            raise OSError(
                f"cannot listen on {host}:{port} ({error.strerror}). Try another --port or --host."
            ) from None
        with server, contextlib.suppress(KeyboardInterrupt):
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that cleanup runs
            print(f"Snapcheck is at {server.url} (Ctrl+C stops it)", flush=True)
            server.serve_forever()
