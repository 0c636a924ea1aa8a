"""The cumulative probability of landing by each round, as a chart and a table."""

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.charts import render_cell, render_chart, render_table
from snapcheck.components.markup import render_template
from snapcheck.odds.falls import FallOdds, compute_fall_odds
from snapcheck.rules.falling import FALL_DICE, FallRules
from snapcheck.text.formatting import format_percent
from snapcheck.text.odds import format_mean_rounds

CHART_ROUNDS = 15
_LABEL_ROUNDS = (6, 6, 5, 4, 5, 3)  # for each die, a round at which its label overlaps no other


@cache_results(1)
def _get_odds_by_die() -> dict[int, FallOdds]:
    return {die: compute_fall_odds(FallRules(first_die=die), CHART_ROUNDS) for die in FALL_DICE}


def _to_x(round_number: float) -> float:
    return 36 + (round_number - 1) * 20


def _to_y(probability: float) -> float:
    return round(160 - 150 * probability, 1)


def _render_curve(odds: FallOdds, css_class: str) -> Markup:
    points = " ".join(f"{_to_x(n)},{_to_y(float(p))}" for n, p in enumerate(odds.landed_by, 1))
    return render_template(t'<polyline class="{css_class}" points="{points}"/>')


@cache_results(8)
def render_fall_chart(rules: FallRules) -> Markup:
    """Render a labelled curve for each starting die, and a highlighted one for `rules`."""
    by_die, shapes = _get_odds_by_die(), list[Markup]()
    for percent in (0, 50, 100):
        y = _to_y(percent / 100)
        tick = render_template(t'<text x="32" y="{y + 4}" text-anchor="end">{percent}%</text>')
        shapes += render_template(t'<path class="grid" d="M36 {y}H316"/>'), tick
    rounds = range(1, CHART_ROUNDS + 1)
    shapes += [render_template(t'<text x="{_to_x(n)}" y="175">{n}</text>') for n in rounds]
    shapes += [_render_curve(odds, "background-series") for odds in by_die.values()]
    shapes.append(_render_curve(compute_fall_odds(rules, CHART_ROUNDS), "highlighted-series"))
    for (die, odds), round_number in zip(by_die.items(), _LABEL_ROUNDS, strict=True):
        x, y = _to_x(round_number), _to_y(float(odds.landed_by[round_number - 1])) + 4
        shapes.append(render_template(t'<text class="name" x="{x}" y="{y}">d{die}</text>'))
    label = "The chance to have landed, for each starting die"
    return render_chart(label, 194, shapes, "round of the fall")


@cache_results(1)
def render_fall_table() -> Markup:
    by_die = _get_odds_by_die()

    def render_percent(die: int, round_number: int) -> Markup:
        highlight = Markup(' class="median"') if round_number == by_die[die].median_round else ""
        percent = format_percent(by_die[die].landed_by[round_number - 1])
        return render_template(
            t'<td data-die="d{die}" data-fall-round="{round_number}"{highlight}>{percent}</td>'
        )

    rows = {str(n): [render_percent(die, n) for die in by_die] for n in range(1, CHART_ROUNDS + 1)}
    rows["Half by"] = [render_cell(odds.median_round) for odds in by_die.values()]
    rows["Average"] = [render_cell(format_mean_rounds(odds)) for odds in by_die.values()]
    return render_table("Chance to have landed, by starting die", (f"d{n}" for n in by_die), rows)
