"""The short labels on creatures' tokens, badges and chips."""

from collections import Counter

from snapcheck.caching import cache_results
from snapcheck.rules.fight import Fight
from snapcheck.rules.names import split_name

_MAX_SHARED_LENGTH = 4  # of the start that two chips' names may share: little more than that fits


def get_badge_labels(fight: Fight) -> dict[str, str]:
    return assign_initials(tuple([c.name for c in fight.creatures]))


def get_short_names(fight: Fight) -> dict[str, str]:
    return shorten_names(tuple([c.name for c in fight.creatures]))


@cache_results(4)
def assign_initials(names: tuple[str, ...]) -> dict[str, str]:
    """Map each of `names` to a unique label: Fighter to F, Gnoll 3 to G3, then Frog to Fr.

    Copies share their letters. Goblin archer 1 beside Goblin warrior 1 is Ga1.
    """
    stems = list(dict.fromkeys(split_name(name)[0] for name in names))
    first_words = Counter(stem.casefold().partition(" ")[0] for stem in stems)
    prefixes: dict[str, str] = {}
    used: set[str] = set()
    for stem in stems:
        letters = [c for c in stem if c.isalnum()] or [stem.strip()[0]]
        first_word, _, rest = stem.casefold().partition(" ")
        suffixes = ["", *(c.lower() for c in letters[1:])]
        if first_words[first_word] > 1:
            suffixes[:0] = filter(str.isalnum, rest)
        candidates = (letters[0].upper() + suffix for suffix in suffixes if not suffix.isdigit())
        fallback = f"{letters[0].upper()}·{len(prefixes) + 1}·"
        prefixes[stem] = next((c for c in candidates if c not in used), fallback)
        used.add(prefixes[stem])
    parts = {name: split_name(name) for name in names}
    return {name: f"{prefixes[stem]}{n or ''}".rstrip("·") for name, (stem, n) in parts.items()}


@cache_results(4)
def shorten_names(names: tuple[str, ...]) -> dict[str, str]:
    """Map each of `names` to text that differs from the others' near its start.

    Goblin archer 1 beside Goblin warrior 1 is G.archer 1.
    """
    stems = sorted({split_name(name)[0] for name in names}, key=str.casefold)
    folded, short_stems = [stem.lower() for stem in stems], {}
    for index, stem in enumerate(stems):
        neighbours = folded[max(0, index - 1) : index] + folded[index + 1 : index + 2]
        length = max((_count_shared(folded[index], other) for other in neighbours), default=0)
        word_start = stem.rfind(" ", 0, length + 1) + 1
        start = word_start if length - word_start <= _MAX_SHARED_LENGTH else length - 1
        is_ambiguous = _MAX_SHARED_LENGTH < length < len(stem) and start
        short_stems[stem] = f"{stem[0]}.{stem[start:]}" if is_ambiguous else stem
    stems_by_name = {name: split_name(name)[0] for name in names}
    return {name: short_stems[stem] + name[len(stem) :] for name, stem in stems_by_name.items()}


def _count_shared(first: str, second: str) -> int:
    """Return the length of the longest common prefix."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
