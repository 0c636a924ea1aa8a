"""Stock Firefox over WebDriver BiDi, which needs no geckodriver. Debian does not package that."""

import base64
import json
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from tests.browser.engines.tab import TIMEOUT_S, Tab, wait_until
from tests.browsers import find_firefox


def _create_preferences(closed_port):
    """Return preferences that disable DNS and proxy all but localhost to `closed_port`."""
    return {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": closed_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": closed_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "media.peerconnection.enabled": False,
    }


# For a site that names no STUN server, whose peers can connect only over local addresses.
PEER_PREFERENCES = {
    "media.peerconnection.enabled": True,
    "media.peerconnection.ice.loopback": True,
    "media.peerconnection.ice.obfuscate_host_addresses": False,
}


@contextmanager
def launch_firefox(preferences=None):
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as directory,
        socket.socket() as closed_socket,
    ):
        closed_socket.bind(("127.0.0.1", 0))  # reserved, and not listening
        settings = (
            _create_preferences(closed_socket.getsockname()[1]) | (preferences or {})
        ).items()
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings]
        Path(directory, "user.js").write_text("\n".join(lines))
        options = ["--headless", "--no-remote", "--profile", directory, "--remote-debugging-port=0"]
        with subprocess.Popen([find_firefox(), *options]) as process:
            try:
                with connect(
                    _read_session_url(Path(directory)), max_size=None, proxy=None
                ) as connection:
                    yield Firefox(connection)
            finally:
                process.terminate()


def _read_session_url(profile_directory):
    server_file = profile_directory / "WebDriverBiDiServer.json"
    server = json.loads(
        wait_until(lambda: server_file.exists() and server_file.read_text(), server_file.name)
    )
    return f"ws://{server['ws_host']}:{server['ws_port']}/session"


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self.send_command("session.new", capabilities={})

    def send_command(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        response = json.loads(self._connection.recv(TIMEOUT_S))  # no events are subscribed to
        assert response["type"] == "success", response
        return response["result"]

    def list_contexts(self):
        tree = self.send_command("browsingContext.getTree", maxDepth=0)
        return {context["context"] for context in tree["contexts"]}

    @contextmanager
    def open_profile(self):
        """Yield a tab with separate storage."""
        user = self.send_command("browser.createUserContext")
        try:
            created = self.send_command("browsingContext.create", type="window", **user)
            yield FirefoxTab(self, created["context"])
        finally:
            self.send_command("browser.removeUserContext", **user)


class FirefoxTab(Tab):
    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    def _send_command(self, method, **params):
        return self._browser.send_command(method, context=self._context, **params)

    def navigate(self, url):
        self._send_command("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        # The command can return before the old document is replaced.
        get_time_origin = partial(self.call_function, "() => performance.timeOrigin")
        old_time_origin = get_time_origin()
        self._send_command("browsingContext.reload", wait="complete")
        wait_until(lambda: get_time_origin() != old_time_origin, "the reload")

    def evaluate(self, expression):
        target = {"context": self._context}
        response = self._browser.send_command(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert response["type"] == "success", response["exceptionDetails"]["text"]
        return response["result"]["value"]

    def perform_actions(self, actions):
        self._send_command("browsingContext.activate")
        self._send_command("input.performActions", actions=actions)

    def capture_new_window(self, open_window):
        before = self._browser.list_contexts()
        open_window()
        (context,) = wait_until(lambda: self._browser.list_contexts() - before, "a new window")
        return FirefoxTab(self._browser, context)

    def set_viewport_size(self, width, height):
        self._send_command(
            "browsingContext.setViewport", viewport={"width": width, "height": height}
        )

    def take_screenshot(self):
        self._send_command("browsingContext.activate")
        return base64.b64decode(self._send_command("browsingContext.captureScreenshot")["data"])
