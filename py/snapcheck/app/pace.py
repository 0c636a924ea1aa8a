"""Keeps an encounter's options at the pace that the GM has picked (C11)."""

from collections.abc import Sequence
from dataclasses import replace

from snapcheck.odds.pace import pick_pace
from snapcheck.rules.collapse_state import CollapseState
from snapcheck.rules.commands import Prepare
from snapcheck.rules.creature import Creature, Habit
from snapcheck.rules.fight import Fight, Options

DEFAULT_HABITS: tuple[Habit, ...] = ("2", "1", "-1", "1")  # assigned in rotation


def get_habits(creatures: Sequence[Creature]) -> dict[int, Habit]:
    """Return each creature's typical action by id. A hidden one does not shift a visible one's."""
    ordered = enumerate(sorted(creatures, key=lambda c: (c.hidden, c.id)))
    return {c.id: c.habit or DEFAULT_HABITS[index % len(DEFAULT_HABITS)] for index, c in ordered}


def list_effects(creatures: Sequence[Creature]) -> tuple[int, ...]:
    """Return one round's typical actions. No roster counts as one creature for each default."""
    habits = get_habits(creatures)
    ordered = [habits[creature.id] for creature in creatures] or DEFAULT_HABITS
    return tuple(int(habit) for habit in ordered if habit != "away")


def get_fresh_state(fight: Fight, actor_count: int) -> CollapseState:
    return fight.collapse._replace(
        momentum=1, lost=(), frayed=(), has_snapped=False, headcount=actor_count
    )


def get_pace_options(fight: Fight, rounds: int | None) -> Options:
    """Return the options of `fight` for a pace of `rounds`, or with None as published.

    Hidden creatures are left out, because the players see these options (H5).
    """
    mix = CollapseState()
    if rounds:
        effects = list_effects([creature for creature in fight.creatures if not creature.hidden])
        fresh = get_fresh_state(fight, len(effects))
        fresh = fresh._replace(check_die=6, settles=False, stout=False, one_per_round=False)
        mix = pick_pace(fresh, effects, rounds)
    return replace(
        fight.options, pace_rounds=rounds, stout=mix.stout, check_die=mix.check_die,
        settles=mix.settles, one_per_round=False,
    )  # fmt: skip


def plan_pace_change(fight: Fight) -> Prepare | None:
    """Return the command that picks the pace again, if it is needed before play starts."""
    if not fight.options.pace_rounds or _has_play_started(fight):
        return None
    options = get_pace_options(fight, fight.options.pace_rounds)
    return None if options == fight.options else Prepare.from_fight(fight)._replace(options=options)


def _has_play_started(fight: Fight) -> bool:
    """Return whether play has gone beyond starting the turn order."""
    if (initial := fight.initial_state) is None:
        return False
    is_changed = fight.lost or (fight.momentum, fight.frayed) != (initial.momentum, initial.frayed)
    return bool(is_changed or fight.round > 1 or any(c.acted for c in fight.creatures))
