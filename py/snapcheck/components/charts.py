"""The outer markup of charts and tables. It uses t-strings: htpy is slow for a hundred cells."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from snapcheck.components.controls import create_scroll_area, render_html
from snapcheck.components.markup import render_template

CHART_WIDTH_PX = 328


def render_chart(label: str, height_px: int, shapes: list[Markup], x_label: str) -> Markup:
    return render_template(
        t'<svg class="chart" viewBox="0 0 {CHART_WIDTH_PX} {height_px}" role="img"'
        t' aria-label="{label}, as in the table below">{shapes}'
        t'<text x="{CHART_WIDTH_PX // 2}" y="{height_px - 3}">{x_label}</text></svg>'
    )


def render_cell(value: object) -> Markup:
    return render_template(t"<td>{value}</td>")


def render_table(label: str, columns: Iterable[str], rows: Mapping[str, list[Markup]]) -> Markup:
    """Render `rows`, which maps each row's heading to its cells."""
    head = [render_template(t'<th scope="col">{name}</th>') for name in ("Round", *columns)]
    body = [render_template(t'<tr><th scope="row">{n}</th>{rows[n]}</tr>') for n in rows]
    table = render_template(t"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>")
    return render_html(create_scroll_area(label, "table-scroller")[table])
