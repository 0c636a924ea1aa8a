"""Times the roster parser on typical and worst-case text, at 10% and 100% of its limits."""

from collections.abc import Callable
from time import process_time

from snapcheck.roster_parser.parser import MAX_LINES, MAX_TEXT_CHARS, parse_roster
from tests.roster_parser.generated_blocks import wrap_text
from tests.roster_parser.layouts import BLOCKS

RUNS = 3


def _repeat_lines(unit: str, prefix: str = "") -> Callable[[int], str]:
    line_count = sum(bool(line.strip()) for line in unit.split("\n"))
    max_repeats = min((MAX_TEXT_CHARS - 100) // len(unit), (MAX_LINES - 10) // line_count)
    return lambda tenths: prefix + unit * (max_repeats // 10 * tenths)


def _repeat_inline(prefix: str, unit: str) -> Callable[[int], str]:
    return lambda tenths: prefix + unit * ((MAX_TEXT_CHARS - 100) // len(unit) // 10 * tenths)


TEXT_GENERATORS = {
    "a list": lambda tenths: "Gnoll (22 hp, AC 15)\n" * 20 * tenths,
    "a table": lambda tenths: "name,hp,ac,save\n" + "Gnoll,22,15,+1\n" * 20 * tenths,
    "stat blocks": _repeat_lines(BLOCKS["abilities in pairs of lines"][0]),
    "wrapped stat blocks": _repeat_lines(wrap_text(BLOCKS["abilities two rows"][0], 52)),
    "one endless sentence": _repeat_lines(
        "It Goes On And On With Its 5 (Hot\n", "Ogre\nHP 59\nBite. It"
    ),
    "names below a block": _repeat_lines("Imp\n", "Ogre\nLarge giant\nHP 59\n"),
    "dice that never close": _repeat_inline("name,hp\nA,1 (1d", "1"),
    "quotes that never close": _repeat_lines('a","b\n', "name,hp\n"),
    "brackets that never close": _repeat_inline("Ogre hp 1 ", "("),
    "fields on one line": _repeat_inline("Ogre ", "1 hp "),
    "labels with no values": _repeat_inline("Ogre\n", "AC Dex "),
    "a label to a line": _repeat_lines("STR\n"),
    "one endless block": _repeat_lines("Bite\nIt bites when it can.\n", "Ogre\nHP 59\n"),
    "ranked titles": _repeat_lines("Ogre Creature 2\n"),
    "headers": _repeat_lines("name,hp\nname,ac\n"),
    "commas": _repeat_inline("name,hp\n", ",a"),
    "stars and spaces": _repeat_inline("Ogre", " *a"),
}


def main() -> None:
    print(f"Reading a paste (best of {RUNS} runs; 10× the text should take 10× as long)")
    for name, text in TEXT_GENERATORS.items():
        small, large = _measure_seconds(text(1)), _measure_seconds(text(10))
        print(
            f"  {name:26} 1× {small * 1000:6.1f} ms, 10× {large * 1000:6.1f} ms"
            f" ({len(text(10)):6,} characters): {large / small:4.1f}× as long"
        )


def _measure_seconds(text: str) -> float:
    times = []
    for _ in range(RUNS):
        start = process_time()
        parse_roster(text)
        times.append(process_time() - start)
    return min(times)


if __name__ == "__main__":
    main()
