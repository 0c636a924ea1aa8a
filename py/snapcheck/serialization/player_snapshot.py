"""Builds the players' data, the only source for their links, files, windows and screens."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from snapcheck.caching import cache_results
from snapcheck.history.captions import get_caption
from snapcheck.history.entry import HistoryEntry, LogLine
from snapcheck.history.play_state import PlayState
from snapcheck.rules import turn_order
from snapcheck.rules.copy_numbers import close_number_gaps
from snapcheck.rules.creature import Creature, Status
from snapcheck.rules.fight import Blow, Fight, Options
from snapcheck.rules.public_turn import exclude_hidden
from snapcheck.rules.questions import Damage, LetGo, Roll, SavingThrows
from snapcheck.rules.scene import SLOTS, Scene
from snapcheck.rules.visibility import get_counted_hidden, is_publicly_unoccupied
from snapcheck.serialization.snapshot import Snapshot
from snapcheck.serialization.snapshot_parts import PublicTurnState

_PUBLIC_ID_COUNT = 997


def build_player_snapshot(name: str, entry: HistoryEntry) -> Snapshot:
    """Return the public part of `entry`: no hidden creatures, stats, notes or pending command.

    Values are built from an allowlist of fields, so a new field is private until it is added here.
    """
    state, fight, caption = entry.state, entry.state.displayed_fight, get_caption(entry)
    if close_number_gaps(state.fight.creatures) != state.fight.creatures:
        from snapcheck.serialization.migrations import format_2

        fight, caption = format_2.renumber_copies(fight, caption)
    visible_fight = exclude_hidden(fight)
    ids = _assign_public_ids(visible_fight.creatures)
    creatures = _redact_creatures(visible_fight, ids)
    # A pending command may leave a creature over a gap, which is invalid: show that space as worn.
    unresolved = {c.position for c in visible_fight.aboard if fight.is_open_gap(c.position)}
    options = fight.options
    public = Fight(
        _redact_scene(fight.scene), fight.spaces, fight.depth,
        Options(
            options.ceiling, options.cascade, options.stout, options.one_per_round,
            options.check_die, options.settles,
            by_sides=options.by_sides, metric=options.metric, falls=options.falls,
        ),
        fight.round, _get_public_momentum(state), fight.lost, fight.frayed,
        worn=tuple(sorted({*fight.worn, *unresolved})),
        gaps=tuple(space for space in fight.gaps if space not in unresolved),
        creatures=creatures, has_snapped=fight.has_snapped,
        blows=tuple(_redact_blow(blow, ids) for blow in fight.blows), is_finished=fight.is_finished,
    )  # fmt: skip
    lines = tuple(_redact_line(line)._replace(source=None) for line in caption)
    turn_state = _build_turn_state(visible_fight, state, ids)
    log = (lines,) if lines else ()
    return Snapshot(PlayState.from_fight(public), name, log, is_public=True, turn_state=turn_state)


def get_public_lines(entry: HistoryEntry) -> list[LogLine]:
    """Return the lines of `entry` that a recap may use: one for each public event."""
    return [
        _redact_line(line)
        for line in entry.lines
        if (source := line.source) and not line.is_hidden
        if source.kind == "item" or (source.kind == "event" and line.severity != "detail")
    ]


def _redact_creatures(visible: Fight, ids: dict[int, int]) -> tuple[Creature, ...]:
    """A passenger whose carrier is hidden, or has just gone, is shown as flying."""
    flier_ids = {c.id: ids[c.id] for c in visible.creatures if c.status == "flying"}
    creatures = []
    for c in visible.creatures:
        carrier_id = flier_ids.get(c.carrier_id or 0)
        status: Status = "flying" if c.is_airborne and not carrier_id else c.status
        creatures.append(
            Creature(
                ids[c.id], c.name, c.side, c.position, status, c.fall, c.fate, carrier_id,
                c.holding, momentum_added=c.momentum_added, down=c.is_down, size=c.size,
                figure=c.figure,
            )
        )  # fmt: skip
    return tuple(creatures)


def _redact_blow(blow: Blow, ids: dict[int, int]) -> Blow:
    if blow.creature_id and blow.creature_id not in ids:  # a hidden creature struck it
        return Blow(blow.stage, blow.round, blow.cause)
    return Blow(blow.stage, blow.round, blow.cause, blow.label, ids.get(blow.creature_id or 0))


def _redact_line(line: LogLine) -> LogLine:
    if line.source and line.source.public_text:
        return LogLine(line.source.public_text, source=line.source)
    return LogLine(line.text, line.severity, die=line.die, source=line.source)


def _get_public_momentum(state: PlayState) -> int:
    """Exclude hidden creatures from a new ladder's headcount until the slam is resolved."""
    match state.question:
        case SavingThrows(slot="disastrous") | Damage(cause="slam") | LetGo(after_slam=True) if (
            not state.fight.collapse.is_ladder
        ):
            return state.displayed_fight.momentum - len(get_counted_hidden(state.displayed_fight))
    return state.displayed_fight.momentum


def _build_turn_state(visible: Fight, state: PlayState, ids: dict[int, int]) -> PublicTurnState:
    question = state.question
    throws = question.throws if isinstance(question, SavingThrows) else ()
    is_check_due = isinstance(question, Roll) and question.kind == "check"
    is_round_end = state.displayed_fight.round > state.fight.round
    return PublicTurnState(
        tuple(ids[c.id] for c in turn_order.get_current_group(visible)),
        tuple(ids[c.id] for c in turn_order.get_next_group(visible)),
        tuple(ids[throw.creature.id] for throw in throws if throw.creature.id in ids),
        is_check_due and not (is_round_end and is_publicly_unoccupied(state.displayed_fight)),
    )


@cache_results(4)
def _redact_scene(scene: Scene) -> Scene:
    for slot in SLOTS:
        scene = scene.with_consequence(slot, replace(scene.get_consequence(slot), difficulty=None))
    return scene


def _assign_public_ids(creatures: Sequence[Creature]) -> dict[int, int]:
    """Map each id to a hash of the name, since a gap in the real ids reveals a hidden creature."""
    ids: dict[int, int] = {}
    for creature in creatures:
        public_id = zlib.crc32(creature.name.encode()) % _PUBLIC_ID_COUNT + 1
        while public_id in ids.values():
            public_id += 1
        ids[creature.id] = public_id
    return ids
