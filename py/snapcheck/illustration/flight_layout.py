"""Placement of fliers and their passengers, shared by every picture with supports."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.components.layout import Layer
from snapcheck.components.markup import render_template
from snapcheck.illustration.canvas import render_flags
from snapcheck.illustration.flight_art import Member, arrange_formation, render_shadow
from snapcheck.illustration.geometry import Box, Point
from snapcheck.illustration.occupancy import OccupancyGrid
from snapcheck.illustration.silhouettes import get_figure
from snapcheck.illustration.token_layout import MAX_EXTENT_X, Placement, Placements, get_token_box
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight

CEILING_Y = -116  # picture.css keeps this below the buttons while any creature is airborne
LEVEL_BOUNDS = Box(-MAX_EXTENT_X, MAX_EXTENT_X, CEILING_Y, 110)
_CLEARANCE = 40  # from the ground to a formation, which is about a medium token's height
_MIN_CLEARANCE = 20
_SHRINK_FACTORS = (1, 0.88, 0.76, 0.64, 0.5, 0.36)
_SHRINK_COST = 260  # in units of displacement, for shrinking to nothing
_MAX_TOTAL_AREA = 0.3  # of all formations, as a fraction of the bounds


class FlightTarget(NamedTuple):
    """A position's point in the picture, and where a flier goes relative to it."""

    ground: Point
    direction: int = 0  # 0 is above it; -1 is to the west and 1 to the east


class Airspace(NamedTuple):
    bounds: Box = LEVEL_BOUNDS
    zoom: float = 1  # of the viewport, which the scale of a flier compensates for
    obstacles: tuple[Box, ...] = ()  # other than tokens


def place_fliers(
    fight: Fight, airspace: Airspace, get_target: Callable[[int], FlightTarget], others: Placements
) -> Placements:
    """Place each airborne creature near `get_target` of its position, clear of `others`."""
    airborne = [c for c in fight.creatures if c.status in ("flying", "carried")]
    if not airborne:
        return {}
    # While a command is pending, a passenger's carrier may have fallen. It is drawn as a flier.
    carrier_ids = {c.id for c in airborne if c.status == "flying"}
    fliers = [c for c in airborne if c.carrier_id not in carrier_ids]
    fliers.sort(key=lambda c: -get_figure(c).scale)  # the largest has the first choice
    groups = [(c, *fight.get_passengers(c)) for c in fliers]
    targets = [get_target(c.position) for c in fliers]
    formations = []
    for group, target in zip(groups, targets, strict=True):
        flier, *passengers = map(_to_member, group)
        facing = -target.direction or _get_facing(fight, group[0])
        formations.append(arrange_formation(flier, tuple(passengers), facing))
    visible = [c for c in fight.creatures if c.status in ("standing", "falling") and c.id in others]
    obstacles = tuple([get_token_box(c, others[c.id]) for c in visible])
    requests = tuple(zip([f.box for f in formations], targets, strict=True))
    slots = _assign_slots(airspace, obstacles, requests)
    placements = {}
    for group, formation, target, (x, y, scale) in zip(
        groups, formations, targets, slots, strict=True
    ):
        for c, ((dx, dy), drawing) in zip(group, formation.parts, strict=True):
            placements[c.id] = Placement(x + dx * scale, y + dy * scale, scale, drawing=drawing)
        carrier = group[0]
        has_ground = carrier.position in fight.positions and not (
            target.direction or fight.is_open_gap(carrier.position)
        )
        shadow = render_shadow(carrier.id, target.ground, (x, y), has_ground)
        placements[carrier.id] = placements[carrier.id]._replace(shadow=shadow)
    return placements


def _get_facing(fight: Fight, flier: Creature) -> int:
    """Return 1 for east and -1 for west. The sides face each other, and inwards above a bank."""
    if fight.is_space(flier.position):
        return 1 if flier.side == "party" else -1
    return -1 if flier.position else 1


def _to_member(creature: Creature) -> Member:
    return Member(get_figure(creature), creature.side, creature.is_down)


@cache_results(8)
def _assign_slots(
    airspace: Airspace, obstacles: tuple[Box, ...], requests: tuple[tuple[Box, FlightTarget], ...]
) -> tuple[tuple[float, float, float], ...]:
    """Return the x, y and scale of each box in `requests`. It shrinks if it has no room nearby."""
    bounds, slots = airspace.bounds, []
    grid = OccupancyGrid(bounds)
    for obstacle in (*airspace.obstacles, *obstacles):
        grid.occupy_box(obstacle)
    total_area = sum(box.area for box, _ in requests)
    max_scale = min(1 / airspace.zoom, (_MAX_TOTAL_AREA * bounds.area / total_area) ** 0.5)
    for box, target in requests:
        best_cost, best_slot = inf, None
        max_bottom = inf if target.direction else target.ground[1] - _MIN_CLEARANCE
        for factor in _SHRINK_FACTORS:
            if (shrink_cost := _SHRINK_COST * (1 - factor)) >= best_cost:
                break
            scale = max_scale * factor
            x, y = _get_preferred_point(box.scale(scale), target)
            if result := grid.find_free_offset(box.scale(scale).translate(x, y), max_bottom):
                cost, (dx, dy) = result
                if cost + shrink_cost < best_cost:
                    best_cost, best_slot = cost + shrink_cost, (x + dx, y + dy, scale)
        x, y, scale = slot = best_slot or _clamp_to_bounds(box, target, bounds, max_scale / 2)
        grid.occupy_box(box.scale(scale).translate(x, y))
        slots.append(slot)
    return tuple(slots)


def _get_preferred_point(box: Box, target: FlightTarget) -> Point:
    (x, y), direction = target
    if direction:
        return x + direction * _CLEARANCE - (box.left if direction > 0 else box.right), y
    return x, y - _CLEARANCE - box.bottom


def _clamp_to_bounds(
    box: Box, target: FlightTarget, bounds: Box, scale: float
) -> tuple[float, float, float]:
    """Return a slot inside `bounds` that may overlap other tokens."""
    box = box.scale(scale)
    x, y = _get_preferred_point(box, target)
    x = max(bounds.left - box.left, min(bounds.right - box.right, x))
    return x, max(bounds.top - box.top, min(bounds.bottom - box.bottom, y)), scale


@cache_results(2)
def render_airspace_layer(is_occupied: bool) -> Layer:
    """Return an empty layer that tells the CSS to make room for airborne creatures."""
    flags = render_flags(airborne=is_occupied)
    markup = render_template(t'<div id="layer-airspace" aria-hidden="true"{flags}></div>')
    return Layer("layer-airspace", markup, is_scenery=True)
