"""A five-line summary of the rules, for a new GM."""

from snapcheck.rules.builtin_scenes import BLANK, BUILTIN_SCENES
from snapcheck.rules.distances import format_distance
from snapcheck.rules.falling import FALL_DICE, RECHARGE_DIE, SHORT_FALL_FEET
from snapcheck.rules.fight import Options
from snapcheck.rules.scene import Scene, Slot
from snapcheck.text import formatting
from snapcheck.text.formatting import add_article, format_count, get_loss_verb, pluralize_noun

CORE_IDEA = (
    "If it goes, both sides lose together. So each gains by the other’s restraint, and every swing "
    "is a choice."
)
TRIGGERS: dict[Slot, str] = {
    "minor": "An equal roll",
    "initial": "One gone",
    "worse": "One at each end",
    "disastrous": "Both at one end",
    "final": "All four",
}


def summarize_rules(scene: Scene, options: Options) -> list[str]:
    if not scene.supports:
        return _summarize_fall_rules(options)
    supports, failure = pluralize_noun(scene.support, "supports"), _describe_failure(scene, options)
    minor, final = _format_clause(scene, "minor"), _format_clause(scene, "final")
    return [
        f"Two sides fight, and their own moves feed a danger to both: {scene.threat}.",
        "Momentum starts at 1. A quick action adds 1, a wild one 2, and a calming one takes 1 off.",
        f"After every +2, and as each round ends, roll a d{options.check_die} against momentum.",
        f"Over it, nothing happens. Under it, {failure}. Equal to it, {minor}",
        f"The more {supports} go, the worse it gets. With the fourth, {final}",
    ]


def describe_check(scene: Scene, options: Options) -> str:
    settling = " Momentum returns to 1 after each round." * options.settles
    return (
        f"After every +2, and as each round ends, roll a d{options.check_die} against momentum, "
        f"which starts at 1. Under it, {_describe_failure(scene, options)}.{settling}"
    )


def _describe_failure(scene: Scene, options: Options) -> str:
    verb = "is damaged, or goes if one already is" if options.stout else get_loss_verb(scene)
    cascade = ", once for each point under" if options.cascade else ""
    round_limit = (
        " (after a loss, under counts as equal that round)" if options.one_per_round else ""
    )
    return f"{add_article(scene.support)} {verb}{cascade}{round_limit}"


def _format_clause(scene: Scene, slot: Slot) -> str:
    """Return the consequence as a clause. Custom text keeps its case: it may start with a name."""
    text = formatting.describe_consequence(scene, slot, ())
    is_builtin = any(text == other.get_consequence(slot).text for other in (*BUILTIN_SCENES, BLANK))
    return text[0].lower() + text[1:] if is_builtin else text


def _summarize_fall_rules(options: Options) -> list[str]:
    rules = options.falls
    short, step = (format_distance(feet, options.metric) for feet in (SHORT_FALL_FEET, 10))
    shrinking = "" if rules.first_die == FALL_DICE[-1] else ", shrinking each round to a d3"
    faces = formatting.format_range(rules.hits_from, RECHARGE_DIE)
    method_texts = {
        "shrinking": f"From its second round, roll a d{rules.first_die}{shrinking}. "
        "A 1 is the ground.",
        "fixed": f"It lasts {format_count(rules.rounds, 'round')}, with no die to roll.",
        "recharge": f"From its second round, roll a d6 each round. The ground comes on {faces}.",
    }
    return [
        f"A fall of up to {short} ends in the round it starts, and deals 1d6 for each full {step}.",
        "A longer fall, or one from a height that nobody knows, is played round by round.",
        method_texts[rules.method],
        "Landing from a long fall deals 20d6.",
        "Until then a faller still acts, and can be rescued.",
    ]
