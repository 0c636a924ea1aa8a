"""Token placement on the deck, the banks and the ladder, and in the air."""

from functools import partial

from snapcheck.components.layout import Layer
from snapcheck.illustration.bridge import geometry
from snapcheck.illustration.bridge.geometry import LADDER_ZOOM, PIVOT_X, BridgeShape
from snapcheck.illustration.bridge.riverbed import place_on_riverbed
from snapcheck.illustration.canvas import render_sprite, render_sprite_group, stack_sprites
from snapcheck.illustration.flight_layout import Airspace, FlightTarget, place_fliers
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import Box, get_span_fraction
from snapcheck.illustration.lanes import assign_lanes, assign_slots, get_token_scale
from snapcheck.illustration.token_art import PLUNGE_WIDTH, TOKEN_BOTTOM_Y, TOKEN_WIDTH, Pose
from snapcheck.illustration.token_layout import NUMBER_OFFSET_Y, Placement, Placements, align_tokens
from snapcheck.illustration.tokens import format_position, render_tokens
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight

FALLER_SCALES = {"party": 1.45, "foes": 1.1}
MIN_FALLER_Y = 85  # beside the ladder, the buttons would cover a higher faller
MAX_FALLER_Y = 236  # the bottom of the ladder's viewport in picture-bridge.css
MAX_LADDER_LANES = 9  # of full-size tokens; more would reach the opposite wall
_SPAN_AIRSPACE = Airspace(Box(-215, 215, -150, 60))
_LADDER_FLIER_ZOOM = 0.85  # more than LADDER_ZOOM, since a large flier widens the viewport
_LADDER_BOX = Box(112, 196, -40, 250)  # with its posts and numbers, at the east wall
_LADDER_AIRSPACE_BOUNDS = Box(-290, 290, -140, MAX_FALLER_Y + 20)


def place_tokens(fight: Fight, shape: BridgeShape) -> Placements:
    placements = _place_on_ladder(fight, shape) if shape.wall else {}
    standing = [c for c in fight.creatures if c.status == "standing" and c.id not in placements]
    get_ground = partial(geometry.get_ground_point, shape, fight.spaces)
    zoom, margin = (LADDER_ZOOM, geometry.BANK_SETBACK + 4) if shape.wall else (1, 0)
    placements |= align_tokens(fight, standing, get_ground, zoom, stacks_down=True, margin=margin)
    if len(placements) < len(fight.creatures):
        placements |= _place_fallers(fight, shape, placements)
        placements |= _place_fliers(fight, shape, placements)
        if fight.stage == "final":
            placements |= place_on_riverbed(fight)
    return placements


def render_bridge_tokens(
    fight: Fight, shape: BridgeShape, focus: Focus, placements: Placements
) -> Layer:
    def format_transform(creature: Creature, placement: Placement) -> str:
        x, y, angle = placement.x, placement.y, 0
        if creature.status != "standing":
            # A transform list that does not match the one below interpolates in a straight line.
            return f"scale(1) {format_position(x, y)}"
        if shape.wall and fight.is_aboard(creature):
            x, y, angle = shape.sign * (PIVOT_X - y), shape.sign * x - PIVOT_X, -90 * shape.sign
        # Rotate about either end, then back to stay upright. The list always has the same
        # functions, so that CSS interpolates along the ladder's arc.
        west, east = (angle, 0) if shape.wall == "west" else (0, angle)
        return (
            f"translate(-{PIVOT_X}px,0) rotate({west}deg) translate({2 * PIVOT_X}px,0)"
            f" rotate({east}deg) {format_position(x - PIVOT_X, y)} rotate({-angle}deg)"
        )

    sprite = render_sprite("", render_tokens(fight, focus, placements, format_transform))
    group = render_sprite_group("sway", render_sprite_group("token-group", sprite))
    return stack_sprites("climbers", group, is_scenery=not fight.creatures)


def _place_on_ladder(fight: Fight, shape: BridgeShape) -> Placements:
    """Place each token level with its space's number, in lanes that extend from the wall."""
    scale, aboard = get_token_scale(len(fight.creatures)) / LADDER_ZOOM, fight.aboard
    pitch = (TOKEN_WIDTH + 1) * scale
    fractions = [get_span_fraction(c.position, fight.spaces) for c in aboard]
    rungs = [geometry.get_centre_point(shape, fraction) for fraction in fractions]
    targets = tuple(y for _, y in rungs)
    slots = assign_lanes(targets, pitch)
    if any(lane * scale > MAX_LADDER_LANES for _, lane in slots):  # too many to keep level
        slots = assign_slots(targets, pitch, round(MAX_LADDER_LANES / scale), 10, 240)
    placements = {}
    for creature, (rung_x, rung_y), (y, lane) in zip(aboard, rungs, slots, strict=True):
        pose: Pose = shape.wall if shape.wall and not lane else "grip"
        x = rung_x - shape.sign * (20 * scale + lane * pitch)
        placements[creature.id] = Placement(x, y, scale, pose, (rung_x + shape.sign * 24, rung_y))
    return placements


def _place_fliers(fight: Fight, shape: BridgeShape, others: Placements) -> Placements:
    """Place each flier above its position, or level with it beside the ladder."""

    def get_target(position: int) -> FlightTarget:
        if shape.wall and fight.is_space(position):
            rung = geometry.get_centre_point(shape, get_span_fraction(position, fight.spaces))
            return FlightTarget(rung, -shape.sign)
        x, y = geometry.get_ground_point(shape, fight.spaces, position)
        # With no deck, the line ends at the space's number. That keeps the viewport small.
        return FlightTarget((x, y + (position not in fight.positions) * (NUMBER_OFFSET_Y - 10)))

    airspace = _SPAN_AIRSPACE
    if shape.wall:
        left, right = sorted((shape.sign * _LADDER_BOX.left, shape.sign * _LADDER_BOX.right))
        ladder = _LADDER_BOX._replace(left=left, right=right)
        airspace = Airspace(_LADDER_AIRSPACE_BOUNDS, _LADDER_FLIER_ZOOM, (ladder,))
    return place_fliers(fight, airspace, get_target, others)


def _place_fallers(fight: Fight, shape: BridgeShape, standing: Placements) -> Placements:
    """Place fallers clear of the `standing` tokens, and landed creatures below the viewport."""
    centre_x, max_x, zoom = (0.0, 50, LADDER_ZOOM) if shape.wall else (0, 115, 1)
    fallers = fight.fallers
    # Up to four fallers are larger than any other token. More are scaled down to fit.
    fit = min(1, max(0.3, (4 / max(1, len(fallers))) ** 0.5)) / zoom
    scale = fit * max((FALLER_SCALES[c.side] for c in fallers), default=1)

    def get_target_x(creature: Creature) -> float:
        return (2 * get_span_fraction(creature.position, fight.spaces) - 1) * max_x * 0.6

    targets = tuple(map(get_target_x, fallers))
    while True:
        slots = assign_slots(targets, PLUNGE_WIDTH * scale, 1, -max_x, max_x)
        height = (30 * max((lane for _, lane in slots), default=0) + 18) * scale
        if not shape.wall or height <= MAX_FALLER_Y - MIN_FALLER_Y:
            break
        fit, scale = 0.9 * fit, 0.9 * scale
    if shape.wall:
        lowest_y = max((standing[c.id].y for c in fight.aboard), default=0)
        top = min(max(MIN_FALLER_Y + 20, lowest_y - 10), MAX_FALLER_Y - height)
        # Just clear of the outermost climber, so that the viewport stays close to the ladder.
        clear_x = min((shape.sign * standing[c.id].x for c in fight.aboard), default=110)
        inner_x = max((shape.sign * offset for offset, _ in slots), default=0)
        centre_x = shape.sign * max(-55, clear_x - 20 - inner_x - PLUNGE_WIDTH * scale * 0.6)
    elif fight.stage == "final":
        top = 30
    else:
        top = geometry.get_foot_point(shape, 0.5)[1] + 57
        for other in standing.values():
            if any(abs(other.x - x) < PLUNGE_WIDTH * scale * 0.7 for x, _ in slots):
                top = max(top, other.y + TOKEN_BOTTOM_Y * (other.scale + scale))
    placements = {}
    for c, (offset, lane) in zip(fallers, slots, strict=True):
        own_scale = fit * FALLER_SCALES[c.side]
        x = centre_x + offset + 15 * own_scale
        placements[c.id] = Placement(x, top + lane * 30 * scale, own_scale, "plunge")
    for c in fight.creatures:
        if c.status in ("landed", "out"):
            x = centre_x + get_target_x(c)
            placements[c.id] = Placement(x, top + 110, 0.1, "plunge", tilt_degrees=120)
    return placements
