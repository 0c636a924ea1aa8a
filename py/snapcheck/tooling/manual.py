"""Prints docs/rules.md from the rulebook that Menu > Rules uses. `make docs` runs it."""

from snapcheck.rules.builtin_scenes import AIRSHIP, BRIDGE, ICE, LABORATORY, MINE
from snapcheck.rules.fight import Options
from snapcheck.rules.scene import SLOTS
from snapcheck.text import formatting
from snapcheck.text.rulebook import CREDIT, build_rulebook
from snapcheck.text.rules_summary import CORE_IDEA, summarize_rules

# Menu > Rules omits these, because it shows only the current scene.
_GENERAL_SCENE_RULE = (
    "- **G1** *Our ruling:* Every scene has four supports in two pairs, and its stage follows from "
    "which are lost: `initial` as in R4, `worse` R5, `disastrous` R6 and `final` R9. Its `minor` "
    "consequence takes the place of the plank (P1)."
)
_SCENE_RULINGS = {
    "G3": (
        (LABORATORY, ICE),
        "Holding on is no help in these two. Only the ice gets holes to jump.",
    ),
    "G4": ((AIRSHIP, MINE), "Nobody knows how high the airship flies, so its falls follow F2."),
}


def render_rules_page() -> str:
    lines = [
        "# The rules",
        "",
        "<!-- Written by `make docs` from py/snapcheck/text/rulebook.py. -->",
        "",
        CORE_IDEA,
        "",
        *(f"- {line}" for line in summarize_rules(BRIDGE, Options())),
        "",
        CREDIT,
        "*Our ruling* marks what we decided where they are silent. An *Option* is theirs and",
        "*Our option* is ours; both are set in Edit encounter.",
        "The code and the tests cite rules by these numbers.",
    ]
    for title, rules in build_rulebook(BRIDGE, Options()).items():
        lines += ["", f"## {title}", ""]
        for code, text, ruling, label in rules:
            parts = (f"- **{code}**", text, ruling and f"*{label}:* {ruling}")
            lines.append(" ".join(filter(None, parts)))
    lines += ["", "## Other scenes", "", _GENERAL_SCENE_RULE]
    for code, (scenes, ruling) in _SCENE_RULINGS.items():
        lines += ["", f"- **{code}** *Our ruling:* {ruling}"]
        lines += ["", f"| | {' | '.join(s.name for s in scenes)} |", "|---|---|---|"]
        for slot in SLOTS:
            cells = (formatting.describe_consequence_rule(scene, slot) for scene in scenes)
            lines.append(f"| `{slot}` | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(render_rules_page())
