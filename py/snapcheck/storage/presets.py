"""The GM's saved parties and scenes. Each is a setting that holds an encoded snapshot."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from snapcheck.caching import cache_results
from snapcheck.history.entry import ExternalChange
from snapcheck.history.play_state import PlayState
from snapcheck.rules.creature import Creature
from snapcheck.rules.errors import IllegalCommandError, UserError
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.names import make_unique_names
from snapcheck.rules.roster import reset_creature
from snapcheck.rules.scene import Scene
from snapcheck.serialization.links import decode_link, encode_link
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.storage.settings import PARTY_KEY, SCENE_PREFIX, Settings

type Party = tuple[Creature, ...]


def get_parties(settings: Settings) -> dict[str, Party]:
    """Return the parties by setting key."""
    found = {key: decode_preset(text) for key, text in settings.find_texts(PARTY_KEY).items()}
    return {key: fight.creatures for key, fight in found.items() if fight}


def get_default_party(settings: Settings) -> Party:
    """Return the party that new encounters start with."""
    return get_parties(settings).get(PARTY_KEY, ())


def get_party_options(settings: Settings, key: str = PARTY_KEY) -> Options:
    """Return the saving throw's name and method that the party's numbers apply to."""
    fight = decode_preset(settings.get_text(key))
    return _select_saving_throw_options(fight.options if fight else Options())


def _select_saving_throw_options(options: Options) -> Options:
    return Options(
        saving_throw_name=options.saving_throw_name, saving_throw_method=options.saving_throw_method
    )


def plan_party_save(settings: Settings, fight: Fight) -> list[ExternalChange]:
    """Return the changes that make the party of `fight` the default, replacing its own group."""
    heroes = (c for c in fight.creatures if c.side == "party")
    party = tuple(replace(reset_creature(c, 0), initiative=None) for c in heroes)
    old_key = find_earlier_party(settings, party)
    preset = Fight(options=_select_saving_throw_options(fight.options), creatures=party)
    changes, old_default = [_plan_change(settings, PARTY_KEY, preset)], settings.get_text(PARTY_KEY)
    if old_key != PARTY_KEY and (old_key or old_default):  # the old default gets another key
        key = old_key or next(generate_free_party_keys(settings))
        changes.append(ExternalChange(key, settings.get_text(key), old_default))
    return [change for change in changes if change.after != change.before]


def find_earlier_party(settings: Settings, party: Sequence[Creature]) -> str | None:
    """Return the key of the saved party that is `party` but for one arrival and one departure."""
    names = {creature.name.casefold() for creature in party}
    for key, saved in get_parties(settings).items():
        saved_names = {creature.name.casefold() for creature in saved}
        change_count = max(len(names - saved_names), len(saved_names - names))
        if change_count <= 1 and is_mostly_shared(names, saved_names):
            return key
    return None


def adapt_party(settings: Settings, key: str, options: Options) -> tuple[Party, str]:
    """Return the party for an encounter with `options`, and a notice if its saves do not apply."""
    party, own = get_parties(settings).get(key, ()), get_party_options(settings, key)
    if not any(c.bonus is not None or c.score is not None for c in party):
        return party, ""
    old, new = own.saving_throw_name, options.saving_throw_name
    if old.casefold() != new.casefold():
        notice = (
            f"Their saves were for {old}, and this encounter’s is {new}, so they are left empty."
        )
        return tuple(replace(c, bonus=None, score=None) for c in party), notice
    if own.saving_throw_method != options.saving_throw_method:
        return (
            party,
            "Their saves are for another method. Change it under Saves, or they go unused.",
        )
    return party, ""


def plan_party_removal(settings: Settings, key: str) -> ExternalChange:
    return _plan_change(settings, key, None)


def generate_free_party_keys(settings: Settings) -> Iterator[str]:
    keys = chain([PARTY_KEY], (f"{PARTY_KEY}:{n}" for n in count(2)))
    return (key for key in keys if not settings.get_text(key))


def is_same_group(party: Party, other: Party) -> bool:
    return is_mostly_shared([c.name.casefold() for c in party], [c.name.casefold() for c in other])


def is_mostly_shared(names: Collection[str], other_names: Collection[str]) -> bool:
    """Return whether over half of each is in the other. A group's members change over time."""
    return 2 * len(set(names).intersection(other_names)) > max(len(names), len(other_names))


def get_scenes(settings: Settings) -> list[Scene]:
    fights = map(decode_preset, settings.find_texts(SCENE_PREFIX).values())
    return [fight.scene for fight in fights if fight]


def plan_scene_save(settings: Settings, scene: Scene) -> ExternalChange:
    return _plan_change(settings, SCENE_PREFIX + scene.name, Fight(scene))


def plan_scene_removal(settings: Settings, scene: Scene) -> ExternalChange:
    texts = settings.find_texts(SCENE_PREFIX)  # a conflict between tabs adds a suffix to a key
    keys = (key for key, text in texts.items() if decode_preset(text) == Fight(scene))
    return _plan_change(settings, next(keys, SCENE_PREFIX + scene.name), None)


def make_scene_name_unique(
    settings: Settings, scene: Scene, in_place_of: Scene | None = None
) -> Scene:
    """Number the name of `scene` if saving it would otherwise overwrite another scene."""
    names = [each.name for each in get_scenes(settings) if each not in (scene, in_place_of)]
    if scene.name not in names:
        return scene
    return replace(scene, name=make_unique_names([scene.name], names)[0])


@cache_results(1024)
def decode_preset(text: str) -> Fight | None:
    """Return None if `text` is unreadable. Such a preset stays stored, and is not offered."""
    try:
        return decode_link(text).state.fight
    except UserError:
        return None


def encode_preset(fight: Fight) -> str:
    return encode_link(Snapshot(PlayState.from_fight(fight)))


def _plan_change(settings: Settings, key: str, fight: Fight | None) -> ExternalChange:
    # Until the settings are loaded, it might overwrite an unknown preset.
    IllegalCommandError.require(
        settings.is_loaded, "Nothing can be kept while this browser blocks storage."
    )
    return ExternalChange(key, settings.get_text(key), encode_preset(fight) if fight else "")
