"""A screen covers the play screen. Its class holds its state, its handlers and its view."""

from typing import override

from snapcheck.app.app import App
from snapcheck.app.state import BaseScreen


class Screen(BaseScreen):
    def __init__(self, app: App) -> None:
        self.app, self.session = app, app.session

    @override
    def handle_close(self) -> None:
        for error in self.errors.values():
            notice = f"One change was left out, and waits on that screen. {error}"
            self.app.notifications.show_notice(notice)
