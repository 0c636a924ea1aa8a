"""Finds a free rectangle near a point, on a grid with one bit for each cell."""

from math import ceil, floor, inf

from snapcheck.illustration.geometry import Box, Point

CELL_SIZE = 4
_VERTICAL_COST = 0.5  # of a unit of displacement, relative to a horizontal one


class OccupancyGrid:
    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._rows = [0] * int((bounds.bottom - bounds.top) / CELL_SIZE)
        self._column_count = int((bounds.right - bounds.left) / CELL_SIZE)

    def occupy_box(self, box: Box) -> None:
        left, right, top, bottom = box.translate(-self._bounds.left, -self._bounds.top)
        start, end = max(0, floor(left / CELL_SIZE)), max(0, ceil(right / CELL_SIZE))
        mask = (1 << end) - (1 << start)
        end_row = min(len(self._rows), ceil(bottom / CELL_SIZE))
        for row in range(max(0, floor(top / CELL_SIZE)), end_row):
            self._rows[row] |= mask

    def find_free_offset(self, box: Box, max_bottom: float = inf) -> tuple[float, Point] | None:
        """Return the cost and the cheapest translation of `box` on to free cells, if there is one.

        The translated box ends above `max_bottom`.
        """
        left, right, top, bottom = box.translate(-self._bounds.left, -self._bounds.top)
        width, height = ceil((right - left) / CELL_SIZE), ceil((bottom - top) / CELL_SIZE)
        mask, best_cost, best_offset = (1 << width) - 1, inf, None
        dxs = [(n * CELL_SIZE - left, n) for n in range(self._column_count - width + 1)]
        dxs.sort(key=lambda pair: abs(pair[0]))
        dys = [(n * CELL_SIZE - top, n) for n in range(len(self._rows) - height + 1)]
        for dy, row in sorted(dys, key=lambda pair: abs(pair[0])):
            if (row_cost := _VERTICAL_COST * abs(dy)) >= best_cost:
                break
            if box.bottom + dy > max_bottom:
                continue
            occupied = 0
            for cells in self._rows[row : row + height]:
                occupied |= cells
            dx = next((dx for dx, column in dxs if not occupied >> column & mask), inf)
            if row_cost + abs(dx) < best_cost:
                best_cost, best_offset = row_cost + abs(dx), (dx, dy)
        return (best_cost, best_offset) if best_offset else None
