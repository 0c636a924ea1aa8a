"""Who is adding momentum and who would pay for it, and the GM's cue for a foe."""

from markupsafe import Markup

from snapcheck.components.controls import render_badge
from snapcheck.components.layout import render_empty_region
from snapcheck.components.markup import render_template
from snapcheck.odds.exposure import get_exposures
from snapcheck.odds.risk import get_action_risk
from snapcheck.rules.fight import Fight
from snapcheck.text import formatting


def render_stakes(fight: Fight) -> Markup:
    """Render each side's net momentum in this round, and how many the next loss would hit."""
    if not (fight.has_ground and fight.creatures):
        return render_empty_region("stakes")
    parts = []
    for side, (minimum, maximum, _) in get_exposures(fight).items():
        net = sum(c.momentum_added for c in fight.creatures if c.side == side)
        label = f"{formatting.SIDE_LABELS[side]} {formatting.format_signed(net) if net else '±0'}"
        count, badge = f"{'up to ' * (minimum < maximum)}{maximum}", render_badge("", side)
        parts.append(render_template(t"<span>{badge}<b>{label}</b> · {count} at risk</span> "))
    return render_template(t'<p id="stakes">{parts}</p>')


def describe_cue(fight: Fight) -> str:
    """Advise a foe on a +2, from its odds and the mean number of each side that a loss hits."""
    support = formatting.add_article(fight.scene.support)
    if not (probability := get_action_risk(fight.collapse, 2).snap):
        return f"Cue: a +2 cannot cost {support} yet."
    exposures = get_exposures(fight)
    foes, party = (round(exposures[side].mean, 1) for side in ("foes", "party"))
    percent = formatting.format_percent(probability)
    if not (foes or party):
        return f"Cue: a +2 has {percent} to cost {support}, but hits nobody yet."
    advice = "Press on" if foes < party else "Hold back" if foes > party else "Even"
    return f"{advice}: a +2 has {percent} to hit {foes:g} foes, {party:g} party."
