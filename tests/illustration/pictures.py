"""Builds fights for each picture, and reads the rendered markup."""

import re
from dataclasses import replace
from itertools import combinations
from math import cos, radians, sin
from xml.etree.ElementTree import Element, fromstring

from snapcheck.components.layout import join_layers
from snapcheck.illustration import render_picture
from snapcheck.illustration.focus import Focus
from snapcheck.rules.builtin_scenes import BLANK, BRIDGE, ICE, LABORATORY
from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Fight, create_default_fight
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.scene import Picture
from snapcheck.screens.play.roster import select_creature

SCENES = {scene.picture: scene for scene in (BRIDGE, LABORATORY, ICE, BLANK, FREE_FALL)}
SCENES |= {
    "airship": replace(BLANK, picture="airship", swings=True),
    "mine": replace(BLANK, picture="mine"),
}
PICTURES_WITH_GROUND = [picture for picture in SCENES if picture != "sky"]
LOSS_COMBINATIONS = [lost for count in range(5) for lost in combinations(range(4), count)]


def create_fight(picture: Picture) -> Fight:
    return replace(create_default_fight(), scene=SCENES[picture])


def replace_creatures(fight: Fight, positions: list[int]) -> Fight:
    orcs = (Creature(n, f"Orc {n}", position=position) for n, position in enumerate(positions, 1))
    return replace(fight, creatures=tuple(orcs))


def parse_picture(fight: Fight, selected_id: int | None = None, description: str = "") -> Element:
    layers = render_picture(fight, Focus(selected_id, select_creature), description)
    return fromstring(f"<div>{join_layers(layers)}</div>")


def find_tokens(fight: Fight, selected_id: int | None = None) -> dict[str, Element]:
    tokens = parse_picture(fight, selected_id).iterfind(".//svg/g[@data-creature]")
    return {token.attrib["data-creature"]: token for token in tokens}


def list_used_parts(element: Element) -> list[str]:
    return [use.attrib["href"].removeprefix("#pic-") for use in element.iter("use")]


def get_centre(element: Element) -> tuple[float, float]:
    """Return the point to which `element`'s transform list maps its origin."""
    x = y = angle = 0.0
    for step, values in re.findall(r"(translate|rotate)\(([^)]*)\)", element.attrib["style"]):
        first, *rest = map(float, re.findall(r"-?[\d.]+", values))
        if step == "rotate":
            angle += radians(first)
        else:
            x += first * cos(angle) - rest[0] * sin(angle)
            y += first * sin(angle) + rest[0] * cos(angle)
    return x, y


def get_scale(element: Element) -> float:
    """Return the last scale in `element`'s transform list."""
    transforms = element.get("style") or element.attrib["transform"]
    return abs(float(re.findall(r"scale\(([-\d.]+)", transforms)[-1]))


def get_number_points(fight: Fight) -> dict[int, tuple[float, float]]:
    labels = parse_picture(fight).iterfind(".//g[@class='pic-space-numbers']/text")
    return {int(t.text or ""): (float(t.attrib["x"]), float(t.attrib["y"])) for t in labels}


def get_viewport(fight: Fight) -> tuple[float, float, float, float]:
    """Return the left, right, top and bottom edges that the picture's stylesheet is given."""
    rule = parse_picture(fight).findtext("*[@id='layer-frame']/style") or ""
    x, y, width, height, _ = map(int, re.findall(r":(-?\d+)", rule))
    return x - width / 2, x + width / 2, y - height / 2, y + height / 2


def list_changed_layers(before: Fight, after: Fight) -> list[str]:
    pairs = zip(render_picture(before), render_picture(after), strict=True)
    return [new.id for old, new in pairs if old != new]
