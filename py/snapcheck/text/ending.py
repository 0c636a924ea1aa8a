"""The account of a fight that has ended."""

from snapcheck.rules.creature import Creature
from snapcheck.rules.fight import Blow, Fight
from snapcheck.text import formatting
from snapcheck.text.measurements import format_height

_MAX_NAMES = 20


def summarize_ending(fight: Fight) -> list[tuple[str, str]]:
    """Return rows of a label and its text: who escaped, who fell how far, and what did it."""
    groups: dict[tuple[int, str], list[str]] = {}
    for c in sorted(fight.creatures, key=lambda c: c.side != "party"):
        groups.setdefault(_classify_fate(fight, c), []).append(_describe_creature(fight, c))
    rows = [(key[1], formatting.format_list(groups[key], _MAX_NAMES)) for key in sorted(groups)]
    blows = [blow for blow in fight.blows if blow.stage in ("disastrous", "final")]
    for blow in blows or fight.blows[-1:]:
        stage = formatting.capitalize_first(formatting.format_stage(fight.scene, blow.stage))
        rows.append((f"{stage} in round {blow.round}", _describe_cause(fight, blow)))
    return rows


def format_ending_title(fight: Fight) -> str:
    if fight.stage == "final":
        return formatting.describe_consequence(fight.scene, "final", ())
    return "The fight is over." if fight.scene.supports else "The fall is over."


def format_ending(name: str, fight: Fight) -> str:
    rows = [f"- {label}: {text}" for label, text in summarize_ending(fight)]
    return "\n".join([f"{name}: {format_ending_title(fight)}", *rows])


def _describe_cause(fight: Fight, blow: Blow) -> str:
    name = next((c.name for c in fight.creatures if c.id == blow.creature_id), "")
    attack = f"attack on {formatting.add_article(fight.scene.support)}"
    return {
        "action": f"{name}’s {blow.label}" if name else blow.label or "someone’s blow",
        "cut": f"{name}’s {attack}" if name else f"an {attack}",
        "round-end": "the round’s closing check",
        "other": "a check",
    }[blow.cause]


def _describe_creature(fight: Fight, creature: Creature) -> str:
    if not (fall := creature.fall):
        return creature.name
    details = [format_height(fall.height, fight.options.metric)]
    details += [f"{fall.impact} damage"] * bool(fall.impact)
    details += ["down"] * creature.is_down
    return f"{creature.name} ({', '.join(details)})"


def _classify_fate(fight: Fight, creature: Creature) -> tuple[int, str]:
    """Return the sort key and the label of the row that lists `creature`."""
    if creature.fall:
        return (3, "Landed softly") if creature.fall.is_soft else (4, "Fell")
    if creature.status == "out":
        return 4, formatting.capitalize_first(formatting.describe_location(fight, creature))
    if creature.status == "carried":
        return 2, "Carried off"
    if creature.is_down:
        return 2, "Down"
    return (1, "Still standing") if fight.is_aboard(creature) else (0, "Escaped")
