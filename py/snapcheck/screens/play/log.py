"""The Log screen, which paginates the history entries."""

from typing import override

import htpy as h

from snapcheck.app.handlers import repeatable_handler
from snapcheck.app.screen import Screen
from snapcheck.components.controls import render_button
from snapcheck.components.layout import ScreenContent
from snapcheck.components.log import render_log_entries
from snapcheck.history.entry import MAX_LOG_LINES

_PAGE_SIZE = 20


class LogScreen(Screen):
    name = "log"
    offset = 0  # the number of newer entries before this page

    @repeatable_handler
    def show_page(self, offset: int) -> None:
        self.offset = offset

    @override
    def render_content(self) -> ScreenContent:
        entries, start = list(self.session.history.iterate_log()), self.offset
        footer = []
        if start:
            footer.append(render_button("Later", self.show_page(start - _PAGE_SIZE)))
        if (end := start + _PAGE_SIZE) < len(entries):
            footer.append(render_button("Earlier", self.show_page(end)))
        items = render_log_entries(entries[start:end], "step", MAX_LOG_LINES)
        return ScreenContent("Log, newest first", h.ol(class_="log")[items], footer or None)
