"""Hypothesis strategies for commands, answers and every reachable fight.

Legality is implemented here from docs/rules.md, independently of the engine.
"""

from dataclasses import replace
from itertools import pairwise

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from snapcheck.history.play_state import PlayState, run_command
from snapcheck.rules import commands as cmd
from snapcheck.rules import questions
from snapcheck.rules.builtin_scenes import BLANK, BRIDGE, BUILTIN_SCENES
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.engine import apply_command
from snapcheck.rules.falling import FALL_DICE, FallRules
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.free_fall import FREE_FALL
from snapcheck.rules.scene import SLOTS, Consequence

SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

names = st.sampled_from(
    [
        "Gnoll",
        "gnoll",
        "Gnoll 2",
        "Ярослава",
        'D\'Arcy & "Co" #2',
        "🐲",
        "  5",
        "<b>Ogre</b>",
        "x" * 80,
    ]
)
fall_rules = st.builds(
    FallRules,
    st.sampled_from(["shrinking", "fixed", "recharge"]),
    st.sampled_from(FALL_DICE),
    st.integers(1, 4),
    st.integers(1, 6),
)
options = st.just(Options()) | st.builds(
    Options,
    ceiling=st.booleans(),
    cascade=st.booleans(),
    stout=st.booleans(),
    one_per_round=st.booleans(),
    by_sides=st.booleans(),
    initiative_each_round=st.booleans(),
    check_die=st.sampled_from([6, 6, 8, 20]),
    settles=st.booleans(),
    saving_throw_method=st.sampled_from(["bonus", "under", "over"]),
    graded=st.booleans(),
    difficulty=st.integers(5, 20),
    trip_margin=st.integers(0, 3),
    metric=st.booleans(),
    falls=fall_rules,
)
consequences = st.builds(
    Consequence,
    name=st.just("ablaze"),
    text=st.just("The {end} side burns."),
    targets=st.sampled_from(["nobody", "victim", "half", "everyone"]),
    has_saving_throw=st.booleans(),
    holding_exempts=st.booleans(),
    harm=st.sampled_from(["fall", "damage", "out", "text"]),
    damage=st.sampled_from(["2d6 + 3", "7", "d4-2"]),
    fate=st.sampled_from(["", "is singed"]),
    saving_throw_name=st.sampled_from(["", "Constitution"]),
    difficulty=st.sampled_from([None, 15]),
    half_on_success=st.booleans(),
    repeats=st.booleans(),
)
# Random generation rarely produces this combination.
_REPEATING_FIRE = Consequence(
    "ablaze", "It burns.", "everyone", True, harm="damage", damage="2d6", difficulty=15,
    half_on_success=True, repeats=True,
)  # fmt: skip
custom_scenes = st.builds(
    replace,
    st.just(BLANK),
    gaps=st.booleans(),
    swings=st.booleans(),
    **dict.fromkeys(SLOTS, consequences | st.just(_REPEATING_FIRE)),
)
scenes = st.sampled_from([BRIDGE, BRIDGE, BRIDGE, *BUILTIN_SCENES, FREE_FALL, None]).flatmap(
    lambda scene: st.just(scene) if scene else custom_scenes
)
lengths = st.sampled_from([4, 2, 3, 5, 12])  # short, so that planks fail twice in one space
depths = st.sampled_from([300, None, 65, 200, 210, 1000])
TAGS = (Tag("prone"), Tag("Blessed", 2), Tag("<i>dazed</i>", 1))
NOTES = ("Bribed by the duke", "Bite +4.\nRampage: " + "it bites again, " * 5)
amounts = st.sampled_from([4, 30, 0, 1, 9])
initiatives = st.sampled_from([12, 20, 5.25, -1, None])  # few, so that there are ties
_optional_fields = st.fixed_dictionaries(
    {},
    optional={
        "side": st.just("party"),
        "balanced": st.just(True),
        "flies": st.just(True),
        "bonus": st.integers(-3, 9),
        "initiative": initiatives,
        "hp": st.integers(0, 30),
        "score": st.integers(1, 20),
        "hidden": st.just(True),
    },
)
_rare_fields = st.sampled_from(
    [
        {},
        {},
        {"armour": 15, "speed": 40, "size": "large", "initiative_bonus": 2, "note": NOTES[0]},
        {"tags": TAGS[1:], "temp_hp": 5, "habit": "2", "note": NOTES[1]},
        {"damage_taken": 3, "is_split": True},
        {"down": True},
    ]
)


def generate_creatures(positions):
    return st.builds(
        lambda name, position, fields, rare_fields: Creature(
            0, name, position=position, **fields, **rare_fields
        ),
        names,
        st.sampled_from(positions),
        _optional_fields,
        _rare_fields,
    )


def is_hanging(fight, space):
    """Return whether `space` is on a hanging part (R4 to R6, S3)."""
    if not (fight.scene.swings and 1 <= space <= fight.spaces):
        return False
    middle = (fight.spaces + 1) / 2
    ends = {support // 2 for support in fight.lost}
    return len(fight.lost) > 1 or (0 in ends and space <= middle) or (1 in ends and space >= middle)


def is_ladder(fight):
    return fight.scene.swings and (len(fight.lost) == 3 or fight.lost in ((0, 1), (2, 3)))


def get_aboard(fight):
    return [
        c for c in fight.creatures if c.status == "standing" and 1 <= c.position <= fight.spaces
    ]


def is_down(creature):
    """Return whether `creature` is down (H2)."""
    return creature.down or (creature.hp is not None and creature.damage_taken >= creature.hp)


def can_act(creature):
    """Return whether `creature` can act (M7)."""
    return creature.status not in ("landed", "out") and not is_down(creature)


def _has_ground(fight):
    return len(fight.lost) < 4 and fight.scene.supports


def _get_positions(fight):
    spaces = range(1, fight.spaces + 1) if _has_ground(fight) else ()
    solid = [space for space in spaces if space not in fight.gaps or is_hanging(fight, space)]
    return [*solid, 0, fight.spaces + 1] if fight.scene.supports else [0]


def _is_fall_due(fight, faller):
    fall, rules = faller.fall, fight.options.falls
    if not (fight.turn is None or faller.is_turn_over or faller.id in fight.turn):  # T5
        return False
    if fall.height is not None and fall.height <= 200:
        return True
    if rules.method == "fixed":
        return fall.round >= rules.rounds
    return fall.round > 1 and not fall.rolled


def _list_scene_commands(fight):
    """Return a list of legal commands for each type that requires an undestroyed scene."""
    actors = [None, *(c.id for c in fight.creatures if can_act(c))]
    standing = [c for c in fight.creatures if c.status == "standing" and can_act(c)]
    group = tuple(c.id for c in standing[:4])
    remaining = [support for support in range(4) if support not in fight.lost]
    jumpers = [None, *(c.id for c in standing if not is_hanging(fight, c.position))]
    momenta = range(
        0 if is_ladder(fight) else 1, fight.options.check_die + 1 if fight.options.ceiling else 10
    )
    footings = ["sound", "worn", "gap"] if fight.scene.gaps else ["sound", "worn"]
    footing = dict.fromkeys(fight.worn, "worn") | dict.fromkeys(fight.gaps, "gap")
    return [
        [cmd.Act("Swing", effect, creature_id) for effect in (1, -1) for creature_id in actors],
        [cmd.Act("Swing axe", 2, creature_id) for creature_id in actors],
        [cmd.GroupAct("Charge", effect, group) for effect in (2, 1, -1) if group],
        [cmd.ForceCheck()],
        [cmd.Jump(creature_id) for creature_id in jumpers if fight.scene.gaps],
        [cmd.Cut(support, creature_id) for support in remaining for creature_id in actors[:2]],
        [
            cmd.Fray(s, creature_id)
            for s in remaining
            if s not in fight.frayed
            for creature_id in actors[:2]
        ],
        [cmd.SetMomentum(n) for n in momenta if not (is_ladder(fight) and fight.creatures)],
        [
            cmd.SetFooting(space, state)
            for space in range(1, fight.spaces + 1)
            for state in reversed(footings)
            if state != footing.get(space, "sound")
        ],
        [
            cmd.Hold(c.id, not c.holding)
            for c in get_aboard(fight)
            if fight.scene.has_holding and not is_hanging(fight, c.position) and not is_down(c)
        ],
    ]


def _list_general_commands(fight):
    standing = [c for c in fight.creatures if c.status == "standing"]
    not_standing = [c for c in fight.creatures if c.status not in ("standing", "flying")]
    falling = [c for c in not_standing if c.status == "falling"]
    positions = _get_positions(fight)
    return [
        [cmd.EndRound(), cmd.EndRound(), cmd.EndRound(has_check=False)],
        [cmd.Mend(support) for support in fight.lost + fight.frayed],
        [
            cmd.Move(c.id, target, overrule=True)
            for c in standing
            for target in positions
            if target != c.position
        ],
        [cmd.Drop(c.id) for c in standing],
        [cmd.ResolveFall(c.id) for c in falling if _is_fall_due(fight, c)],
        [cmd.Rescue(c.id, position) for c in not_standing for position in positions],
        [kind(c.id) for c in falling for kind in (cmd.FlyClear, cmd.LandSoftly)],
        [cmd.Remove((c.id,)) for c in fight.creatures],
        [
            cmd.Edit(replace(c, hp=9, damage_taken=c.id % 2 * 9, initiative=c.id % 3))
            for c in fight.creatures
        ],
    ]


def _list_flight_commands(fight):
    """Return lists of legal commands on flight (A1 to A3), all falls (F9) and the ending."""
    creatures, positions = fight.creatures, _get_positions(fight)
    fliers = [c for c in creatures if c.status == "flying"]
    airborne = [c for c in creatures if c.status in ("flying", "carried")]
    is_falling = any(c.status == "falling" for c in creatures)
    return [
        [
            cmd.TakeOff(c.id)
            for c in creatures
            if c.flies and c not in fliers and can_act(c) and fight.scene.supports
        ],
        [
            cmd.Carry(a.id, b.id)
            for a in fliers
            for b in creatures
            if b.status in ("standing", "falling")
        ],
        [cmd.Move(c.id, p) for c in fliers for p in range(fight.spaces + 2) if p != c.position],
        [cmd.Drop(c.id) for c in airborne]
        + [cmd.TouchDown(c.id) for c in airborne if c.position in positions],
        [cmd.Shove(c.id) for c in get_aboard(fight)],
        [cmd.ResolveAllFalls()] * (is_falling and not get_aboard(fight)),
        [cmd.Finish(not fight.is_finished)] * (not is_falling),
    ]


def _list_creature_commands(fight):
    """Return lists of legal commands on creature state (H2, H4, H5) and turns (T1 to T3)."""
    creatures, has_order = fight.creatures, fight.turn is not None
    pairs = [(a.id, b.id) for a, b in pairwise(creatures)]
    return [
        [cmd.SetDown(c.id, not c.down) for c in creatures if not is_down(replace(c, down=False))],
        [cmd.SetTag(c.id, tag, tag not in c.tags) for c in creatures for tag in TAGS],
        [cmd.Reveal(c.id) if c.hidden else cmd.Edit(replace(c, hidden=True)) for c in creatures],
        [
            *(cmd.Split(pair, is_split) for pair in pairs for is_split in (True, False)),
            *(cmd.SetHabits({c.id: "away"}) for c in creatures),
            *[cmd.StopOrder()] * has_order,
        ],
        *[[cmd.NextTurn()] * has_order] * 4,  # weighted, so that whole rounds of turns occur
    ]


def _generate_ids(fight):
    ids = st.sampled_from([c.id for c in fight.creatures])
    return st.lists(ids, min_size=1, max_size=4, unique=True).map(tuple)


@st.composite
def generate_orders(draw, fight):
    creature_ids = draw(_generate_ids(fight))
    return cmd.SetOrder(creature_ids, tuple(draw(initiatives) for _ in creature_ids))


@st.composite
def generate_hp_commands(draw, fight):
    """Draw damage, healing or temporary hit points for one or more creatures."""
    kind = draw(st.sampled_from([cmd.DealDamage, cmd.Heal, cmd.DealDamage, cmd.GrantTempHp]))
    creature_ids = draw(_generate_ids(fight))
    return kind(creature_ids, tuple(draw(amounts) for _ in creature_ids))


def generate_additions(fight):
    return (
        st.lists(generate_creatures(_get_positions(fight)), min_size=1, max_size=3)
        .map(tuple)
        .map(cmd.Add)
    )


@st.composite
def generate_legal_commands(draw, fight):
    """Draw a command that is legal in `fight`."""
    kinds = (_list_scene_commands(fight) if _has_ground(fight) else []) + _list_general_commands(
        fight
    )
    generators = (
        [generate_additions, generate_orders, generate_hp_commands, generate_hp_commands]
        if fight.creatures
        else [generate_additions]
    )
    kind = draw(
        st.sampled_from(
            [
                *filter(
                    None, kinds + _list_creature_commands(fight) + _list_flight_commands(fight)
                ),
                *generators,
                "prepare",
            ]
        )
    )
    if callable(kind):
        return draw(kind(fight))
    if kind != "prepare":
        return draw(st.sampled_from(kind))
    if fight.initial_state and draw(st.integers(0, 3)) == 3:
        return cmd.StartOver()
    scene = fight.scene
    if _has_ground(fight):
        scene = draw(st.just(scene) | scenes.filter(lambda other: other.supports))
    return cmd.Prepare(scene, draw(lengths), draw(depths), draw(options))


_integers = st.integers(-1, 7)
_integer_tuples = st.lists(_integers, max_size=2).map(tuple)
any_commands = st.one_of(  # legal or not
    st.builds(cmd.Act, st.sampled_from(["Swing", ""]), st.integers(-2, 3), st.none() | _integers),
    *(
        st.builds(kind, _integers)
        for kind in (cmd.Jump, cmd.Cut, cmd.Fray, cmd.Mend, cmd.SetMomentum)
    ),
    *(
        st.builds(kind, _integers)
        for kind in (cmd.Drop, cmd.ResolveFall, cmd.FlyClear, cmd.LandSoftly, cmd.Reveal)
    ),
    *(
        st.builds(kind, _integer_tuples, _integer_tuples)
        for kind in (cmd.DealDamage, cmd.Heal, cmd.GrantTempHp, cmd.SetOrder)
    ),
    st.builds(cmd.GroupAct, st.just("Charge"), st.integers(-2, 3), _integer_tuples),
    st.builds(cmd.SetDown, _integers, st.booleans()),
    st.builds(cmd.SetTag, _integers, st.builds(Tag, names, st.none() | _integers), st.booleans()),
    st.builds(cmd.Split, _integer_tuples, st.booleans()),
    *(st.builds(kind, _integers, _integers) for kind in (cmd.Move, cmd.Rescue, cmd.Carry)),
    *(st.builds(kind, _integers) for kind in (cmd.TakeOff, cmd.TouchDown, cmd.Shove)),
    st.builds(cmd.Hold, _integers, st.booleans()),
    st.builds(cmd.SetFooting, _integers, st.sampled_from(["sound", "worn", "gap"])),
    st.builds(cmd.Remove, st.tuples(_integers)),
    st.builds(cmd.Add, st.tuples(generate_creatures(range(-1, 8)))),
    st.builds(cmd.Edit, st.builds(replace, generate_creatures(range(-1, 8)), id=_integers)),
    st.builds(cmd.Prepare, scenes, _integers, st.integers(-1, 60), options, st.none()),
    st.sampled_from([cmd.ForceCheck(), cmd.NextTurn(), cmd.StopOrder()]),
)


def generate_answers(question):
    """Return a strategy for every valid answer to `question`."""
    reveals = [st.just(questions.REVEAL)] if getattr(question, "exposed_ids", ()) else []
    return st.one_of(_generate_final_answers(question), *reveals)


def _generate_final_answers(question):
    match question:
        case questions.Exposure():
            return st.just(())
        case questions.Roll(kind, sides, can_defer=can_wait):
            skip = (
                [questions.SKIP_CHECK] if kind == "check" else [questions.DEFER] if can_wait else []
            )
            return st.sampled_from([*((face,) for face in range(1, sides + 1)), *skip])
        case questions.SavingThrows(throws=throws):
            outcomes = st.tuples(*[st.sampled_from(question.outcomes)] * len(throws))
            rolls = filter(question.get_rows_to_roll, (questions.ROLL_ALL, questions.ROLL_FOES))
            return st.one_of(outcomes, *map(st.just, rolls))
        case questions.SavingThrowDice(creature_ids):
            return st.tuples(*[st.integers(1, 20)] * len(creature_ids))
        case questions.Damage(hits=hits):
            totals = (st.integers(hit.dice.minimum, hit.dice.maximum) for hit in hits)
            return st.tuples(*(total | st.just(questions.SKIPPED) for total in totals))
        case questions.LetGo(hits):
            return st.tuples(*[st.integers(0, 1)] * len(hits))
        case questions.Headcount():
            return st.tuples(st.integers(0, 9))
        case questions.Landing(positions=positions):
            return st.tuples(st.sampled_from([*positions, questions.MISSED]))
    raise NotImplementedError(question)


@st.composite
def generate_initial_fights(draw):
    """Draw an unstarted fight with any scene and options. Its roster may be empty."""
    scene, spaces, depth = draw(scenes), draw(lengths), draw(depths)
    fight = Fight(scene=scene, spaces=spaces, depth=depth, options=draw(options))
    size = draw(st.sampled_from([4, 0, 1, 2, 7]))
    roster = draw(st.lists(generate_creatures(_get_positions(fight)), min_size=size, max_size=size))
    return apply_command(fight, cmd.Add(tuple(roster)), get_answer=None)[0] if roster else fight


def apply_with_drawn_answers(draw, fight, command):
    """Apply `command` with drawn answers, and return the fight and the events."""
    return apply_command(fight, command, lambda question: draw(generate_answers(question)))


@st.composite
def generate_fights(draw, max_commands=15):
    """Draw a reachable fight with no pending command."""
    fight = draw(generate_initial_fights())
    if fight.creatures and draw(st.booleans()):
        fight, _ = apply_with_drawn_answers(draw, fight, draw(generate_orders(fight)))
    for _ in range(draw(st.integers(0, max_commands))):
        fight, _ = apply_with_drawn_answers(draw, fight, draw(generate_legal_commands(fight)))
    return fight


@st.composite
def generate_play_states(draw):
    """Draw a reachable play state, often with a pending command."""
    fight = draw(generate_fights())
    if draw(st.booleans()):
        return PlayState.from_fight(fight)

    def roll_or_skip(question):
        return draw(generate_answers(question)) if draw(st.integers(0, 2)) else None

    command = draw(st.just(cmd.EndRound()) | generate_legal_commands(fight))
    return run_command(fight, command, (), roll_or_skip)[0]
