"""The server, and the CLI's error messages."""

import gzip
from http.client import HTTPConnection
from urllib.parse import urlsplit

import brotli
import pytest

from snapcheck.tooling.cli import main
from tests.serving import LocalServer


@pytest.fixture
def server(tmp_path):
    (tmp_path / "private.txt").write_text("not part of the site")
    (tmp_path / "site" / "empty").mkdir(parents=True)
    (tmp_path / "site" / "a.wasm").write_bytes(b"\0asm" * 100)
    with LocalServer(tmp_path / "site") as local_server:
        yield local_server


def send_request(server, path, **headers):
    connection = HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    return connection.getresponse()


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("identity", None), ("gzip", "gzip"), ("gzip, br", "br"), ("br;q=0, gzip;q=0.5", "gzip")],
)
def test_server_uses_best_accepted_encoding(accepted, encoding, server):
    response = send_request(server, "/a.wasm", Accept_Encoding=accepted)
    assert response.headers["Content-Type"] == "application/wasm"
    assert response.headers["Content-Encoding"] == encoding
    decompress = {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}[encoding]
    assert decompress(response.read()) == b"\0asm" * 100


@pytest.mark.parametrize("path", ["/nothing", "/empty/", "/../private.txt", "/a%00"])
def test_path_without_site_file_returns_404(path, server):
    assert send_request(server, path).status == 404


def test_port_in_use_reports_error(server):
    with pytest.raises(SystemExit, match="Try another --port"):
        main(["serve", "--port", str(urlsplit(server.url).port)])


@pytest.mark.parametrize("port", ["65536", "eighty"])
def test_invalid_port_reports_error(port, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--port", port])
    assert f"from 0 to 65535, not '{port}'" in capsys.readouterr().err


def test_export_to_file_path_reports_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="snapcheck: "):
        main(["export", str(tmp_path / "file")])
