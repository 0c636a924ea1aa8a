"""The forecast, as a chart and a table."""

from fractions import Fraction

import htpy as h
from markupsafe import Markup

from snapcheck.components.charts import render_cell, render_table
from snapcheck.components.controls import render_html
from snapcheck.odds.forecast import Forecast
from snapcheck.rules.collapse_state import STAGES
from snapcheck.rules.scene import Scene
from snapcheck.text.formatting import capitalize_first, format_percent, format_stage

_NEAR_CERTAINTY, _MIN_LABELLED, _MIN_VISIBLE = Fraction(9, 10), Fraction(1, 6), Fraction(1, 500)


def render_stage_chart(scene: Scene, rounds: Forecast) -> Markup:
    """Render a stacked bar for each round, up to the first in which "final" is nearly certain."""
    bars = []
    for round_number, odds in enumerate(rounds, 1):
        segments = [
            h.span(class_=stage, style=f"width:{float(odds[stage]):.1%}")[
                format_stage(scene, stage) if odds[stage] >= _MIN_LABELLED else None
            ]
            for stage in STAGES
            if odds[stage] >= _MIN_VISIBLE
        ]
        bars.append(h.li[h.b[f"Round {round_number}"], h.div[segments]])
        if odds["final"] >= _NEAR_CERTAINTY:
            break
    legend = [h.li[h.i(class_=stage), format_stage(scene, stage)] for stage in STAGES]
    label = "The chance of each stage after each round, as in the table below"
    chart = h.div(role="img", aria_label=label)[h.ol(class_="bars")[bars]]
    return render_html([chart, h.ul(class_="legend")[legend]])


def render_stage_table(scene: Scene, rounds: Forecast) -> Markup:
    rows = {
        str(round_number): [render_cell(format_percent(odds[stage], 1)) for stage in STAGES]
        for round_number, odds in enumerate(rounds, 1)
    }
    names = (capitalize_first(format_stage(scene, stage)) for stage in STAGES)
    return render_table("The stage after each round", names, rows)
