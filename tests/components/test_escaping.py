"""Shared components escape every plain string that they are given."""

import pytest

from snapcheck.components.charts import render_cell, render_chart, render_table
from snapcheck.components.layout import render_empty_region
from snapcheck.components.log import render_caption, render_log_entries
from snapcheck.history.entry import EntryMetadata, HistoryEntry, LogLine
from snapcheck.history.play_state import PlayState
from snapcheck.rules.fight import Fight

TEXT = '"><em>'
ENTRY = HistoryEntry.from_state(
    1, PlayState.from_fight(Fight()), EntryMetadata((LogLine(TEXT, secret=TEXT),))
)


@pytest.mark.parametrize(
    ("render", "args", "text_count"),
    [
        (render_cell, (TEXT,), 1),
        (render_chart, (TEXT, 100, [TEXT], TEXT), 3),
        (render_table, (TEXT, [TEXT], {TEXT: [TEXT]}), 4),
        (render_caption, (TEXT, TEXT, TEXT), 3),
        (render_log_entries, ([ENTRY], TEXT, 5), 3),
        (render_empty_region, (TEXT,), 1),
    ],
)
def test_component_escapes_plain_strings(render, args, text_count):
    markup = render(*args)
    assert "<em>" not in markup
    assert markup.count("&#34;&gt;&lt;em&gt;") == text_count
