"""The text of the rules for any scene, used by Menu > Rules and to generate docs/rules.md."""

from typing import Literal, NamedTuple

from snapcheck.rules.creature import SPACE_FEET
from snapcheck.rules.distances import format_distance
from snapcheck.rules.falling import FALL_DICE, RECHARGE_DIE, SHORT_FALL_FEET
from snapcheck.rules.fight import Options
from snapcheck.rules.scene import SLOTS, Effect, Scene
from snapcheck.text import formatting
from snapcheck.text.formatting import add_article, describe_consequence_rule, pluralize_noun

CREDIT = (
    "The bridge rules come from the blog post “How to Doom Everyone”, which builds on a set piece "
    "by Desks and Dorks. The falling rule comes from the blog post “A Falling Mechanic”."
)
_TURN_RULINGS = {
    "T1": "Turn order is off until the GM starts it.",
    "T2": "Highest initiative first. Copies share a turn unless split; or go by sides.",
    "T3": "Whoever has the turn acts, and another creature that you tap is the target. Acting out "
    "of turn is under More. The round ends after the last turn.",
    "T4": "A group may all do the same: one action each, with a check after each +2.",
    "T5": "A faller’s die or landing comes due as their turn starts.",
    "T6": "Foes who cannot act are passed over. No change to the roster gives or costs anyone a "
    "turn; a newcomer whose place has gone by waits a round.",
    "T7": "A new order, set before anyone has acted in a round, starts from its top. An initiative "
    "may have two decimals, and may be asked for again each round.",
}
_AIR_RULINGS = {
    "A1": "A flier in the air is not aboard. If it goes down, it falls: in a scene with no "
    "drop, only to the floor.",
    "A2": "It may carry others, who fall if it drops them, goes down or is removed.",
    "A3": "A shove may allow a save. A success leaves the creature where it was, holding on.",
}

type RulingLabel = Literal["Our ruling", "Option", "Our option"]


class Rule(NamedTuple):
    code: str
    text: str = ""
    ruling: str = ""  # this project's decision on what the published rule leaves undefined
    label: RulingLabel = "Our ruling"


def build_rulebook(scene: Scene, options: Options) -> dict[str, list[Rule]]:
    if not scene.supports:
        return {"Falling": _list_fall_rules(options, has_ladder=False)}
    minor = pluralize_noun(scene.minor.name, f"Minor: {scene.minor.name}")
    sections = {
        "Set-up": _list_setup_rules(scene, options),
        "Momentum": _list_momentum_rules(scene, options),
        "Checks": _list_check_rules(scene, options),
        formatting.capitalize_first(minor): _list_minor_rules(scene),
        "Coming apart": _list_support_rules(scene, options),
        "Turns": [Rule(code, ruling=ruling) for code, ruling in _TURN_RULINGS.items()],
        "Harm": _list_harm_rules(scene),
    }
    if scene.has_falls:
        sections["Falling"] = _list_fall_rules(options, has_ladder=scene.swings)
    sections["In the air"] = [Rule(code, ruling=ruling) for code, ruling in _AIR_RULINGS.items()]
    return sections


def _create_option(code: str, text: str, is_on: bool, label: RulingLabel) -> Rule:
    return Rule(code, ruling=text + " In use here." * is_on, label=label)


def _list_setup_rules(scene: Scene, options: Options) -> list[Rule]:
    depth = " It is deeper than the span is long." if scene.swings else ""
    danger = f"Two sides share one danger, {scene.threat}, and their own moves feed it.{depth}"
    layout = (
        f"The scene is a row of {format_distance(SPACE_FEET, options.metric)} spaces with "
        f"safe ground ({scene.bank}) at each end, held by four "
        f"{pluralize_noun(scene.support, 'supports')}, two to an end."
    )
    return [
        Rule("S1", danger),
        Rule("S2", layout, "Spaces count from the west, and can be shared."),
        Rule("S3", ruling="A middle space is in both halves."),
        Rule("S4", ruling="With no creatures listed, the app only tracks, and says who must save."),
    ]


def _list_momentum_rules(scene: Scene, options: Options) -> list[Rule]:
    def list_examples(effect: Effect) -> str:
        labels = [action.label.lower() for action in scene.actions if action.effect == effect]
        return f" ({', '.join(labels[:4])})" if labels else ""

    ceiling = f"It stops at {options.check_die}, unless you lift the ceiling."
    if not options.ceiling:
        ceiling = f"Here it has no ceiling: from {options.check_die + 1}, every check fails."
    return [
        Rule("M1", "Momentum starts at 1, and goes no lower."),
        Rule("M2", f"+1 for a quick or unbalancing move{list_examples('+1')}."),
        Rule("M3", f"+2 for a wilder one{list_examples('+2')}."),
        Rule("M4", f"−1 for calming things{list_examples('-1')}."),
        Rule("M5", "Moving at half speed is free.", "So are climbing and taking hold."),
        Rule("M6", f"Keep it on a d{options.check_die}.", ceiling),
        Rule(
            "M7",
            ruling="Actions count one at a time, from anywhere. Two +1s are not a +2. "
            "Nobody acts while down, out, or on the ground below.",
        ),
    ]


def _list_check_rules(scene: Scene, options: Options) -> list[Rule]:
    support, verb = add_article(scene.support), formatting.get_loss_verb(scene)
    timing = f"Roll a d{options.check_die} against momentum after every +2, and as each round ends."
    failure = f"Under momentum, it fails: {support} {verb}."
    chain = f"A failed check takes {support} for each point under; resolve only the stage reached."
    stout = f"A failed check only damages {support}, unless one is damaged already: that one goes."
    limit = f"Once a check has taken {support}, later failed checks of that round count as equal."
    larger_die = "Checks use a d8, d10, d12 or d20, whose highest face is the ceiling."
    settling = "After a round’s closing check, momentum returns to 1."
    settling += " Not on the ladder." * scene.swings
    pace = "A pace picks the mix of C6, C9 and C10 that best fits the visible roster."
    return [
        Rule("C1", timing, "Add first, then roll. A check does not lower momentum."),
        Rule("C2", f"{failure} Equal: {scene.minor.name} (P1). Over: nothing."),
        Rule("C3", "Without rounds, one ends when all have had a turn.", "The GM says when."),
        _create_option("C4", chain, options.cascade, "Option"),
        Rule("C5", ruling="A round ends with no check if nobody is out there, or all is gone."),
        _create_option("C6", stout, options.stout, "Our option"),
        _create_option("C7", limit, options.one_per_round, "Our option"),
        Rule(
            "C8",
            ruling="To pick among 5, 7, 9 and so on, roll the next die up, again if over. "
            "Read a d2 or d3 off a d6.",
        ),
        _create_option("C9", larger_die, options.check_die != Options.check_die, "Our option"),
        _create_option("C10", settling, options.settles, "Our option"),
        _create_option("C11", pace, bool(options.pace_rounds), "Our option"),
    ]


def _list_minor_rules(scene: Scene) -> list[Rule]:
    gap = scene.gap
    trip = " A narrowly failed save may be a trip instead." if scene.minor.has_saving_throw else ""
    second = f" A second one there opens {add_article(gap)}." if scene.gaps else ""
    rules = [
        Rule("P1", describe_consequence_rule(scene, "minor") + trip),
        Rule("P2", f"That space becomes difficult ground.{second}"),
    ]
    if scene.gaps:
        hanging = " Nobody jumps from a hanging part." if scene.swings else ""
        climbers = " Climbers stay, and can pass it." if scene.swings else ""
        scramble = f"Anyone left over a new {gap} scrambles to the nearest solid place."
        rules += [
            Rule("P3", "Landing a jump is a +2, or a +1 for the very well-balanced."),
            Rule(
                "P4",
                ruling=f"Land just past the nearest {gap} that level ground leads to, then count "
                "P3. With none, jump on the spot. A miss adds no momentum, and the jumper "
                f"{formatting.describe_harm(scene, 'minor')}.{hanging}",
            ),
            Rule("P5", ruling=scramble + climbers),
        ]
    if scene.swings and not scene.minor.holding_exempts:
        ruling = "Holding on is no help here, and it goes on happening on the ladder."
        rules.append(Rule("P6", ruling=ruling))
    return rules


def _list_support_rules(scene: Scene, options: Options) -> list[Rule]:
    method = {
        "bonus": f"d20 + bonus against {options.difficulty}",
        "under": "a d20 at or under the creature’s score, where 1 and 20 always decide",
        "over": "a d20 at or over the creature’s target, where 1 and 20 always decide",
    }[options.saving_throw_method]
    margin = options.trip_margin
    trip = f"A minor save missed by up to {margin} is a trip." if margin else "No miss is a trip."
    climb = " What hangs must be climbed." if scene.swings else ""
    half = "“That half” is the one that just gave way." if scene.worse.targets == "half" else ""
    rules = [
        Rule("R1", f"The {scene.support} lost is random among those left: d4, d3, d2."),
        Rule("R2", "One can be destroyed on purpose, with no check, to the same effect."),
        Rule("R3", "A damaged one goes next.", "Among several, at random."),
        Rule("R4", f"One gone. {describe_consequence_rule(scene, 'initial')}{climb}"),
        Rule("R5", f"One gone at each end. {describe_consequence_rule(scene, 'worse')}", half),
    ]
    disaster = f"Both gone at one end. {describe_consequence_rule(scene, 'disastrous')}"
    if scene.swings:
        rules += [
            Rule(
                "R6",
                f"{disaster} All still on it hit the wall, as if falling their distance from it. "
                "The knocked out let go.",
                f"Count {format_distance(SPACE_FEET, options.metric)} a space from the end that "
                f"holds. The other {scene.bank} is out of reach.",
            ),
            Rule(
                "R7",
                "The ladder is an easier climb than the wall. On it, momentum is the headcount. "
                "Actions leave it alone, but a +2 still checks.",
                "It can be 0, or over 6.",
            ),
        ]
    else:
        rules.append(Rule("R6", disaster))
    rules += [
        Rule("R8", ruling="Three gone is always R6, which does not strike a second time."),
        Rule("R9", f"All four gone. {describe_consequence_rule(scene, 'final')}"),
    ]
    if scene.has_holding:
        hanging = " Everyone on a hanging part counts as holding on." if scene.swings else ""
        ruling = f"Holding on is declared first, and ends with a step or a jump.{hanging}"
        rules.append(Rule("R10", ruling=ruling))
    graded = (
        "R4 and R5 saves get 1 harder a space from the middle (our figure: up to 5), but not in "
        "the last space."
    )
    has_own = any(scene.get_consequence(slot).saving_throw_name for slot in SLOTS)
    name = options.saving_throw_name + ", unless it has its own" * has_own
    saving_throw = f"The app rolls the save ({name}) as {method}."
    targets = "Each scene says who is hit at each stage, who saves, and what they suffer."
    return [
        *rules,
        _create_option("R11", graded, options.graded, "Option"),
        Rule("R12", ruling=f"{saving_throw} {trip} These can be set."),
        Rule("R13", ruling="Mending calls for no saves: the stage follows from what is left."),
        Rule("G2", ruling=targets),
    ]


def _list_fall_rules(options: Options, *, has_ladder: bool) -> list[Rule]:
    rules, metric = options.falls, options.metric
    ladder = " From the ladder, the drop is the depth less the way down it." if has_ladder else ""
    setting = ""
    if rules.method == "fixed":
        setting = f" Here a long fall lasts {formatting.format_count(rules.rounds, 'round')}."
    elif rules.method == "shrinking" and rules.first_die != FALL_DICE[0]:
        setting = f" Here it starts at d{rules.first_die}."
    faces = formatting.format_range(rules.hits_from, RECHARGE_DIE)
    recharge = f"Roll a d6 every round instead, and hit on {faces}."
    short, step = format_distance(SHORT_FALL_FEET, metric), format_distance(10, metric)
    damage = f"Up to {short}: 1d6 for each full {step}."
    return [
        Rule("F1", "A short fall ends in the round it starts.", damage),
        Rule(
            "F2",
            "In a longer fall, or one of unknown height, roll a die before the faller acts, from "
            "its second round. A 1 is the ground: 20d6.",
        ),
        Rule(
            "F3",
            "The die shrinks each round: d12, d10, d8, d6, d4, then d3 from there on.",
            f"Start from any of them, or fall for a fixed number of rounds.{setting}",
            "Option",
        ),
        Rule("F4", "A faller still acts, and can escape at any time before landing."),
        _create_option("F5", recharge, rules.method == "recharge", "Our option"),
        Rule(
            "F6",
            ruling="Each has their own die. A roll or landing waits for the GM, until the round "
            f"ends.{ladder}",
        ),
        Rule("F7", "The odds are exact, rounded half up. From a d12, half have landed by round 6."),
        Rule("F8", ruling="A rescue may be a soft landing: at the bottom, and unhurt."),
        Rule("F9", ruling="Once nobody is aboard, every fall can be rolled to its end at once."),
    ]


def _list_harm_rules(scene: Scene) -> list[Rule]:
    hanging = " On a hanging part, they let go." if scene.swings else ""
    ladder = ", or the ladder’s headcount would count it" if scene.swings else ""
    rulings = {
        "H1": "Hit points stay from 0 to the maximum. Temporary ones go first, and do not add "
        "up. A lower maximum lowers them only as far as itself.",
        "H2": "Down at 0, or on the GM’s word, until healed: still aboard, not holding on, and "
        f"failing saves.{hanging} The GM has the last word.",
        "H3": "A foe that falls while down is gone, with no dice.",
        "H4": "A tag of N rounds ends N rounds later, as the turn on which it was set ends. "
        "Without turn order it counts round ends. Tags enforce nothing. A trip gives “prone”.",
        "H5": "A hidden creature counts for every rule. The players see momentum and the damage to "
        "the scene, and otherwise just what they would see without it: visible copies take the low "
        f"numbers, and its turn is never shown. When {add_article(scene.minor.name)} picks it"
        f"{ladder}, the card warns that this gives it away, and offers Reveal.",
    }
    return [Rule(code, ruling=ruling) for code, ruling in rulings.items()]
