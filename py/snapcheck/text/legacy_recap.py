"""The recap of log entries that formats 1 and 2 stored, which have only their text.

A line is used only if it matches a sentence of those formats, and that sentence names either no
creature or one that is visible now. The patterns must not follow changes to narration.py.
"""

import re
from collections.abc import Iterable, Sequence

from snapcheck.history.entry import LogLines
from snapcheck.rules.collapse_state import ENDS
from snapcheck.rules.creature import Creature
from snapcheck.rules.names import split_name
from snapcheck.rules.scene import SLOTS, Scene
from snapcheck.text import formatting

_ACTION = r"[^:]+(?: \([+−]\d\)\. Momentum|\. Momentum is the headcount,) \d+\."
_ROUND_END = r"Round (\d+) ends\."
_CHECK = r"Check: rolled \d+, (?:under|equal to|over) \d+.*"
_WITHOUT_CREATURE = (
    _ACTION,
    _ROUND_END,
    _CHECK,
    r"(?:Momentum is now|The GM sets momentum to) \d+\.",
    r"The GM (?:calls for a|skips the) check\.",
    r"Nobody is out there(?:, so there is no check| for it to catch)\.",
    r"Space \d+ is (?:sound again|difficult ground|an open .+)\.",
)
_SUPPORT_PREDICATE = r"(?:\w+!|is (?:lost|destroyed)!|is mended\.|is damaged: .+)"
_CREATURE_PREDICATE = (
    r"(?:(?:moves|scrambles|is rescued,) to|lands on|jumps on|misses the|slams for|is falling from"
    r"|hits the|takes|is due|rolled) .+|(?:holds on|lets go|is down|is up again|is healed"
    r"|is healed, and is up again|trips, and is prone|falls, and is gone|lands softly, unhurt)\."
    r"|is revealed!"
)
_FIGHT_START = (
    rf"(?:.+: )?{_ACTION}|{_ROUND_END}|{_CHECK}|Turn order starts\.|.+ is destroyed!"
    r"|.+ (?:is falling from .+|misses the jump\.)"
)


def select_legacy_texts(
    entries: Sequence[LogLines],
    last_round: int,
    round_number: int,
    scene: Scene,
    creatures: Sequence[Creature],
) -> Iterable[list[str]]:
    """Yield each entry's public sentences of round `round_number`.

    `entries` are newest first and end in round `last_round`. `creatures` is the present roster.
    """
    if not any(entries):
        return
    pattern = _compile_public_pattern(scene, creatures)
    current_round = last_round
    unconfirmed: list[list[str]] = []  # preparation, unless an earlier entry starts the fight
    for entry in entries:
        if any(line.text.startswith("The encounter starts over.") for line in entry):
            return
        rounds = _get_line_rounds(entry, current_round)
        unconfirmed.append([
            line.text
            for line, line_round in zip(entry, rounds, strict=True)
            if line_round == round_number and not line.is_hidden and pattern.fullmatch(line.text)
        ])  # fmt: skip
        if round_number > 1 or any(re.fullmatch(_FIGHT_START, line.text) for line in entry):
            yield from unconfirmed
            unconfirmed = []
        current_round = min(rounds, default=current_round)
        if current_round < round_number:
            return


def _get_line_rounds(entry: LogLines, current_round: int) -> list[int]:
    """An entry that ends a round belongs to that round, up to the next round's first turn."""
    ended = re.fullmatch(_ROUND_END, entry[0].text) if entry else None
    if not ended:
        return [current_round] * len(entry)
    is_turn = [line.text.startswith("Turn: ") for line in entry]
    turn_index = is_turn.index(True) if any(is_turn) else len(entry)
    return [int(ended[1]) + (index >= turn_index) for index in range(len(entry))]


def _compile_public_pattern(scene: Scene, creatures: Sequence[Creature]) -> re.Pattern[str]:
    # Copies of a hidden creature may have been renumbered, so their old names are ambiguous.
    hidden_stems = {split_name(c.name)[0].casefold() for c in creatures if c.hidden}
    names = _join_literals(
        c.name for c in creatures if split_name(c.name)[0].casefold() not in hidden_stems
    )
    fates = _join_literals(f"{formatting.describe_harm(scene, slot)}." for slot in SLOTS)
    consequences = _join_literals(
        formatting.describe_consequence(scene, slot, ends)
        for slot in SLOTS
        for ends in ((), ENDS[:1], ENDS[1:], ENDS)
    )
    sentences = (
        *_WITHOUT_CREATURE,
        consequences,
        rf"One {re.escape(scene.support)} is left\.",
        f"{_join_literals(scene.supports)} {_SUPPORT_PREDICATE}",
        f"{names}(?:: {_ACTION}| (?:{_CREATURE_PREDICATE}|{fates}))",
    )
    return re.compile("|".join(sentences))


def _join_literals(texts: Iterable[str]) -> str:
    """Return a pattern that matches any one of `texts`, or nothing if there are none."""
    return f"(?:{'|'.join(map(re.escape, texts)) or '(?!)'})"
