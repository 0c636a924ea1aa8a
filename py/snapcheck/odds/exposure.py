"""How many of each side the loss of the next support would hit: by a save, or the slam."""

from collections import Counter
from typing import NamedTuple

from snapcheck.rules.collapse import select_targets
from snapcheck.rules.collapse_state import get_failed_ends
from snapcheck.rules.creature import Side
from snapcheck.rules.fight import Fight

_SIDES: tuple[Side, ...] = ("party", "foes")


class Exposure(NamedTuple):
    """Over the supports that may go next, which are equally likely."""

    minimum: int
    maximum: int
    mean: float


def get_exposures(fight: Fight) -> dict[Side, Exposure]:
    """Return the exposure of each side. `fight` must have a support left."""
    state = fight.collapse
    losses = map(state.remove_support, state.snap_candidates)
    cases = Counter((after.stage, get_failed_ends(state.lost, after.lost)) for after in losses)
    outcomes: list[tuple[float, Counter[Side]]] = []  # a probability, and the targets by side
    for (stage, ends), case_count in cases.items():
        probability = case_count / cases.total()
        if stage == "intact" or stage == state.stage:
            outcomes.append((probability, Counter()))
            continue
        if fight.scene.swings and stage == "disastrous":  # holding on is no help against it (R6)
            outcomes.append((probability, Counter(c.side for c in fight.aboard)))
            continue
        has_victim = fight.scene.get_consequence(stage).targets == "victim" and fight.aboard
        victims = fight.aboard if has_victim else (None,)
        for victim in victims:
            targets, _ = select_targets(fight, stage, ends, victim)
            outcomes.append((probability / len(victims), Counter(c.side for c in targets)))
    return {
        side: Exposure(
            min(counts[side] for _, counts in outcomes),
            max(counts[side] for _, counts in outcomes),
            sum(probability * counts[side] for probability, counts in outcomes),
        )
        for side in _SIDES
    }
