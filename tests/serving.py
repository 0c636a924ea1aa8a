"""Serves a directory during a test or a benchmark."""

import threading

from snapcheck.tooling.server import SiteHandler, SiteServer


class LocalServer:
    """An HTTP server on loopback. `requests` lists the requested paths."""

    def __init__(self, directory, handler=SiteHandler):
        self.directory = directory
        self.requests = requests = []

        class RecordingHandler(handler):
            def send_head(self):
                requests.append(self.path)
                return super().send_head()

        self._server = SiteServer(directory, handler=RecordingHandler)
        self.url = self._server.url
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
