"""The caption over the picture, and the text for screen readers."""

from collections.abc import Sequence

from snapcheck.history.entry import LogLine
from snapcheck.rules.fight import Fight
from snapcheck.text.formatting import format_count, format_list, format_stage, format_wall

MAX_CAPTION_LENGTH = 100  # two lines on a phone
MAX_SPOKEN_LINES = 12


def format_caption(lines: Sequence[LogLine]) -> str:
    """Join, in order, the `lines` that fit. "grave" lines have priority, and then later ones."""
    lines = [line for line in lines if line.severity != "detail"]
    selected: list[int] = []
    remaining_length = MAX_CAPTION_LENGTH
    for index in sorted(range(len(lines)), key=lambda i: (lines[i].severity != "grave", -i)):
        if len(lines[index].text) <= remaining_length or not selected:
            selected.append(index)
            remaining_length -= len(lines[index].text) + 1
    return " ".join([lines[index].text for index in sorted(selected)])


def format_announcement(lines: Sequence[LogLine]) -> str:
    return " ".join([line.text for line in lines[:MAX_SPOKEN_LINES]])


def describe_scene(fight: Fight) -> str:
    """Return the picture's text alternative."""
    scene = fight.scene
    if not scene.supports:
        return f"The open sky. {len(fight.fallers)} falling."
    parts = [f"{scene.name}, {fight.spaces} spaces: {format_stage(scene, fight.stage)}."]
    if fight.ladder_wall:
        parts.append(f"It hangs on the {format_wall(fight)} wall.")
    for label, names in (
        ("Gone", [scene.supports[s] for s in fight.lost]),
        ("Damaged", [scene.supports[s] for s in fight.frayed]),
        ("Difficult spaces", list(map(str, fight.worn))),
        ("Open spaces", list(map(str, fight.gaps))),
    ):
        if names:
            parts.append(f"{label}: {format_list(names, limit=20)}.")
    if fight.creatures:
        parts.append(f"{format_count(len(fight.aboard), 'creature')} on it.")
    return " ".join(parts)
