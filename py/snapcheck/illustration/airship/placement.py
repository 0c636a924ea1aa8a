"""Token placement on the deck, the ladders and the hanging gondola, and in the clouds."""

from math import dist

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.illustration.airship.geometry import (
    DECK_Y,
    HANGING_ZOOM,
    GondolaPose,
    get_gondola_pose,
    rotate_point,
)
from snapcheck.illustration.canvas import render_layer
from snapcheck.illustration.flight_layout import Airspace, FlightTarget, place_fliers
from snapcheck.illustration.floor import HALF_WIDTH, get_floor_x
from snapcheck.illustration.focus import Focus
from snapcheck.illustration.geometry import Box, Point, get_end_sign
from snapcheck.illustration.lanes import assign_slots, get_token_scale
from snapcheck.illustration.silhouettes import Figure, get_figure
from snapcheck.illustration.token_art import PLUNGE_WIDTH, TOKEN_WIDTH, get_token_height
from snapcheck.illustration.token_layout import Placement, Placements, align_tokens, scatter_tokens
from snapcheck.illustration.tokens import format_position, render_tokens
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight

_LABEL_RADIUS = 7
_HANGING_BOUNDS = Box(-290, 290, -42, 250)  # visible at HANGING_ZOOM
_HULL_BOX = Box(-22, 22, -16, 44)  # around a point of the hanging deck


def render_airship_tokens(fight: Fight, focus: Focus) -> Layer:
    pose = get_gondola_pose(fight.lost)
    gondola_transform, has_ground = pose.format_transform(format_position), fight.has_ground

    def get_ground(position: int) -> Point:
        x = get_floor_x(position, fight.spaces)
        return pose.get_foot_point(x) if has_ground and fight.is_space(position) else (x, DECK_Y)

    def get_flight_target(position: int) -> FlightTarget:
        if not pose.wall:
            return FlightTarget(get_ground(position))
        if fight.is_space(position):  # on the upper side of the deck
            return FlightTarget(get_ground(position), -get_end_sign(pose.wall))
        return FlightTarget(get_ground(position), 1 if position else -1)

    def format_transform(creature: Creature, placement: Placement) -> str:
        if not fight.is_aboard(creature):
            # A transform list that does not match the one below interpolates in a straight line.
            return f"scale(1) {format_position(placement.x, placement.y)}"
        # Follow the gondola's arc, then rotate back to stay upright.
        translation = format_position(*pose.invert_transform(placement.x, placement.y))
        return f"{gondola_transform} {translation} rotate({-pose.rotation_degrees}deg)"

    placements = _place_on_hanging_deck(fight, pose) if pose.wall else {}
    standing = [c for c in fight.creatures if c.status == "standing" and c.id not in placements]
    placements |= align_tokens(fight, standing, get_ground, HANGING_ZOOM if pose.wall else 1)
    placements |= _place_fallers(fight, pose)
    placements |= place_fliers(fight, _get_airspace(pose), get_flight_target, placements)
    tokens = render_tokens(fight, focus, placements, format_transform)
    return render_layer("crew", tokens, is_scenery=not fight.creatures)


@cache_results(4)
def _get_airspace(pose: GondolaPose) -> Airspace:
    if not pose.wall:
        return Airspace()
    points = map(pose.get_foot_point, range(-HALF_WIDTH, HALF_WIDTH + 1, 24))
    return Airspace(_HANGING_BOUNDS, HANGING_ZOOM, tuple(_HULL_BOX.translate(*p) for p in points))


def _place_on_hanging_deck(fight: Fight, pose: GondolaPose) -> Placements:
    """Place tokens along the hanging deck, in lanes that extend perpendicular to it."""
    scale, aboard = get_token_scale(len(fight.creatures)) / HANGING_ZOOM, fight.aboard
    pitch = (TOKEN_WIDTH + 6) * scale
    targets = tuple(get_floor_x(c.position, fight.spaces) for c in aboard)
    slots = assign_slots(targets, pitch, round(3 / scale), 12 - HALF_WIDTH, HALF_WIDTH - 12)
    placements = {}
    for c, target, (offset, lane) in zip(aboard, targets, slots, strict=True):
        (x, y), anchor = pose.get_foot_point(offset), pose.get_foot_point(target)
        dx, dy = rotate_point(0, -2 - lane * 0.88 * pitch, pose.rotation_degrees)
        point = x + dx, y + dy
        is_displaced = dist(point, anchor) > pitch * 0.7
        placements[c.id] = Placement(*point, scale, "grip", anchor if is_displaced else None)
    for c, (_, lane) in zip(aboard, slots, strict=True):
        if not lane and _has_headroom(get_figure(c), placements[c.id], placements):
            placements[c.id] = placements[c.id]._replace(pose="hold")
    return placements


def _has_headroom(figure: Figure, own: Placement, others: Placements) -> bool:
    """Return whether `figure`, drawn at `own`, would cover no label among `others`."""
    radius = (TOKEN_WIDTH / 2 * figure.scale + _LABEL_RADIUS) * own.scale
    height = (get_token_height(figure, "hold") + _LABEL_RADIUS) * own.scale
    return not any(abs(p.x - own.x) < radius and 0 < own.y - p.y < height for p in others.values())


def _place_fallers(fight: Fight, pose: GondolaPose) -> Placements:
    """Place fallers above the clouds, smaller each round, and landed creatures inside them."""
    if pose.wall:  # beside the gondola, under the end that holds
        centre_x, y, max_x, scale = get_end_sign(pose.wall) * 140, 205, 80, 0.9 / HANGING_ZOOM
    else:
        centre_x, y, max_x, scale = 0, 86, 130, 1.15

    def get_target_x(creature: Creature) -> float:
        return get_floor_x(creature.position, fight.spaces) / HALF_WIDTH * max_x

    targets = {c.id: get_target_x(c) for c in fight.fallers}
    if len(targets) * PLUNGE_WIDTH * scale > 2 * max_x:
        placements = scatter_tokens(targets, y + 8, 0.6 * scale, "fall", max_x)
    else:
        slots = assign_slots(tuple(targets.values()), PLUNGE_WIDTH * scale, 1, -max_x, max_x)
        placements = {
            creature_id: Placement(x + 15 * scale, y, scale, "plunge", tilt_degrees=-14)
            for creature_id, (x, _) in zip(targets, slots, strict=True)
        }
    for c in fight.creatures:
        if c.status == "falling":
            own, rounds = placements[c.id], min(c.fall.round - 1, 4) if c.fall else 0
            placements[c.id] = own._replace(x=centre_x + own.x, scale=own.scale * 0.9**rounds)
        elif not c.has_position:
            x = centre_x + get_target_x(c)
            placements[c.id] = Placement(x, y + 30, 0.1, "fall", tilt_degrees=120)
    return placements
