"""The fields of Edit encounter that change the fight. Falling shares those of a fall."""

from dataclasses import replace

from snapcheck.components import fields
from snapcheck.components.fields import Field
from snapcheck.rules.collapse_state import CHECK_DICE
from snapcheck.rules.falling import FALL_DICE, RECHARGE_DIE, FallMethod, FallRules
from snapcheck.rules.fight import Cover, Fight, Options, SavingThrowMethod
from snapcheck.text.formatting import format_range, pluralize_noun

ADVANCED_TITLE = "Advanced"
_SAVE_METHOD_LABELS: dict[SavingThrowMethod, str] = {
    "bonus": "d20 + bonus",
    "under": "Roll under a score",
    "over": "Roll over a target",
}
_FALL_METHOD_LABELS: dict[FallMethod, str] = {
    "shrinking": "A shrinking die",
    "fixed": "A fixed number of rounds",
    "recharge": "A recharge roll",
}


def group_fight_fields(fight: Fight) -> dict[str, list[Field[Fight]]]:
    """Return the fields by section heading, in display order."""
    options, scene, fall_fields = fight.options, fight.scene, list_fall_fields(fight.options.falls)
    metric = _nest_in_fight(
        fields.create_switch_field(
            "Metres", options.metric, lambda o, v: replace(o, metric=v),
            "A space is 1.5 m instead of 5 ft.",
        )
    )  # fmt: skip
    if not scene.supports:
        height = create_depth_field(fight, "Height", "For new fallers. Empty if nobody knows.")
        return {"The fall": [height, *metric, *fall_fields]}
    length: Field[Fight] = fields.create_length_field(
        "Length", fight.spaces, options.metric, lambda f, v: replace(f, spaces=v)
    )
    pace_fields = _nest_in_fight(  # each overrides the pace, which is then not picked again
        fields.create_switch_field(
            f"Stout {pluralize_noun(scene.support, 'supports')}", options.stout,
            lambda o, v: replace(o, stout=v, pace_rounds=None),
            "A failed check only damages one. The next takes it.",
        ),
        fields.create_switch_field(
            f"One {scene.support} a round", options.one_per_round,
            lambda o, v: replace(o, one_per_round=v, pace_rounds=None),
            f"After that, a failed check is only: {scene.minor.name}.",
        ),
        fields.create_switch_field(
            "Momentum settles", options.settles,
            lambda o, v: replace(o, settles=v, pace_rounds=None),
            "It returns to 1 after each round’s closing check.",
        ),
        fields.create_choice_field(
            "Check die", options.check_die, {sides: f"d{sides}" for sides in CHECK_DICE},
            lambda o, v: replace(o, check_die=v, pace_rounds=None),
        ),
    )  # fmt: skip
    saving_throw_fields = _nest_in_fight(
        fields.create_text_field(
            "Name of the save", options.saving_throw_name,
            lambda o, v: replace(o, saving_throw_name=v),
        ),
        fields.create_choice_field(
            "Method", options.saving_throw_method, _SAVE_METHOD_LABELS,
            lambda o, v: replace(o, saving_throw_method=v),
        ),
        fields.create_integer_field(
            "Difficulty", options.difficulty, lambda o, v: replace(o, difficulty=v),
            "For a d20 plus the creature’s bonus.",
        ) if options.saving_throw_method == "bonus" else None,
    )  # fmt: skip
    option_fields = _nest_in_fight(
        fields.create_switch_field(
            f"Momentum stops at {options.check_die}", options.ceiling,
            lambda o, v: replace(o, ceiling=v),
            f"Off: no ceiling, and from {options.check_die + 1} every check fails.",
        ),
        fields.create_switch_field(
            "Several at once", options.cascade, lambda o, v: replace(o, cascade=v),
            "A failed check takes one for each point it missed by.",
        ),
        fields.create_switch_field(
            "Harder near the break", options.graded, lambda o, v: replace(o, graded=v),
            "A half’s saves get up to 5 harder towards its end.",
        ),
        fields.create_integer_field(
            "Trip margin", options.trip_margin, lambda o, v: replace(o, trip_margin=v),
            "A minor save missed by this little is a trip.",
        ),
    )  # fmt: skip
    cover = fight.cover
    cover_children: list[Field[Cover]] = [
        fields.create_multiline_field(
            "Introduction", cover.introduction, lambda c, v: replace(c, introduction=v)
        ),
        fields.create_multiline_field(
            "Notes for the GM", cover.gm_notes, lambda c, v: replace(c, gm_notes=v)
        ),
        fields.create_text_field(
            "Author", cover.author, lambda c, v: replace(c, author=v),
            "Shown with the two above when a GM opens your link before it is played.",
        ),
    ]  # fmt: skip
    cover_fields: list[Field[Fight]] = fields.nest_fields(
        cover_children, lambda f: f.cover, lambda f, v: replace(f, cover=v)
    )
    return {
        "Length": [length],
        "The encounter": [create_depth_field(fight, "Depth"), *metric],
        "Cover": cover_fields,
        "Saves": saving_throw_fields,
        ADVANCED_TITLE: [*pace_fields, *option_fields, *fall_fields],
    }


def create_depth_field(
    fight: Fight, label: str, note: str = "Leave it empty if nobody knows."
) -> Field[Fight]:
    return fields.create_distance_field(
        label, fight.depth, fight.options.metric, lambda f, v: replace(f, depth=v), note
    )


def list_fall_fields(rules: FallRules) -> list[Field[Fight]]:
    faces = {face: format_range(face, RECHARGE_DIE) for face in range(RECHARGE_DIE, 0, -1)}
    children: list[Field[FallRules] | None] = [
        fields.create_choice_field(
            "How a long fall ends", rules.method, _FALL_METHOD_LABELS,
            lambda r, v: replace(r, method=v),
        ),
        fields.create_choice_field(
            "Starting die", rules.first_die, {sides: f"d{sides}" for sides in FALL_DICE},
            lambda r, v: replace(r, first_die=v), "It shrinks each round.",
        ) if rules.method == "shrinking" else None,
        fields.create_integer_field(
            "Rounds of falling", rules.rounds, lambda r, v: replace(r, rounds=v),
            "No die is rolled.", "stepper",
        ) if rules.method == "fixed" else None,
        fields.create_choice_field(
            "Hits the ground on", rules.hits_from, faces, lambda r, v: replace(r, hits_from=v),
            "The same d6 each round.",
        ) if rules.method == "recharge" else None,
    ]  # fmt: skip
    nested: list[Field[Options]] = fields.nest_fields(
        children, lambda o: o.falls, lambda o, v: replace(o, falls=v)
    )
    return _nest_in_fight(*nested)


def _nest_in_fight(*children: Field[Options] | None) -> list[Field[Fight]]:
    return fields.nest_fields(children, lambda f: f.options, lambda f, v: replace(f, options=v))
