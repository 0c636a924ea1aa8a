"""Validation of a fight, applied after every command and to all stored data.

Each `check_` function raises a ValidationError whose message names the offending value.
"""

import re
from collections.abc import Container, Iterable

from snapcheck.caching import cache_results
from snapcheck.rules import limits
from snapcheck.rules.collapse_state import CHECK_DICE, ENDS, STAGES, SUPPORTS
from snapcheck.rules.creature import SPACE_FEET, WEST_BANK, Creature, Tag
from snapcheck.rules.dice import parse_dice
from snapcheck.rules.distances import format_distance
from snapcheck.rules.errors import DuplicateError, OutOfRangeError, ValidationError
from snapcheck.rules.falling import FALL_DICE, RECHARGE_DIE
from snapcheck.rules.fight import Cover, Fight, InitialState, Options
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.limits import MAX_COUNT, MAX_NAME_LENGTH, MAX_STAT
from snapcheck.rules.scene import SLOTS, Scene

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def check_fight(
    fight: Fight, *, is_complete: bool = True, checked_initial_state: InitialState | None = None
) -> None:
    """Validate `fight`, and its initial state unless that is `checked_initial_state`.

    `is_complete` is false for the players' data, whose headcount may include hidden creatures.
    """
    _check_state(fight, is_complete=is_complete)
    note_length, limit = count_note_characters(fight.creatures), limits.MAX_TOTAL_NOTE_LENGTH
    _check_count(note_length, limit, "An encounter's notes have", "characters")
    # The initial state also holds removed creatures, so the total of its notes has no limit.
    if fight.initial_state and fight.initial_state is not checked_initial_state:
        _check_state(fight.initial_state.to_fight(), is_complete=True)


def count_note_characters(creatures: Iterable[Creature]) -> int:
    """Return the total length of the distinct notes of `creatures`."""
    return sum(map(len, {creature.note for creature in creatures}))


def check_size(spaces: int, creature_count: int) -> None:
    check_range(spaces, limits.MIN_SPACES, limits.MAX_SPACES, "The number of spaces")
    _check_count(creature_count, limits.MAX_CREATURES, "An encounter holds", "creatures")


def check_text(
    text: str, label: str, max_length: int = MAX_NAME_LENGTH, *, optional: bool = False
) -> None:
    if not (optional or text.strip()):
        raise ValidationError(f"{label} cannot be empty.")
    _check_count(len(text), max_length, f"{label} can have", "characters")
    if match := _UNPRINTABLE.search(text):
        code_point = f"U+{ord(match[0]):04X}"
        raise ValidationError(f"{label} holds a character that cannot be shown: {code_point}.")


def sanitize_text(text: str, max_length: int) -> str:
    """Replace control characters in `text` with spaces, and truncate it to `max_length`."""
    truncated = text if len(text) <= max_length else f"{text[: max_length - 1]}…"
    return _UNPRINTABLE.sub(" ", truncated)


def check_range(number: float | None, minimum: int, maximum: int, label: str) -> None:
    if number is not None and not minimum <= number <= maximum:
        actual = _format_value(f"{number:,}")
        raise OutOfRangeError(f"{label} must be from {minimum:,} to {maximum:,}, not {actual}.")


@cache_results(8)
def check_scene(scene: Scene) -> None:
    if scene == FREE_FALL:
        return
    for field in ("name", "threat", "support", "snap", "bank", "gap"):
        check_text(getattr(scene, field), f"The scene's {field}")
    if len(scene.supports) != len(SUPPORTS):
        raise ValidationError(f"A scene has exactly four supports, not {len(scene.supports)}.")
    if len(scene.end_names) != len(ENDS):
        raise ValidationError(f"A scene has exactly two ends, not {len(scene.end_names)}.")
    for end_name in scene.end_names:
        check_text(end_name, "An end's name", limits.MAX_TAG_LENGTH)
    for support in scene.supports:
        check_text(support, "A support's name")
    check_range(len(scene.actions), 0, limits.MAX_ACTIONS, "The number of actions")
    for action in scene.actions:
        check_text(action.label, "An action's name")
    for consequence in map(scene.get_consequence, SLOTS):
        check_text(consequence.name, "A consequence's name")
        check_text(consequence.text, "What happens", limits.MAX_TEXT_LENGTH)
        check_text(consequence.fate, "What failing means", optional=True)
        check_text(consequence.damage, "Damage", optional=True)
        check_text(consequence.saving_throw_name, "The save's name", optional=True)
        check_range(consequence.difficulty, 0, MAX_STAT, "The difficulty")
        if consequence.harm == "damage":
            parse_dice(consequence.damage)
    if scene.picture == "bridge" and not scene.swings:
        raise ValidationError(f"The bridge's picture needs the ladder, which {scene.name} lacks.")
    if scene.picture == "sky":
        raise ValidationError(f"Only a fall has the sky for a picture, not {scene.name}.")


def check_tag(tag: Tag) -> None:
    check_text(tag.name, "A tag", limits.MAX_TAG_LENGTH)
    check_range(tag.rounds, 1, limits.MAX_TAG_ROUNDS, "A tag's rounds")
    check_range(tag.turn_id, 1, MAX_COUNT, "The id of a tag's turn")
    check_range(tag.counted_round, 0, MAX_COUNT, "The round in which a tag was counted")


def check_initiative(initiative: float | None) -> None:
    check_range(initiative, -MAX_STAT, MAX_STAT, "Initiative")
    if initiative and round(initiative, 2) != initiative:
        raise ValidationError(f"Initiative has at most two decimals, not {initiative}.")


@cache_results(2 * limits.MAX_CREATURES)  # a command changes few creatures
def check_creature(creature: Creature, spaces: int) -> None:
    name, fall, position, status = creature.name, creature.fall, creature.position, creature.status
    check_text(name, "A creature's name")
    check_text(creature.fate, "What failing means", optional=True)
    check_range(creature.id, 1, MAX_COUNT, f"{name}'s id")
    if not WEST_BANK <= position <= spaces + 1:
        raise OutOfRangeError(f"{name} is off the map, at position {_format_value(position)}.")
    check_range(creature.bonus, -MAX_STAT, MAX_STAT, "A save bonus")
    check_initiative(creature.initiative)
    check_range(creature.hp, 0, MAX_STAT, "Hit points")
    check_range(creature.damage_taken, 0, MAX_COUNT, "Damage taken")
    check_range(creature.score, 0, MAX_STAT, "The number to save")
    check_range(creature.initiative_bonus, -MAX_STAT, MAX_STAT, "An initiative bonus")
    check_range(creature.temp_hp, 0, MAX_STAT, "Temporary hit points")
    check_range(creature.armour, -MAX_STAT, MAX_STAT, "Armour")
    check_range(creature.speed, 0, MAX_STAT, "Speed in feet")
    check_range(creature.moved_feet, 0, MAX_COUNT, "The distance moved")
    check_text(creature.note.replace("\n", " "), "A note", limits.MAX_NOTE_LENGTH, optional=True)
    _check_count(len(creature.tags), limits.MAX_TAGS, "A creature has", "tags")
    for tag in creature.tags:
        check_tag(tag)
    if (status in ("falling", "landed")) != (fall is not None):
        raise ValidationError(f"{name} cannot be {status} {'with' if fall else 'without'} a fall.")
    if fall:
        check_range(fall.height, 0, limits.MAX_HEIGHT_FEET, "The height of a fall")
        check_range(fall.round, 1, MAX_COUNT, "The round of a fall")
        check_range(fall.impact, 0, MAX_COUNT, "The damage of a fall")
    check_range(creature.momentum_added, -MAX_COUNT, MAX_COUNT, "The momentum added")
    if (status == "carried") != (creature.carrier_id is not None):
        raise ValidationError(f"{name} cannot be {status} with carrier {creature.carrier_id}.")
    if creature.holding and not (status == "standing" and 1 <= position <= spaces):
        raise ValidationError(f"{name} has nothing to hold on to, {status} at position {position}.")


def _check_state(fight: Fight, *, is_complete: bool) -> None:
    check_size(fight.spaces, len(fight.creatures))
    check_scene(fight.scene)
    _check_options(fight.options)
    _check_terrain(fight)
    _check_cover(fight.cover)
    check_range(fight.round, 1, MAX_COUNT, "The round")
    state = fight.collapse
    check_range(fight.momentum, 0 if state.is_ladder else 1, MAX_COUNT, "Momentum")
    if state != state.normalize_momentum() and (is_complete or not state.is_ladder):
        raise OutOfRangeError(f"Momentum cannot be {fight.momentum} here.")
    _check_roster(fight)
    for creature in fight.aboard if fight.gaps else ():
        if fight.is_open_gap(creature.position):
            raise ValidationError(f"{creature.name} stands in a gap, in space {creature.position}.")
    final = fight.scene.final
    is_avoidable = final.targets != "everyone" or final.has_saving_throw or final.holding_exempts
    is_cleared = fight.stage == "final" and not is_avoidable and final.harm in ("fall", "out")
    if fight.aboard and (is_cleared or not fight.scene.supports):
        raise ValidationError(f"{fight.aboard[0].name} would have nothing to stand on.")


def _check_roster(fight: Fight) -> None:
    names, ids = set(), set()
    for creature in fight.creatures:
        check_creature(creature, fight.spaces)
        if creature.name.casefold() in names:
            raise DuplicateError(f"There is already a creature called {creature.name}.")
        if creature.id in ids:
            raise DuplicateError(f"Two creatures share an id: {creature.id}.")
        names.add(creature.name.casefold())
        ids.add(creature.id)
    flier_ids = {None, *(c.id for c in fight.creatures if c.status == "flying")}
    for creature in fight.creatures:
        if creature.carrier_id not in flier_ids:
            raise ValidationError(f"The carrier of {creature.name} is not in the air.")
    _check_count(len(fight.blows), len(STAGES), "A fight has", "blows")
    for blow in fight.blows:
        check_text(blow.label, "An action's name", optional=True)
        check_range(blow.round, 1, MAX_COUNT, "The round of a blow")
    if turn := fight.turn:
        waiting_ids = {c.id for c in fight.creatures if not c.is_turn_over}
        if len(waiting_ids.intersection(turn)) < len(turn):
            rule = "The turn must be held by distinct creatures whose turn is not over"
            raise ValidationError(f"{rule}, not by ids {_format_value(list(turn))}.")


def _check_options(options: Options) -> None:
    check_text(options.saving_throw_name, "The save's name")
    check_range(options.difficulty, 0, MAX_STAT, "The difficulty")
    check_range(options.trip_margin, 0, MAX_STAT, "The trip margin")
    check_range(options.pace_rounds, 1, limits.MAX_PACE_ROUNDS, "The rounds of a pace")
    if options.check_die not in CHECK_DICE:
        raise ValidationError(f"A d{_format_value(options.check_die)} is not a check die.")
    if (sides := options.falls.first_die) not in FALL_DICE:
        raise ValidationError(f"A d{_format_value(sides)} is not one of the falling dice.")
    check_range(options.falls.rounds, 1, limits.MAX_FALL_ROUNDS, "The rounds of a fall")
    check_range(options.falls.hits_from, 1, RECHARGE_DIE, "The face that hits")


@cache_results(2)
def _check_cover(cover: Cover) -> None:
    check_text(cover.author, "The author", optional=True)
    for text, label in ((cover.introduction, "The introduction"), (cover.gm_notes, "The notes")):
        check_text(text.replace("\n", " "), label, limits.MAX_NOTE_LENGTH, optional=True)


def _check_terrain(fight: Fight) -> None:
    depth, length = fight.depth, fight.spaces * SPACE_FEET
    check_range(depth, 0, limits.MAX_HEIGHT_FEET, "The depth in feet")
    if fight.scene.swings and depth is not None and depth <= length:
        limit, actual = (format_distance(feet, fight.options.metric) for feet in (length, depth))
        raise OutOfRangeError(f"The depth must be more than the length of {limit}, not {actual}.")
    _check_indexes(fight.lost, fight.frayed, SUPPORTS, "lost and frayed supports")
    _check_indexes(fight.worn, fight.gaps, range(1, fight.east_bank), "worn spaces and gaps")
    if fight.gaps and not fight.scene.gaps:
        raise ValidationError(f"This scene has no gaps, but space {fight.gaps[0]} is one.")


def _check_indexes(
    first: tuple[int, ...], second: tuple[int, ...], valid: Container[int], label: str
) -> None:
    """Require `first` and `second` to be strictly ascending, disjoint and within `valid`."""
    is_sorted = all(list(indexes) == sorted(set(indexes)) for indexes in (first, second))
    if not (is_sorted and all(n in valid for n in first + second) and not {*first} & {*second}):
        actual = f"{_format_value(list(first))} and {_format_value(list(second))}"
        raise ValidationError(f"The {label} must be in range, sorted and distinct, not {actual}.")


def _check_count(count: int, limit: int, prefix: str, unit: str) -> None:
    if count > limit:
        raise OutOfRangeError(f"{prefix} at most {limit:,} {unit}, not {count:,}.")


def _format_value(value: object) -> str:
    """Return `value` as text for a message, truncated because stored data may be of any size."""
    return sanitize_text(str(value), 40)
