"""Every setting's key and type. Settings are stored as text, and empty text means absent."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from snapcheck.serialization.encode import to_json
from snapcheck.serialization.messages import decode_message, encode_message


class Setting[T]:
    def __init__(self, key: str, decode: Callable[[str], T], encode: Callable[[T], str]) -> None:
        self.key, self.decode, self.encode = key, decode, encode

    def with_suffix(self, suffix: str) -> Setting[T]:
        """Return the member of this family of settings whose key ends in `suffix`."""
        return Setting(self.key + suffix, self.decode, self.encode)


class Settings(NamedTuple):
    """A read-only view of the `stored` settings, with uncommitted `changes` over them."""

    stored: Mapping[str, str]
    is_loaded: bool  # until then, what the database holds is unknown
    changes: Mapping[str, str] = {}

    def get_text(self, key: str) -> str:
        return self.changes.get(key, self.stored.get(key, ""))

    def get_value[T](self, setting: Setting[T]) -> T:
        return setting.decode(self.get_text(setting.key))

    def find_texts(self, prefix: str) -> dict[str, str]:
        """Return the settings whose keys start with `prefix`, sorted by key."""
        keys = sorted({key for key in (*self.stored, *self.changes) if key.startswith(prefix)})
        return {key: text for key in keys if (text := self.get_text(key))}


class Room(NamedTuple):
    """The live link's room."""

    tab_id: str  # of its host. A reload keeps the id, and so stays live.
    name: str
    private_key: str


class ShownScene(NamedTuple):
    """What a tab last showed to the players."""

    shown_at: float
    encounter_id: str
    link: str


def _declare_flag(key: str) -> Setting[bool]:
    return Setting(key, bool, lambda is_set: "yes" if is_set else "")


def _decode_room(text: str) -> Room | None:
    if text and not text.startswith("{"):
        from snapcheck.serialization.migrations import format_2

        return Room(*format_2.split_room(text))
    return decode_message(text, Room)


def _encode_optional(record: NamedTuple | None) -> str:
    return encode_message(record) if record else ""


LAST_ENCOUNTER_ID = Setting[str]("last", str, str)
LATEST_FALL_ID = Setting[str]("latest-fall", str, str)  # the encounter that new falls are added to
BEFORE_FALL_ID = Setting[str]("before-fall", str, str)  # the encounter to return to from that
OWN_DICE = _declare_flag("own-dice")
SHORTCUTS_DISABLED = _declare_flag("no-shortcuts")
REVEAL_DISABLED = _declare_flag("no-reveal")
SOUND_ENABLED = _declare_flag("sound")
VIBRATION_ENABLED = _declare_flag("vibration")
EVICTION_WARNING_SHOWN = _declare_flag("told-about-safari")
RECENT_TAGS = Setting[list[str]]("tags", str.splitlines, "\n".join)  # newest first
LIVE_ROOM = Setting("live", _decode_room, _encode_optional)
# The suffix is a tab's id.
SHOWN_SCENE = Setting("shown:", lambda text: decode_message(text, ShownScene), _encode_optional)
# The suffix is a form's name. A setting that ends in an encounter's id is erased with it.
DRAFTS = Setting[dict[str, str]](
    "draft:", lambda text: json.loads(text) if text else {}, lambda d: to_json(d) if d else ""
)
# Presets, which presets.py and preset_merge.py encode.
PARTY_KEY = "party"  # the default party. The others' keys have a suffix, as in "party:2".
SCENE_PREFIX = "scene:"
PRESET_PREFIXES = (PARTY_KEY, SCENE_PREFIX)
PRESET_VERSIONS_KEY = "preset-versions"
