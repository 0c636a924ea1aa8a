"""Markup of the log, and of the caption over the picture."""

from collections.abc import Iterable

import htpy as h
from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.controls import render_html
from snapcheck.components.markup import render_template
from snapcheck.history.entry import HistoryEntry, LogLine, LogLines


def render_log_entries(entries: Iterable[HistoryEntry], id_prefix: str, max_lines: int) -> Markup:
    items = [_render_entry(e.lines, f"{id_prefix}-{e.serial}", max_lines) for e in entries]
    return Markup("".join(items) or '<li class="note">Nothing has happened yet.</li>')


@cache_results(96)
def _render_entry(lines: LogLines, element_id: str, max_lines: int) -> Markup:
    if len(lines) > max_lines:
        lines = (*lines[:max_lines], LogLine(f"…and {len(lines) - max_lines} more.", "detail"))
    paragraphs = list(map(_render_line, lines))
    return render_template(t'<li id="{element_id}">{paragraphs}</li>') if lines else Markup()


@cache_results(256)
def _render_line(line: LogLine) -> Markup:
    secret = line.secret and h.small[f" {line.secret}"]
    return render_html(h.p(class_=line.severity)[line.text, secret])


def render_caption(text: str, button: Markup | None = None, css_class: str = "") -> Markup:
    if not text:
        return Markup('<div id="caption"></div>')
    return render_template(
        t'<div id="caption" class="{css_class}"><p><span>{text}</span></p>{button or ""}</div>'
    )
