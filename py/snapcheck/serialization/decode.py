"""Parses JSON, and decodes it to dataclasses with every type checked."""

import json
import re
from collections.abc import Set
from functools import partial
from itertools import accumulate
from typing import Any

from dacite import Config, DaciteError, from_dict

from snapcheck.caching import cache_results
from snapcheck.rules.creature import Creature
from snapcheck.rules.scene import Scene
from snapcheck.serialization.encode import SCENES_BY_KEY
from snapcheck.serialization.errors import (
    CorruptDataError,
    DataTooLargeError,
    UnsupportedVersionError,
    quote_value,
)
from snapcheck.serialization.wire_names import WIRE_KEYS

MAX_JSON_DEPTH = 20
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1}


def parse_json(source: bytes | str) -> Any:
    """Raise ValueError if `source` is not JSON, or DataTooLargeError if it nests too deeply."""
    text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    # Check the depth first: json.loads recurses in C, and a stack overflow is fatal in Pyodide.
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    depths = accumulate(map(_DEPTH_CHANGES.__getitem__, re.findall(r"[][{}]", outside_strings)))
    if (depth := max(depths, default=0)) > MAX_JSON_DEPTH:
        raise DataTooLargeError(
            f"It is nested too deeply: Snapcheck reads at most {MAX_JSON_DEPTH} levels,"
            f" not {depth:,}."
        )
    return json.loads(text)


def decode_dataclass[T](cls: type[T], data: object, config: Config | None = None) -> T:
    """Build a `cls` from `data`. Raise CorruptDataError or UnsupportedVersionError."""
    if not isinstance(data, dict):
        raise CorruptDataError(f"its {cls.__name__.lower()} is missing")
    try:
        return from_dict(cls, _rename_keys(cls, data), config or _ROOT_CONFIG)
    except (DaciteError, TypeError, ValueError, KeyError) as error:
        path = getattr(error, "field_path", None) or cls.__name__.lower()
        value = getattr(error, "value", None)
        problem = "is missing or invalid" if value is None else f"cannot be {quote_value(value)}"
        raise CorruptDataError(f"its “{path}” {problem}") from None


def check_keys(keys: Set[Any], known_keys: Set[str]) -> None:
    """Raise UnsupportedVersionError for an unknown key, since only a newer release writes one."""
    if not keys <= known_keys:
        raise UnsupportedVersionError(f"field {quote_value(min(keys - known_keys))}")


def _reject_bool(value: object) -> object:
    """Replace a bool, which would pass the type check as a number, with None."""
    return None if isinstance(value, bool) else value


@cache_results(256)  # consecutive history entries have mostly the same creatures
def _decode_creature(text: str) -> Creature:
    return decode_dataclass(Creature, json.loads(text), _NESTED_CONFIG)


def _decode_scene(data: object) -> Scene:
    if not isinstance(data, str):
        return decode_dataclass(Scene, data, _NESTED_CONFIG)
    if data not in SCENES_BY_KEY:
        raise UnsupportedVersionError(f"scene {quote_value(data)}")
    return SCENES_BY_KEY[data]


def _rename_keys(cls: type, data: Any) -> Any:
    """Return `data` keyed by the field names of `cls`."""
    if not isinstance(data, dict):
        return data
    names = _FIELD_NAMES[cls]
    check_keys(data.keys(), names.keys())
    return {names[key]: value for key, value in data.items()}


_FIELD_NAMES = {cls: {key: name for name, key in keys.items()} for cls, keys in WIRE_KEYS.items()}
_HOOKS: dict[type, Any] = {cls: partial(_rename_keys, cls) for cls in WIRE_KEYS}
_HOOKS[int] = _HOOKS[float] = _reject_bool
_ROOT_HOOKS = {Scene: _decode_scene, Creature: lambda data: _decode_creature(json.dumps(data))}
_NESTED_CONFIG = Config(cast=[tuple], type_hooks=_HOOKS)
_ROOT_CONFIG = Config(cast=[tuple], type_hooks=_HOOKS | _ROOT_HOOKS)
