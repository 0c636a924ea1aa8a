"""Version vectors: a change count for each writer, as in "a1b2:7,c3d4:2".

Two vectors show whether one copy descends from the other, or both have changes of their own.
"""

VERSION_PATTERN = r"\w{1,16}:\d{1,16}(,\w{1,16}:\d{1,16})*"


def increment_version(version: str, writer: str) -> str:
    counts = parse_version(version)
    counts[writer] = counts.get(writer, 0) + 1
    return _format_version(counts)


def includes_version(version: str, other: str) -> bool:
    """Return whether `version` has every change that `other` has."""
    counts = parse_version(version)
    return all(counts.get(writer, 0) >= n for writer, n in parse_version(other).items())


def join_versions(version: str, other: str) -> str:
    """Return the least vector that includes both."""
    counts = parse_version(version)
    for writer, count in parse_version(other).items():
        counts[writer] = max(count, counts.get(writer, 0))
    return _format_version(counts)


def parse_version(version: str) -> dict[str, int]:
    pairs = (pair.partition(":") for pair in version.split(",") if pair)
    return {writer: int(count) for writer, _, count in pairs}


def _format_version(counts: dict[str, int]) -> str:
    return ",".join(f"{writer}:{count}" for writer, count in counts.items())
