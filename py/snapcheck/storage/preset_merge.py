"""Merges a backup's parties and scenes into the store.

Each has a version vector whose writers are fingerprints of its successive contents. The vectors
are brought up to date only at a backup or an import, by comparing the presets with the table that
the last one left. So they hold whatever made the change: an edit, an Undo or another tab.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from snapcheck.rules.errors import UserError
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import make_unique_names
from snapcheck.serialization.decode import parse_json
from snapcheck.serialization.encode import encode_dataclass, to_json
from snapcheck.storage import presets
from snapcheck.storage.encounters import EncounterStore
from snapcheck.storage.revisions import match_revisions
from snapcheck.storage.settings import PARTY_KEY, PRESET_PREFIXES, PRESET_VERSIONS_KEY, SCENE_PREFIX
from snapcheck.storage.version_vectors import (
    VERSION_PATTERN,
    includes_version,
    increment_version,
    join_versions,
    parse_version,
)

type PresetKind = Literal["party", "scene"]
type PresetOutcome = Literal["added", "forked", "updated", "unchanged", "unreadable"]
type VersionTable = dict[str, tuple[str, list[str]]]


class Preset(NamedTuple):
    key: str
    fight: Fight
    fingerprint: str
    version: str = ""

    @property
    def kind(self) -> PresetKind:
        return _get_kind(self.key)

    @property
    def traits(self) -> list[str]:
        """What identifies it across an edit: a party's names, or a scene's name and its rules."""
        if self.kind == "party":
            return [f"hero {creature.name.casefold()}" for creature in self.fight.creatures]
        scene = self.fight.scene
        return [f"name {scene.name}", _compute_fingerprint(Fight(replace(scene, name="")))]

    def is_successor(self, traits: Sequence[str]) -> bool:
        own_traits = self.traits
        if self.kind == "party":
            return presets.is_mostly_shared(own_traits, traits)
        return not set(own_traits).isdisjoint(traits)


def export_presets(store: EncounterStore) -> dict[str, str]:
    """Return the settings that a backup holds."""
    if store.settings.is_loaded:
        store.set_setting(PRESET_VERSIONS_KEY, _encode_table(*_read_presets(_get_settings(store))))
    return _get_settings(store)


def import_presets(
    store: EncounterStore, settings: Mapping[str, str]
) -> Counter[tuple[PresetKind, PresetOutcome]]:
    """Merge the `settings` of a backup into `store`, and count what became of each preset."""
    local, vanished = _read_presets(_get_settings(store))
    incoming, _ = _read_presets(settings)
    matches = match_revisions(local, incoming, lambda p: parse_version(p.version), _rank_pair)
    local_writers = {writer for preset in local for writer in parse_version(preset.version)}
    outcomes = Counter[tuple[PresetKind, PresetOutcome]]()
    for key in set(filter(_is_preset_key, settings)) - {preset.key for preset in incoming}:
        outcomes[_get_kind(key), "unreadable"] += 1

    merged, added = {preset.key: preset for preset in local}, []
    party_keys = presets.generate_free_party_keys(store.settings)
    for index, preset in enumerate(incoming):
        outcome: PresetOutcome = "unchanged"
        if (old := matches.get(index)) is None:
            added.append(
                preset._replace(key=next(party_keys)) if preset.kind == "party" else preset
            )
            is_fork = not local_writers.isdisjoint(parse_version(preset.version))
            outcome = "forked" if is_fork else "added"
        elif old.fingerprint == preset.fingerprint:
            merged[old.key] = old._replace(version=join_versions(old.version, preset.version))
        elif includes_version(preset.version, old.version):
            merged[old.key], outcome = preset._replace(key=old.key), "updated"
        outcomes[preset.kind, outcome] += 1

    unreadable_keys = store.settings.find_texts(SCENE_PREFIX).keys() - merged.keys()
    result = _assign_scene_keys([*merged.values(), *added], unreadable_keys)
    for key in merged.keys() - {preset.key for preset in result}:
        store.set_setting(key, "")
    stored = {preset.key: preset.fingerprint for preset in local}
    for preset in result:
        if stored.get(preset.key) != preset.fingerprint:
            store.set_setting(preset.key, presets.encode_preset(preset.fight))
    store.set_setting(PRESET_VERSIONS_KEY, _encode_table(result, vanished))
    return outcomes


def _assign_scene_keys(merged: Sequence[Preset], reserved_keys: Iterable[str]) -> list[Preset]:
    """Key each scene by its name. Of several with one name, every device numbers the same ones."""
    result = [preset for preset in merged if preset.kind == "party"]
    names = {key.removeprefix(SCENE_PREFIX) for key in reserved_keys}
    duplicates = []
    for preset in sorted(merged, key=lambda preset: preset.fingerprint):
        name = preset.fight.scene.name
        if preset.kind == "scene" and name in names:
            duplicates.append(preset)
        elif preset.kind == "scene":
            names.add(name)
            result.append(preset._replace(key=SCENE_PREFIX + name))
    new_names = make_unique_names([preset.fight.scene.name for preset in duplicates], names)
    for preset, name in zip(duplicates, new_names, strict=True):
        fight = Fight(replace(preset.fight.scene, name=name))
        fingerprint = _compute_fingerprint(fight)
        version = increment_version(preset.version, fingerprint)
        result.append(Preset(SCENE_PREFIX + name, fight, fingerprint, version))
    return result


def _read_presets(settings: Mapping[str, str]) -> tuple[list[Preset], VersionTable]:
    """Return the readable presets with current versions, and the table's entries for no preset.

    A preset that is not in the table succeeds the vanished entry that shares its traits, if any.
    """
    found = [
        Preset(key, fight, _compute_fingerprint(fight))
        for key, text in sorted(settings.items())
        if _is_preset_key(key) and (fight := presets.decode_preset(text))
    ]
    table = _decode_table(settings.get(PRESET_VERSIONS_KEY, "{}"))
    fingerprints = {preset.fingerprint for preset in found}
    vanished = {key: entry for key, entry in table.items() if key not in fingerprints}
    vanished_by_trait = defaultdict(list)
    for fingerprint, (_, traits) in vanished.items():
        for trait in traits:
            vanished_by_trait[trait].append(fingerprint)

    def compute_version(preset: Preset) -> str:
        if preset.fingerprint in table:
            return table[preset.fingerprint][0]
        for fingerprint in (each for trait in preset.traits for each in vanished_by_trait[trait]):
            if fingerprint in vanished and preset.is_successor(vanished[fingerprint][1]):
                return increment_version(vanished.pop(fingerprint)[0], preset.fingerprint)
        return increment_version("", preset.fingerprint)

    return [preset._replace(version=compute_version(preset)) for preset in found], vanished


def _rank_pair(preset: Preset, other: Preset) -> tuple[Any, ...] | None:
    is_equal = preset.fingerprint == other.fingerprint
    is_ordered = includes_version(preset.version, other.version) != includes_version(
        other.version, preset.version
    )
    if preset.kind != other.kind or not (is_equal or is_ordered):
        return None
    return not is_equal, sorted([preset.fingerprint, other.fingerprint])


def _compute_fingerprint(fight: Fight) -> str:
    """Creature ids are left out, as they depend on the encounter that a party was kept from."""
    anonymous = replace(fight, creatures=tuple(replace(c, id=0) for c in fight.creatures))
    content = to_json(encode_dataclass(anonymous)).encode()
    return f"{zlib.crc32(content):08x}{zlib.adler32(content):08x}"


def _encode_table(current: Iterable[Preset], vanished: VersionTable) -> str:
    table = vanished | {preset.fingerprint: (preset.version, preset.traits) for preset in current}
    return to_json(dict(sorted(table.items()))) if table else ""


def _decode_table(text: str) -> VersionTable:
    """A damaged table reads as empty: presets are then kept side by side instead of replaced."""
    try:
        return {
            fingerprint: (version, list(map(str, traits)))
            for fingerprint, (version, traits) in parse_json(text).items()
            if re.fullmatch(VERSION_PATTERN, version)
        }
    except ValueError, TypeError, AttributeError, UserError:
        return {}


def _get_settings(store: EncounterStore) -> dict[str, str]:
    find_texts = store.settings.find_texts
    return find_texts(PARTY_KEY) | find_texts(SCENE_PREFIX) | find_texts(PRESET_VERSIONS_KEY)


def _is_preset_key(key: str) -> bool:
    return key.startswith(PRESET_PREFIXES)


def _get_kind(key: str) -> PresetKind:
    return "party" if key.startswith(PARTY_KEY) else "scene"
