import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings

import snapcheck
from snapcheck.odds.probability import IMPOSSIBLE
from snapcheck.odds.risk import (
    NO_RISK,
    get_action_risk,
    get_landing_probability,
    get_round_end_risk,
)
from snapcheck.rules.builtin_scenes import ICE
from snapcheck.rules.collapse_state import CollapseState
from snapcheck.rules.commands import Act, EndRound, GroupAct
from snapcheck.rules.engine import apply_command
from snapcheck.rules.events import ConsequenceApplied
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.fight import Options, create_default_fight
from snapcheck.rules.questions import Roll
from tests.odds import icepool_model
from tests.rules.rules_driver import RulesDriver, get_default_answer
from tests.strategies import SEEDED, generate_fights


@pytest.mark.parametrize(
    ("state", "snap", "minor"),
    [
        (CollapseState(), (1, 3), (1, 6)),
        (CollapseState(momentum=5), (5, 6), (1, 6)),
        (CollapseState(momentum=5, ceiling=False), (1, 1), (0, 1)),
        (CollapseState(momentum=2, lost=(0, 1), headcount=2), (1, 6), (1, 6)),
        (CollapseState(headcount=0), (1, 3), (0, 1)),
        (CollapseState(lost=(0, 1, 2, 3)), (0, 1), (0, 1)),
    ],
)
def test_only_plus_two_has_immediate_risk(state, snap, minor):
    assert get_action_risk(state, 2) == (snap, minor, IMPOSSIBLE)
    assert get_action_risk(state, 1) == get_action_risk(state, -1) == NO_RISK


@pytest.mark.parametrize(
    ("cascade", "stout", "one_per_round"), list(product([False, True], repeat=3))
)
def test_risk_matches_icepool_model(cascade, stout, one_per_round):
    for ropes in ("ssss", "sfss", "ffsf", "gsss", "gsfs", "sgsg", "ggsf", "gsgg", "gggf"):
        lost, frayed = (tuple(n for n in range(4) if ropes[n] == letter) for letter in "gf")
        for momentum, has_snapped in product(range(1, 9), {False, one_per_round}):
            options = {"cascade": cascade, "stout": stout}
            fight = RulesDriver(
                scene=ICE, momentum=momentum, lost=lost, frayed=frayed, has_snapped=has_snapped,
                ceiling=False, one_per_round=one_per_round, **options,
            ).fight  # fmt: skip
            for risk, added in (
                (get_round_end_risk(fight.collapse), 0),
                (get_action_risk(fight.collapse, 2), 2),
            ):
                odds = icepool_model.get_check_odds(
                    momentum + added, ropes, has_snapped=has_snapped, **options
                )
                assert tuple(Fraction(*probability) for probability in risk) == odds, (
                    ropes,
                    momentum,
                )


def measure_risk(fight, command):
    """Apply `command` with each check face, and return the snap, minor and fray probabilities."""
    snaps = minors = frays = 0
    for face in fight.collapse.check_faces:

        def get_answer(question, face=face):
            if isinstance(question, Roll):
                return (face if question.kind == "check" else 1,)
            return get_default_answer(question)

        after, events = apply_command(fight, command, get_answer)
        snaps += after.lost != fight.lost
        frays += after.lost == fight.lost and after.frayed != fight.frayed
        minors += any(
            isinstance(event, ConsequenceApplied) and event.slot == "minor" for event in events
        )
    return tuple(
        Fraction(count, fight.options.check_die).as_integer_ratio()
        for count in (snaps, minors, frays)
    )


@settings(SEEDED, max_examples=100)
@given(generate_fights())
def test_risk_matches_engine_outcomes(fight):
    # Disable repeats: one can change the headcount before the check, which the risk ignores.
    if fight.stage != "intact" and fight.scene.supports:
        consequence = replace(fight.scene.get_consequence(fight.stage), repeats=False)
        fight = replace(fight, scene=fight.scene.with_consequence(fight.stage, consequence))
    assert get_round_end_risk(fight.collapse) == measure_risk(fight, EndRound())
    if fight.stage != "final" and fight.scene.supports:
        assert get_action_risk(fight.collapse, 2) == measure_risk(fight, Act("Swing axe", 2))


@pytest.mark.parametrize(
    "options", [Options(), Options(stout=True), Options(stout=True, cascade=True, ceiling=False)]
)
def test_group_risk_matches_engine_outcomes(options):
    fight, snap_count = replace(create_default_fight(), options=options), 0
    for faces in product(range(1, 7), repeat=3):

        def get_answer(question, faces=iter(faces)):  # noqa: B008
            if isinstance(question, Roll):
                return (next(faces) if question.kind == "check" else 1,)
            return get_default_answer(question)

        after, _ = apply_command(fight, GroupAct("Swing axe", 2, (1, 2, 3)), get_answer)
        snap_count += bool(after.lost)
    expected = Fraction(snap_count, 6**3).as_integer_ratio()
    assert get_action_risk(fight.collapse, 2, 3).snap == expected


@pytest.mark.parametrize(
    ("fall", "rules", "probability"),
    [
        (Fall(200), FallRules(), (1, 1)),
        (Fall(), FallRules(), (0, 1)),
        (Fall(round=3), FallRules(), (1, 10)),
        (Fall(round=3, rolled=True), FallRules(), (0, 1)),
        (Fall(round=2), FallRules("fixed"), (0, 1)),
        (Fall(round=3), FallRules("fixed"), (1, 1)),
        (Fall(round=9), FallRules("recharge"), (1, 3)),
    ],
)
def test_landing_probability_follows_fall_rules(fall, rules, probability):
    assert get_landing_probability(fall, rules) == probability


def test_risk_module_does_not_import_fractions():
    code = "import sys, snapcheck.odds.risk; print('fractions' in sys.modules)"
    directory = Path(snapcheck.__file__).parents[1]
    assert (
        subprocess.check_output([sys.executable, "-S", "-c", code], cwd=directory).strip()
        == b"False"
    )
