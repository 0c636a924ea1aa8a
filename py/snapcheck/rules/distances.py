"""Distances in the GM's units, for errors and wording. They are stored in feet."""

METRES_PER_FOOT = 0.3  # the tabletop convention: a 5 ft space is 1.5 m


def format_distance(feet: int, metric: bool) -> str:
    if not metric:
        return f"{feet:,} ft"
    # Round to 0.5 m, so that 100 m, stored as 333 ft, is formatted as 100 m.
    return f"{round(feet * METRES_PER_FOOT * 2) / 2:,}".removesuffix(".0") + " m"
