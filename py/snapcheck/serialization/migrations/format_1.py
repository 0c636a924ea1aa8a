"""Conversions of data in format 1.

Format 1 omitted its defaults and built-in scenes, so this module freezes them. Do not update them
when the rules change.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from snapcheck.history.play_state import PlayState, replay_pending_command
from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.serialization.encode import Json
from snapcheck.serialization.errors import CorruptDataError, quote_value

_FIGHT = {
    "name": "Bridge", "scene": "bridge", "spaces": 12, "depth": 300, "options": {}, "round": 1,
    "momentum": 1, "lost": [], "frayed": [], "worn": [], "gaps": [], "creatures": [],
}  # fmt: skip
_OPTIONS = {
    "ceiling": True, "cascade": False, "graded": False, "save_name": "Dexterity", "difficulty": 12,
    "trip_margin": 2, "metric": False, "falls": {},
}  # fmt: skip
_FALL_RULES = {"method": "shrinking", "first_die": 12, "rounds": 3, "hits_from": 5}
_CREATURE = {
    "side": "foes", "place": 0, "status": "standing", "fall": None, "holding": False,
    "acted": False, "balanced": False, "flies": False, "bonus": None, "initiative": None,
    "hp": None, "hurt": 0,
}  # fmt: skip
_FALL = {"height": None, "round": 1, "rolled": False}
_SCENE = {
    "picture": "general", "support": "support", "snap": "break", "bank": "edge", "gap": "gap",
    "gaps": False, "swings": False, "freefall": False,
}  # fmt: skip
_CONSEQUENCE = {
    "who": "nobody", "save": False, "holding_exempts": False, "harm": "text", "damage": "",
    "fate": "",
}  # fmt: skip
_SLOTS = ("minor", "initial", "worse", "disastrous", "final")


def _build_scene(labels: str, *consequences: tuple[str, str, str, Json], **scene: object) -> Json:
    """Each of `consequences` is a name, a text, the targets and any other fields, in slot order."""
    actions = zip(labels.split("|"), ("-1", "-1", "+1", "+2", "trigger"), strict=True)
    scene["actions"] = [{"label": label, "effect": effect} for label, effect in actions]
    corners = ("West near", "West far", "East near", "East far")
    scene["supports"] = [f"{corner} {scene['support']}" for corner in corners]
    for slot, (name, text, targets, fields) in zip(_SLOTS, consequences, strict=True):
        scene[slot] = {"name": name, "text": text, "who": targets, "save": True} | fields
    return scene


_HOLD_OR_FALL = {"holding_exempts": True, "harm": "fall"}
_IN_WATER = {"harm": "out", "fate": "is in the water"}
_OUT = {"save": False, "harm": "out"}
_SCENES = {
    "bridge": _build_scene(
        "Stand still|Steady it|Swing sword|Swing axe|Attack a rope",
        ("plank", "A plank fails.", "victim", {"harm": "fall"}),
        ("half hanging", "The {end} half hangs sideways.", "half", _HOLD_OR_FALL),
        ("all hanging", "The whole bridge hangs sideways.", "half", _HOLD_OR_FALL),
        ("a ladder", "The bridge swings down into a ladder.", "everyone", _HOLD_OR_FALL),
        ("fallen", "The bridge falls.", "everyone", {"save": False, "harm": "fall"}),
        name="Bridge", threat="the ravine", picture="bridge", support="rope", snap="snap",
        bank="bank", gaps=True, swings=True,
    ),
    "laboratory": _build_scene(
        "Stand still|Shield the apparatus|Run|Shoot|Overturn a table",
        ("flask", "A flask breaks.", "victim", {"save": False, "fate": "stands in broken glass"}),
        ("full of fumes", "A spill fills the {end} half with fumes.", "half", {"fate": "chokes"}),
        ("on fire", "Fire spreads through the room.", "everyone",
         {"harm": "damage", "damage": "2d6"}),
        ("blown apart", "The laboratory explodes.", "everyone",
         {"harm": "damage", "damage": "6d6"}),
        ("in ruins", "The building comes down.", "everyone", _OUT | {"fate": "is buried"}),
        name="Laboratory", threat="volatile chemicals", picture="laboratory", support="bench",
        snap="topple", bank="door",
    ),
    "ice": _build_scene(
        "Stand still|Ice magic|Bludgeon misses|Fire magic|Attack the ice",
        ("weak spot", "A weak spot gives way.", "victim", _IN_WATER),
        ("shifting", "The {end} half of the ice shifts.", "half", {"fate": "slides prone"}),
        ("split", "The sheet splits and slabs tilt.", "everyone", _IN_WATER),
        ("only islets", "Only drifting islets remain.", "everyone", _IN_WATER),
        ("closed over", "The floes close over.", "everyone", _OUT | {"fate": "is under the ice"}),
        name="Thin ice", threat="freezing water", picture="ice", support="quarter", snap="crack",
        bank="shore", gap="hole", gaps=True,
    ),
    "sky": {"freefall": True},
}  # fmt: skip


def migrate_document(data: Json) -> Json:
    """Convert the unvalidated snapshot `data` to the current format, or raise CorruptDataError."""
    try:
        fight = _migrate_fight(_FIGHT | data["fight"])
        log = _migrate_log(data.get("log", []))
        migrated = data | {"name": fight.pop("name"), "fight": fight, "log": log}
        if isinstance(data.get("card"), dict):
            migrated["card"] = _migrate_card(data["card"], fight)
    except KeyError as error:
        raise CorruptDataError(f"{quote_value(error.args[0])} is missing or unknown") from None
    except TypeError, AttributeError, ValueError:
        raise CorruptDataError("a value has the wrong type for format 1") from None
    return migrated


def migrate_line(fields: list[object]) -> list[object]:
    """Append the `is_hidden`, `die` and `source` that format 1 did not store."""
    return [*fields, False, 0, None]


def attach_initial_state(state: PlayState, load_initial_fight: Callable[[], Fight]) -> PlayState:
    """Return `state` with the separately stored initial state, unless that is unusable.

    Format 1 reused ids and allowed the whole roster to change, so creatures are matched by name.
    """
    try:
        initial = load_initial_fight().to_initial_state()
    except UserError:
        return state
    ids = {c.name: c.id for c in state.fight.creatures}
    roster = initial.creatures or ()
    if not any(c.name in ids for c in roster):
        return state
    next_id = max(ids.values()) + 1
    roster = tuple(replace(c, id=ids.get(c.name, next_id + n)) for n, c in enumerate(roster))
    fight = replace(state.fight, initial_state=replace(initial, creatures=roster))
    return replay_pending_command(fight, state.pending)


def _migrate_fight(fight: Json) -> Json:
    options = _OPTIONS | fight["options"]
    fight["options"] = options | {"falls": _FALL_RULES | options["falls"]}
    fight["scene"] = _migrate_scene(fight["scene"])
    fight["creatures"] = [_migrate_creature(_CREATURE | c) for c in fight["creatures"]]
    if (fight["round"], fight["momentum"], fight["lost"]) != (1, 1, []):
        fight["opening"] = {}  # the fight has started, and its initial state is unknown
    return fight


def _migrate_scene(stored: str | Json) -> str | Json:
    scene: Json = _SCENE | (_SCENES[stored] if isinstance(stored, str) else stored)
    if scene.pop("freefall"):
        return "sky"
    return scene | {slot: _CONSEQUENCE | scene[slot] for slot in _SLOTS}


def _migrate_creature(creature: Json) -> Json:
    fall = None if creature["fall"] is None else _FALL | creature["fall"]
    return creature | {"fall": fall} | ({"holding": False} if _is_down(creature) else {})


def _is_down(creature: Json) -> bool:
    """Return whether `creature` has 0 hit points, at which format 1 let it act and hold on."""
    return creature["hp"] is not None and creature["hurt"] >= creature["hp"]


def _migrate_log(lines: list[Any]) -> list[list[Any]]:
    """Group the flat `lines` into entries: each line with the detail lines that follow it."""
    entries: list[list[Any]] = []
    for line in lines:
        if entries and line[1:2] == ["detail"]:
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _migrate_card(card: Json, fight: Json) -> Json:
    """Rewrite `card` so that its answers replay, as the rules for acting and jumping differ."""
    command = card.get("with", {})
    actor = next((c for c in fight["creatures"] if c["id"] == command.get("who")), None)
    if actor is None or card.get("do") == "fall":
        return card
    if actor["status"] in ("landed", "out"):
        return card | {"with": command | {"who": None}}
    if card.get("do") == "jump" and not {actor["place"] - 1, actor["place"] + 1} & {*fight["gaps"]}:
        actor["holding"] = False  # with no adjacent gap, format 1 jumped on the spot
        jump = {"label": f"Jump {fight['scene']['gap']}", "effect": 2}
        card, command = card | {"do": "act"}, command | jump
    if _is_down(actor) and card.get("do") != "jump":  # a jump's answers begin with its landing
        command = command | {"who": None}
    return card | {"with": command}
