"""Formatters for numbers, lists, creatures and scenes."""

from collections.abc import Sequence
from typing import Protocol

from snapcheck.caching import cache_results
from snapcheck.odds.risk import Risk
from snapcheck.rules.collapse_state import CollapseState, End, Stage, Verdict
from snapcheck.rules.creature import SPACE_FEET, WEST_BANK, Creature, Side
from snapcheck.rules.distances import format_distance
from snapcheck.rules.fight import Fight, Options
from snapcheck.rules.questions import SavingThrow
from snapcheck.rules.scene import Effect, Scene, Slot

EFFECT_SIGNS: dict[Effect, str] = {"-1": "−1", "+1": "+1", "+2": "+2", "trigger": "Trigger"}
SIDE_LABELS: dict[Side, str] = {"party": "Party", "foes": "Foes"}
# The -s forms of the built-in scenes' words. Custom words are never inflected.
_S_FORMS = {"bench": "benches"} | {
    word: f"{word}s"
    for word in (
        "rope", "quarter", "support", "plank", "flask", "weak spot", "mishap", "gap", "hole",
        "bank", "door", "shore", "snap", "topple", "crack", "break", "stay", "rail", "prop",
        "rockfall", "adit", "buckle",
    )
}  # fmt: skip
_UNIT_SECONDS = {"year": 31_536_000, "month": 2_592_000, "day": 86_400, "hour": 3_600, "minute": 60}


class Ratio(Protocol):
    @property
    def numerator(self) -> int: ...
    @property
    def denominator(self) -> int: ...


def format_decimal(numerator: int, denominator: int, digits: int = 0) -> str:
    """Round the exact quotient half up to `digits` decimal places (F7)."""
    scale = 10**digits
    whole, fraction = divmod((2 * numerator * scale + denominator) // (2 * denominator), scale)
    return f"{whole}.{fraction:0{digits}}" if digits else str(whole)


def format_percent(probability: Ratio, digits: int = 0) -> str:
    """Round to `digits` decimal places. Only exactly 0 and 1 are formatted as 0% and 100%."""
    numerator, denominator = probability.numerator, probability.denominator
    if numerator in (0, denominator):
        return "100%" if numerator else "0%"
    text, scale = format_decimal(100 * numerator, denominator, digits), 10**digits
    if float(text) == 0:
        return f"<{format_decimal(1, scale, digits)}%"
    if float(text) == 100:
        return f">{format_decimal(100 * scale - 1, scale, digits)}%"
    return f"{text}%"


def format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capitalize_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def add_article(noun: str) -> str:
    return f"a {noun}" if noun in _S_FORMS else f"one {noun}"


def pluralize_noun(noun: str, default: str) -> str:
    return _S_FORMS.get(noun, default)


def get_loss_verb(scene: Scene) -> str:
    """Return the predicate for a lost support, such as "snaps"."""
    return _S_FORMS.get(scene.snap, "is lost")


def format_count(number: int, noun: str) -> str:
    """Return `number` with `noun`, which must have a regular plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_list(names: Sequence[str], limit: int = 8) -> str:
    if len(names) > limit:
        names = [*names[: limit - 1], f"{len(names) - limit + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def format_position(fight: Fight, position: int) -> str:
    if not fight.scene.supports:
        return "safety"
    if fight.is_space(position):
        return f"space {position}"
    return f"the {fight.scene.end_names[position != WEST_BANK]} {fight.scene.bank}"


def format_position_label(fight: Fight, position: int) -> str:
    return capitalize_first(format_position(fight, position).removeprefix("the "))


def describe_location(fight: Fight, creature: Creature) -> str:
    if creature.status == "out":
        return creature.fate.removeprefix("is ") or "out until rescued"
    if creature.carrier_id:
        return f"carried by {fight.get_creature(creature.carrier_id).name}"
    if creature.status == "flying":
        return f"flying above {format_position(fight, creature.position)}"
    if creature.status != "standing":
        return creature.status
    return format_position(fight, creature.position).removeprefix("the ")


def format_stats(creature: Creature, metric: bool) -> str:
    """Return each stat that `creature` has, prefixed with " · "."""
    c = creature
    stats = [
        c.hp is not None and f"{c.hp_left}/" * bool(c.damage_taken) + f"{c.hp} hp",
        c.armour is not None and f"armour {c.armour}",
        c.bonus is not None and f"save {format_signed(c.bonus)}",
        c.score is not None and f"save {c.score}",
        c.initiative is not None and f"initiative {c.initiative}",
        c.initiative_bonus is not None and f"initiative {format_signed(c.initiative_bonus)}",
        c.speed is not None and f"speed {format_distance(c.speed, metric)}",
        c.flies and "flies",
        c.size != "medium" and c.size,
        c.hidden and "hidden",
    ]
    return "".join(f" · {stat}" for stat in stats if stat)


def format_health(creature: Creature) -> str:
    """Return "12/22", "12/22+5" with temporary hit points, or "−7" with no maximum."""
    remaining = f"{creature.hp_left}/{creature.hp}" if creature.hp is not None else ""
    damage = f"−{creature.damage_taken}" if creature.damage_taken else ""
    return (remaining or damage) + (f"+{creature.temp_hp}" if creature.temp_hp else "")


def format_tags(creature: Creature) -> str:
    return ", ".join(tag.name + (f" {tag.rounds}" if tag.rounds else "") for tag in creature.tags)


def format_age(seconds: float) -> str:
    for unit, unit_seconds in _UNIT_SECONDS.items():
        if seconds >= unit_seconds:
            return f"{format_count(int(seconds // unit_seconds), unit)} ago"
    return "just now"


def format_stage(scene: Scene, stage: Stage) -> str:
    if stage != "intact":
        return scene.get_consequence(stage).name
    return "intact" if scene.supports else "falling"


def summarize_fight(fight: Fight) -> str:
    stage = format_stage(fight.scene, fight.stage)
    return f"round {fight.round}, {stage}, {format_count(len(fight.creatures), 'creature')}"


def describe_consequence(scene: Scene, slot: Slot, ends: Sequence[End]) -> str:
    names = " and ".join(map(scene.get_end_name, ends))
    return scene.get_consequence(slot).text.replace("{end}", names or "damaged")


def describe_harm(scene: Scene, slot: Slot) -> str:
    """Return the predicate for a target of `slot`, such as "falls" or "takes 2d6"."""
    consequence = scene.get_consequence(slot)
    if consequence.harm == "fall":
        return "falls"
    if consequence.harm == "damage":
        return f"takes {consequence.damage.strip()}"
    return consequence.fate.strip() or ("is out" if consequence.harm == "out" else "is caught")


def describe_targets(scene: Scene, slot: Slot, ends: Sequence[End] = ()) -> str:
    """Return a sentence that states the targets, saving throw and harm of `slot`."""
    consequence = scene.get_consequence(slot)
    if consequence.targets == "nobody":
        return "Nobody is hit."
    half = "either half" if ends else "that half"
    if len(ends) == 1:
        half = f"the {scene.get_end_name(ends[0])} half"
    labels = {
        "victim": "One random creature",
        "half": f"Everyone on {half}",
        "everyone": "Everyone",
    }
    exemption = " who was not holding on" if consequence.holding_exempts else ""
    harm = describe_harm(scene, slot)
    if not consequence.has_saving_throw:
        text = f"{harm}, with no save."
    elif consequence.harm == "damage" and consequence.half_on_success:
        text = f"{harm}, or half on a save."
    else:
        text = f"saves or {harm}."
    if consequence.repeats and slot != "minor":
        text += " It comes again at each round’s end."
    return f"{labels[consequence.targets]}{exemption} {text}"


def describe_manual_steps(fight: Fight, slot: Slot, ends: Sequence[End]) -> str:
    """Return the instructions for applying `slot` in a fight with no creatures (S4)."""
    scene, text = fight.scene, describe_targets(fight.scene, slot, ends)
    if slot == "disastrous" and scene.swings and scene.disastrous.holding_exempts:
        return f"{text} Whoever was on a hanging part counts as holding on."
    if slot != "minor":
        return text
    gap_clause = f", or an open {scene.gap} if it already was" if scene.gaps else ""
    return f"{text} Their space becomes difficult ground{gap_clause}."


def format_wall(fight: Fight) -> str:
    """Return the name of the end that the ladder hangs from, or "" if there is no ladder."""
    return fight.scene.get_end_name(fight.ladder_wall) if fight.ladder_wall else ""


def describe_slam_rule(fight: Fight) -> str:
    step = format_distance(SPACE_FEET, fight.options.metric)
    fall = f"Each takes a fall of {step} for every space from the {format_wall(fight)} end."
    return f"{fall} Those knocked out let go."


def describe_consequence_rule(scene: Scene, slot: Slot) -> str:
    """Return the whole rule of `slot`. It may state a difficulty, so it is for the GM only."""
    c, text = scene.get_consequence(slot), describe_consequence(scene, slot, ())
    details = [c.saving_throw_name, f"difficulty {c.difficulty}" * (c.difficulty is not None)]
    has_own = any(details) and c.has_saving_throw and c.targets != "nobody"
    own_save = f" Its save: {', '.join(filter(None, details))}." if has_own else ""
    return f"{text} {describe_targets(scene, slot)}{own_save}"


def format_target_number(throw: SavingThrow, options: Options) -> str:
    if throw.target is None:
        return "your call"
    if options.saving_throw_method == "bonus":
        return f"needs {throw.target}" + (f" ({format_signed(throw.bonus)})" if throw.bonus else "")
    return f"{throw.target} or {options.saving_throw_method}"


def format_saving_throw(throw: SavingThrow, options: Options) -> str:
    """Compare the roll of `throw` with its target number: "14+2 vs 12"."""
    if options.saving_throw_method == "bonus":
        return f"{throw.roll}{format_signed(throw.bonus) if throw.bonus else ''} vs {throw.target}"
    return f"{throw.roll} vs {'≤' if options.saving_throw_method == 'under' else '≥'}{throw.target}"


def describe_risk(scene: Scene, risk: Risk) -> str:
    """Return the worst verdict of a check with its probability: "33% snap"."""
    if risk.fray and not risk.snap:
        return f"{format_percent(risk.fray)} {format_verdict(scene, 'fray')}"
    return f"{format_percent(risk.snap)} {scene.snap}"


def describe_risk_change(before: Risk, after: Risk) -> str:
    """Return how the probability of a snap, or else of a fray, changes: "67% → 50%"."""
    can_snap = before.snap or after.snap
    old, new = (format_percent(risk.snap if can_snap else risk.fray) for risk in (before, after))
    return f"{old} → {new}"


def format_verdict(scene: Scene, verdict: Verdict) -> str:
    fray = "fray" if scene.swings else "damage"
    return {"snap": scene.snap, "fray": fray, "minor": scene.minor.name, "safe": "safe"}[verdict]


@cache_results(64)
def group_check_faces(collapse: CollapseState) -> tuple[tuple[str, Verdict], ...]:
    """Group the next check's faces by verdict: ("1–2", "snap"), ("3", "minor"), ..."""
    faces: dict[Verdict, list[int]] = {}
    for face in collapse.check_faces:
        faces.setdefault(collapse.get_verdict(face), []).append(face)
    return tuple((format_range(run[0], run[-1]), verdict) for verdict, run in faces.items())


def format_range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def get_physical_die(count: int) -> int | None:
    """Return the sides of the smallest standard die that has `count` outcomes (C8)."""
    return 6 if count < 4 else next((d for d in (4, 6, 8, 10, 12, 20) if d >= count), None)


def format_d6_faces(face: int, sides: int) -> str:
    """Return the d6 faces that map to `face` of a d2 or d3, or "" for any other die."""
    if sides not in (2, 3):
        return ""
    width = 6 // sides
    return format_range((face - 1) * width + 1, face * width)
