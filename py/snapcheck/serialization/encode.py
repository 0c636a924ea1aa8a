"""Encodes dataclasses as JSON, omitting each field that equals its default."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from snapcheck.caching import cache_results
from snapcheck.rules.builtin_scenes import AIRSHIP, BRIDGE, ICE, LABORATORY, MINE
from snapcheck.rules.creature import Creature
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.scene import Scene
from snapcheck.serialization.wire_names import WIRE_KEYS

type Json = dict[str, Any]

# A built-in scene is stored as its key.
SCENES_BY_KEY = {
    "bridge": BRIDGE,
    "laboratory": LABORATORY,
    "ice": ICE,
    "airship": AIRSHIP,
    "mine": MINE,
    "sky": FREE_FALL,
}
_SCENE_KEYS = {scene: key for key, scene in SCENES_BY_KEY.items()}


def to_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def encode_dataclass(value: Any) -> Json:
    return {
        key: _encode_value(getattr(value, name))
        for name, key, default in _get_defaults(value.__class__)
        if getattr(value, name) != default
    }


@cache_results(32)
def _get_defaults(cls: Any) -> tuple[tuple[str, str, object], ...]:
    """Return the name, stored key and default of each field of `cls`."""
    return tuple((field.name, WIRE_KEYS[cls][field.name], field.default) for field in fields(cls))


_encode_cached = cache_results(512)(encode_dataclass)  # most commands change few creatures


def _encode_value(value: object) -> object:
    if isinstance(value, Creature):
        return _encode_cached(value)
    if isinstance(value, Scene):
        return _SCENE_KEYS.get(value) or _encode_cached(value)
    if isinstance(value, tuple):
        return [_encode_value(item) for item in value]
    return encode_dataclass(value) if is_dataclass(value) else value
