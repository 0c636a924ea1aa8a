"""The markup of the creatures' tokens."""

from collections.abc import Callable

from markupsafe import Markup

from snapcheck.caching import cache_results
from snapcheck.components.controls import Message
from snapcheck.components.markup import render_template
from snapcheck.illustration.focus import Focus, get_turn_markers
from snapcheck.illustration.silhouettes import Figure, get_figure
from snapcheck.illustration.spaces import format_fade_opacity
from snapcheck.illustration.svg import render_use
from snapcheck.illustration.token_art import Drawing, Pose, get_token_height, render_token_body
from snapcheck.illustration.token_layout import Placement, Placements
from snapcheck.rules.creature import Creature, Side
from snapcheck.rules.fight import Fight
from snapcheck.text.initials import get_badge_labels

_FONT_SIZES = {1: 14, 2: 11, 3: 8}  # by label length


@cache_results(512)
def format_position(x: float, y: float) -> str:
    return f"translate({x:.1f}px,{y:.1f}px)"


@cache_results(128)
def _format_tilt_and_scale(tilt_degrees: float, scale: float) -> str:
    return f" rotate({tilt_degrees:.0f}deg) scale({scale:.2f})"


def render_tokens(
    fight: Fight,
    focus: Focus,
    placements: Placements,
    format_transform: Callable[[Creature, Placement], str] | None = None,
) -> Markup:
    """Render leader lines, shadows and tokens. `format_transform` replaces the translation."""
    labels = get_badge_labels(fight)
    markers = get_turn_markers(fight, focus.current_ids, focus.next_ids)
    figures = [(c, get_figure(c)) for c in fight.creatures]
    tokens, shadows, leader_lines = [], [], ""
    for c, figure in sorted(figures, key=lambda pair: -pair[1].scale):  # the largest at the back
        placement = placements[c.id]
        x, y, scale, pose, anchor, tilt, annotation, drawing, shadow = placement
        transform = format_transform(c, placement) if format_transform else format_position(x, y)
        transform += _format_tilt_and_scale(tilt, scale)
        status = "down" if c.status == "standing" and c.is_down else c.status
        label, is_selected, marker = labels[c.name], c.id == focus.selected_id, markers.get(c.id)
        body = _render_content(figure, c.side, pose, drawing, c.is_down, label, is_selected, marker)
        children = body, _render_health_bar(c.hp_left, c.hp), annotation
        identity = c.id, c.name, status, c.position, c.hidden
        tokens.append(_render_token(*identity, focus.on_token_tap, transform, children))
        if shadow:
            shadows.append(shadow)
        if anchor:
            leader_lines += f"M{x:.0f} {y:.0f}L{anchor[0]:.0f} {anchor[1]:.0f}"
    style = format_fade_opacity(len(fight.lost))
    return render_template(
        t'<path class="pic-leader-lines" style="{style}" d="{leader_lines}"/>'
        t'<g class="pic-shadows">{shadows}</g>{tokens}'
    )


@cache_results(512)
def _render_token(
    creature_id: int,
    name: str,
    status: str,
    position: int,
    is_hidden: bool,
    on_tap: Callable[[int], Message] | None,
    transform: str,
    children: tuple[Markup, ...],
) -> Markup:
    classes = "pic-token is-hidden" if is_hidden else "pic-token"
    tag = t'<g id="pic-token-{creature_id}" class="{classes}" data-creature="{name}"'
    if status in ("standing", "down", "flying", "carried"):
        tag += t' data-space="{position}"'
    tag += t' data-status="{status}"'
    if on_tap:
        message = on_tap(creature_id)
        tag += t' data-action="{message.action}" data-arg="{message.arg}"'
    return render_template(tag + t' style="transform:{transform}">{children}</g>')


@cache_results(512)
def _render_content(
    figure: Figure,
    side: Side,
    pose: Pose,
    drawing: Drawing | None,
    is_down: bool,
    label: str,
    is_selected: bool,
    turn_marker: str | None,
) -> Markup:
    if drawing:
        badge, height = render_use(f"{side}-badge"), -drawing.box.top - 8
        body = (badge, *drawing.markup) if drawing.is_in_front else (*drawing.markup, badge)
    else:
        body = render_token_body(figure, side, pose, is_down)
        height = get_token_height(figure, pose)
    size = _FONT_SIZES.get(len(label), 6)
    content = t'{body}<text y="{size * 0.36:.1f}" font-size="{size}">{label}</text>'
    if is_selected:
        content += t"{render_use('ring')}"
    if turn_marker:
        y = -max(height, 11) - 8
        content += t'<path class="pic-turn-marker is-{turn_marker}" d="M-6 {y:.0f}h12l-6 9z"/>'
    return render_template(content)


@cache_results(512)
def _render_health_bar(hp: int | None, max_hp: int | None) -> Markup:
    if hp is None or not max_hp:
        return Markup()
    classes = "pic-health is-low" if 2 * hp <= max_hp else "pic-health"
    fill = t'<path class="pic-health-fill" d="M-9 12h{18 * hp / max_hp:.1f}"/>' if hp else t""
    return render_template(t'<g class="{classes}"><path d="M-9 12h18"/>' + fill + t"</g>")
