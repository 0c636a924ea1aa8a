"""Log lines for edits. The changed values are private details; their effects are public."""

from collections.abc import Iterable

from snapcheck.history.entry import LogLine
from snapcheck.rules.creature import SPACE_FEET, Creature
from snapcheck.rules.distances import format_distance
from snapcheck.rules.fight import Fight
from snapcheck.rules.scene import SLOTS, Scene
from snapcheck.rules.terrain import get_footing
from snapcheck.text.formatting import capitalize_first, format_list, format_position

type LabelledValues = dict[str, object]

_MAX_LISTED_CHANGES = 4  # keeps the line within MAX_LINE_LENGTH


def describe_creature_edit(fight: Fight, before: Creature, after: Creature) -> list[LogLine]:
    def get_values(c: Creature) -> LabelledValues:
        return {
            "name": c.name, "side": c.side, "place": format_position(fight, c.position),
            "well-balanced": c.balanced, "can fly": c.flies, "save bonus": c.bonus,
            "initiative": c.initiative, "hit points": c.hp, "damage taken": c.damage_taken,
            "number to save": c.score, "initiative bonus": c.initiative_bonus, "armour": c.armour,
            "speed in feet": c.speed, "size": c.size, "figure": c.figure, "hidden": c.hidden,
            "note": " ".join(c.note.split()),
        }  # fmt: skip

    changes = _describe_differences(get_values(before), get_values(after))
    return [LogLine(f"{before.name}: {changes}.", "detail")]


def describe_fight_edit(before: Fight, after: Fight) -> list[LogLine]:
    old, new = (_get_fight_values(fight, after.options.metric) for fight in (before, after))
    lines = [LogLine(f"{capitalize_first(_describe_differences(old, new))}.", "detail")]
    for is_hidden in (False, True):
        changes = _describe_creature_changes(before, after, is_hidden=is_hidden)
        lines += [LogLine(text, is_hidden=is_hidden) for text in changes]
    return lines + [LogLine(text) for text in _describe_footing_changes(before, after)]


def _get_fight_values(fight: Fight, metric: bool) -> LabelledValues:
    options, falls = fight.options, fight.options.falls
    return {
        "scene": fight.scene.name, "length": format_distance(fight.spaces * SPACE_FEET, metric),
        "depth": "unknown" if fight.depth is None else format_distance(fight.depth, metric),
        "metres": options.metric, "the save": options.saving_throw_name,
        "difficulty": options.difficulty, "trip margin": options.trip_margin,
        "check die": f"d{options.check_die}", "momentum settles": options.settles,
        "rounds aimed at": options.pace_rounds,
        "momentum has a ceiling": options.ceiling, "several at once": options.cascade,
        "harder near the break": options.graded,
        "stout supports": options.stout, "one a round": options.one_per_round,
        "save method": options.saving_throw_method, "turns by side": options.by_sides,
        "initiative each round": options.initiative_each_round,
        "long falls": falls.method, "starting die": f"d{falls.first_die}",
        "rounds of falling": falls.rounds, "hits the ground from": falls.hits_from,
        "introduction": " ".join(fight.cover.introduction.split()), "author": fight.cover.author,
        "notes for the GM": " ".join(fight.cover.gm_notes.split()),
        **_get_scene_values(fight.scene),
    }  # fmt: skip


def _get_scene_values(scene: Scene) -> LabelledValues:
    values: LabelledValues = {
        "threat": scene.threat, "picture": scene.picture, "safe ground": scene.bank,
        "gaps": scene.gaps, "a gap’s name": scene.gap, "swings": scene.swings,
        "a support’s name": scene.support, "what supports do": scene.snap,
        "tint": scene.tint, "ends": " and ".join(scene.end_names),
    }  # fmt: skip
    values |= {f"support {n}": name for n, name in enumerate(scene.supports, 1)}
    values |= {f"action {n}": f"{a.label} ({a.effect})" for n, a in enumerate(scene.actions, 1)}
    for slot in SLOTS:
        c = scene.get_consequence(slot)
        parts = {
            "name": c.name, "text": c.text, "hits": c.targets, "save": c.has_saving_throw,
            "holding on": c.holding_exempts, "harm": c.harm, "damage": c.damage, "fate": c.fate,
            "save’s name": c.saving_throw_name, "difficulty": c.difficulty,
            "half on a save": c.half_on_success, "each round": c.repeats,
        }  # fmt: skip
        values |= {f"{slot} {part}": value for part, value in parts.items()}
    return values


def _describe_differences(before: LabelledValues, after: LabelledValues) -> str:
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    if "scene" in keys:  # a different scene changes nearly every value
        keys = [key for key in keys if key in ("scene", "length", "depth")]
    changes = [f"{k} {_format_value(before.get(k))} → {_format_value(after.get(k))}" for k in keys]
    if len(changes) > _MAX_LISTED_CHANGES:
        changes[_MAX_LISTED_CHANGES:] = [f"and {len(changes) - _MAX_LISTED_CHANGES} more"]
    return ", ".join(changes) or "nothing changed"


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    text = "none" if value in (None, "") else str(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


def _describe_creature_changes(before: Fight, after: Fight, *, is_hidden: bool) -> Iterable[str]:
    creatures = [creature for creature in after.creatures if creature.hidden == is_hidden]
    previous = {c.id: c for c in before.creatures}
    moved = [
        f"{c.name} to {format_position(after, c.position)}"
        for c in creatures
        if format_position(after, c.position) != format_position(before, previous[c.id].position)
        and (after.is_space(c.position) or before.is_space(previous[c.id].position))
    ]
    if moved:
        yield f"Moved: {format_list(moved, limit=6)}."
    for holding, label in ((False, "No longer holding on"), (True, "Holding on again")):
        if names := [c.name for c in creatures if c.holding == holding != previous[c.id].holding]:
            yield f"{label}: {format_list(names, limit=4)}."


def _describe_footing_changes(before: Fight, after: Fight) -> Iterable[str]:
    for footing, label in (("gap", f"Open {after.scene.gap}"), ("worn", "Difficult ground")):
        old, new = (
            [s for s in range(1, f.east_bank) if get_footing(f, s) == footing]
            for f in (before, after)
        )
        if old != new:
            yield f"{label}: {_format_spaces(new)} (it was {_format_spaces(old)})."


def _format_spaces(spaces: list[int]) -> str:
    return f"space {format_list(list(map(str, spaces)))}" if spaces else "nowhere"
