import random
import re
from time import process_time

import pytest

from bench.paste import TEXT_GENERATORS
from snapcheck.roster_parser.context import ParseOptions
from snapcheck.roster_parser.kinds import LABELS
from snapcheck.roster_parser.parser import parse_roster
from snapcheck.roster_parser.vocabulary import SIZES
from snapcheck.rules import limits
from tests.roster_parser import layouts

SAMPLES = [text for text, _ in layouts.BLOCKS.values()]
SAMPLES += [layouts.OLD_SCHOOL_LINE, layouts.ROLL_UNDER, "name,hp,ac,dex,speed,size,notes\nA,1,2,3"]
TOKENS = [
    *LABELS, *"\n\n\n\t,;|\"()[]*#:/+-−x×'.? \x00\x9b\ud800İſK²٣½", "name", "Party:", "Ogre",
    "hidden", "Hidden:",
    " and ", "0", "3", "12", "+2", "99999", "9" * 5000, "2d6", "ft.", " m", "Large", "Creature 2",
]  # fmt: skip
SAVING_THROW_NAMES = ["Dexterity", "Breath", "Evade", "Will", "(", "", "save"]


def mutate_sample(rng):
    pieces = re.findall(r"\w+|\W", rng.choice(["Ogre ", *SAMPLES]))[: rng.choice([3, 30, 300])]
    for _ in range(rng.randint(1, 12)):
        index = rng.randint(0, len(pieces))
        pieces[index : index + rng.randint(0, 2)] = rng.choices(TOKENS, k=rng.randint(0, 3))
    return "".join(pieces)


@pytest.mark.parametrize("seed", range(4))
def test_mutated_text_parses_within_limits(seed):
    rng = random.Random(seed)
    for _ in range(300):
        text = mutate_sample(rng)
        method = rng.choice(["bonus", "under", "over"])
        result = parse_roster(text, ParseOptions(rng.choice(SAVING_THROW_NAMES), method))
        assert sum(entry.count for entry in result.entries) <= limits.MAX_CREATURES, text
        for item in (*result.entries, *result.errors):
            assert 1 <= item.line_number <= text.count("\n") + 1, text
        for e in (*result.entries, *(error.entry for error in result.errors if error.entry)):
            assert 0 < len(e.name.strip()) <= limits.MAX_NAME_LENGTH, text
            assert e.count >= 1, text
            assert 0 <= (e.hp_left or 0) <= (e.hp or 0) <= limits.MAX_STAT, text
            for number in (e.armour, e.saving_throw, e.initiative, e.initiative_bonus, e.speed):
                assert abs(number or 0) <= limits.MAX_STAT, text
            assert e.size is None or e.size in SIZES.values(), text
            assert len(e.note) <= limits.MAX_NOTE_LENGTH, text
            assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", e.note), text


@pytest.mark.parametrize("kind", TEXT_GENERATORS)
def test_parse_time_is_linear_in_text_length(kind):
    def measure_seconds(tenths):
        text = TEXT_GENERATORS[kind](tenths)
        start = process_time()
        parse_roster(text)
        return process_time() - start

    # Quadratic time would give a ratio of 100.
    assert measure_seconds(10) < 40 * measure_seconds(1) + 0.05
