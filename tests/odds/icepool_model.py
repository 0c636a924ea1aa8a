"""An independent implementation of docs/rules.md in icepool. It shares no code with the app."""

from fractions import Fraction
from functools import cache

from icepool import Die, d

STAGES = ("intact", "initial", "worse", "disastrous", "final")


def get_stage(ropes):
    """Return the stage. `ropes` has a letter per rope, west first: sound, frayed or gone."""
    lost_count = ropes.count("g")
    if lost_count == 2:
        return "disastrous" if "gg" in (ropes[:2], ropes[2:]) else "worse"
    return STAGES[lost_count]


def encode_ropes(lost, frayed):
    return "".join("g" if n in lost else "f" if n in frayed else "s" for n in range(4))


@cache
def apply_failed_check(ropes, missed_by, cascade, stout):
    """Return the distribution of ropes after a check that fails by `missed_by` (C2, C4, C6, R3)."""

    def apply_step(ropes):
        old, new = ("f", "g") if "f" in ropes else ("s", "f" if stout else "g")
        return Die(
            [ropes[:n] + new + ropes[n + 1 :] for n in range(4) if ropes[n] == old] or [ropes]
        )

    outcome = Die([ropes])
    for _ in range(missed_by if cascade else min(missed_by, 1)):
        outcome = outcome.map(apply_step, star=False).simplify()
    return outcome


def get_check_odds(momentum, ropes, *, cascade, stout, has_snapped, die=6):
    """Return the probabilities that one check snaps a rope, fails a plank, or only frays a rope."""

    def get_verdict(outcome):
        return "snap" if outcome.count("g") > ropes.count("g") else "fray"

    def apply_roll(roll):
        if roll > momentum:
            return "safe"
        if roll == momentum or has_snapped:
            return "plank"
        return apply_failed_check(ropes, momentum - roll, cascade, stout).map(
            get_verdict, star=False
        )

    results = d(die).map(apply_roll)
    return tuple(Fraction(results.probability(result)) for result in ("snap", "plank", "fray"))


def forecast_stages(
    effects,
    rounds,
    *,
    headcount,
    momentum=1,
    ropes="ssss",
    ladder=True,
    ceiling=True,
    cascade=False,
    stout=False,
    one_per_round=False,
    die=6,
    settles=False,
):
    """Return the stage odds after each round. Transitions are cached, to be a fair benchmark."""

    def is_ladder(ropes):
        return ladder and get_stage(ropes) == "disastrous"

    def create_state(momentum, ropes, has_snapped=False):
        """With `has_snapped`, the round's remaining failed checks are minor (C7)."""
        momentum = 0 if ropes == "gggg" else headcount if is_ladder(ropes) else momentum
        return momentum, ropes, has_snapped

    @cache
    def apply_check(momentum, ropes, has_snapped):
        def to_state(outcome):
            is_snap = outcome.count("g") > ropes.count("g")
            return create_state(momentum, outcome, has_snapped or (one_per_round and is_snap))

        def apply_roll(roll):
            missed_by = 0 if has_snapped else max(0, momentum - roll)
            return apply_failed_check(ropes, missed_by, cascade, stout).map(to_state, star=False)

        return d(die).map(apply_roll).simplify()

    @cache
    def apply_action(momentum, ropes, has_snapped, effect):
        if ropes != "gggg" and not is_ladder(ropes):
            momentum = max(1, momentum + effect)
            momentum = min(die, momentum) if ceiling else momentum
        return (
            apply_check(momentum, ropes, has_snapped)
            if effect == 2
            else (momentum, ropes, has_snapped)
        )

    states, odds_by_round = Die([create_state(momentum, ropes)]), []
    for _ in range(rounds):
        for effect in filter(None, effects):
            states = states.map(
                lambda state, effect=effect: apply_action(*state, effect), star=False
            )
        if headcount:
            states = states.map(apply_check, star=True)
        states = states.map(lambda s: create_state(1 if settles else s[0], s[1]), star=False)
        stages = states.map(lambda state: get_stage(state[1]), star=False)
        odds_by_round.append({name: Fraction(stages.probability(name)) for name in STAGES})
    return tuple(odds_by_round)


def get_landing_round(landing_dice):
    """Return the distribution of the landing round. Each of `landing_dice` is True on a landing."""
    landing = Die([len(landing_dice) + 1])  # after the last modelled round
    for number, landing_die in reversed(list(enumerate(landing_dice, 1))):
        landing = landing_die.if_else(number, landing)
    return landing


def get_landing_dice(method, first_die, rounds, hits_from, last_round):
    if method == "fixed":
        return [Die([n == rounds]) for n in range(1, last_round + 1)]
    sides = [n for n in (12, 10, 8, 6, 4) if n <= first_die] + [3] * last_round
    rolls = [d(6) >= hits_from if method == "recharge" else d(n) == 1 for n in sides]
    return [Die([False]), *rolls][:last_round]
