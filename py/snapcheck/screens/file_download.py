"""Delivers a file to the GM, and reports the result if the platform provides one."""

from collections.abc import Sequence
from typing import NamedTuple, override

import htpy as h

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.platform import DeliveryResult
from snapcheck.app.screen import Screen
from snapcheck.components.controls import render_button
from snapcheck.components.layout import ScreenContent
from snapcheck.serialization.json_stream import ReadableFile

_FAILURE_MESSAGE = (
    "The share sheet would not take the file, so it was not saved. Reopen the app to retry."
)


class OutgoingFile(NamedTuple):
    name: str
    parts: Sequence[bytes | ReadableFile]
    success_message: str = ""


async def download_file(app: App, file: OutgoingFile) -> None:
    result = await app.platform.deliver_file(file.name, file.parts)
    if result == "needs a tap":
        app.notifications.show_notice("")
        app.show_screen(FileReadyScreen(app, file))
    else:
        app.notifications.show_notice(_describe_delivery(file, result))


class FileReadyScreen(Screen):
    """Asks for another tap, because the user activation expired while `file` was generated."""

    name = "file-ready"

    def __init__(self, app: App, file: OutgoingFile) -> None:
        super().__init__(app)
        self._file, self._previous_screen = file, app.screen

    @handler
    async def save_file(self) -> None:
        result = await self.app.platform.deliver_file(self._file.name, self._file.parts)
        self.app.notifications.show_notice(_describe_delivery(self._file, result))
        if result == "done" and self.app.screen is self:
            self.app.show_screen(self._previous_screen)

    @override
    def render_content(self) -> ScreenContent:
        footer = render_button("Save file", self.save_file(), "primary")
        return ScreenContent("Your file", h.p[f"{self._file.name} is ready."], footer)


def _describe_delivery(file: OutgoingFile, result: DeliveryResult) -> str:
    messages = {"done": file.success_message, "cancelled": "The file was not saved.", "unknown": ""}
    return messages.get(result, _FAILURE_MESSAGE)
