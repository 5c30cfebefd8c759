"""Paths for a robot whose joints slide along x, y and z."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.view import Floats
from refdialog.sim.solids import Cuboid

_SPACING = 0.025  # metres; finer than any moving part, so that nothing slips between cells
_MARGINS = ((0.02, 0.02, 0.015), (-0.001, -0.001, 0.015))  # the second, for things that touch

_Cell = tuple[int, ...]


def find_path(
    start: Floats,
    goal: Floats,
    moving: Sequence[Cuboid],
    obstacles: Sequence[Cuboid],
    workspace: Cuboid,
) -> list[Floats] | None:
    """The waypoints after `start`. `moving` is relative to the point that follows them.

    The whole box between one waypoint and the next is free, so the joints need not keep in step.
    """
    if not np.allclose(goal, goal.clip(workspace.low, workspace.high), atol=1e-3):
        return None
    axes = [
        np.union1d(np.arange(low, high, _SPACING), ends)
        for low, high, *ends in zip(workspace.low, workspace.high, start, goal, strict=True)
    ]
    first, last = (
        tuple(int(axis.searchsorted(value)) for axis, value in zip(axes, point, strict=True))
        for point in (start, goal)
    )
    for margin in _MARGINS:
        free = _free_cells(axes, moving, obstacles, np.array(margin))
        if free[first] and free[last] and (cells := _fewest_moves(free, first, last)):
            return [
                np.array([axis[index] for axis, index in zip(axes, cell, strict=True)])
                for cell in _cut_corners(free, cells)[1:]
            ]
    return None


def _free_cells(
    axes: Sequence[Floats], moving: Sequence[Cuboid], obstacles: Sequence[Cuboid], margin: Floats
) -> NDArray[np.bool_]:
    free = np.ones([len(axis) for axis in axes], bool)
    parts = [(part.low - margin, part.high + margin) for part in moving]
    for near, far in ((obstacle.low, obstacle.high) for obstacle in obstacles):
        for low, high in parts:
            spans = zip(axes, near - high, far - low, strict=True)
            free[tuple(slice(*axis.searchsorted(ends)) for axis, *ends in spans)] = False
    return free


def _fewest_moves(free: NDArray[np.bool_], first: _Cell, last: _Cell) -> list[_Cell]:
    """A breadth-first search with a rook's moves. Empty if there is no way."""
    runs = [_number_runs(free, axis) for axis in range(free.ndim)]
    layers = [np.zeros_like(free)]
    layers[0][first] = True
    while not layers[-1][last]:
        reached = free & np.any([np.isin(run, run[layers[-1]]) for run in runs], axis=0)
        if (reached == layers[-1]).all():
            return []
        layers.append(reached)
    cells = [last]
    for layer in reversed(layers[:-1]):
        here = cells[-1]
        options = np.argwhere(layer & np.any([run == run[here] for run in runs], axis=0))
        lengths = (np.abs(options - here) + np.abs(options - first)).sum(axis=1)
        cells.append(tuple(options[lengths.argmin()].tolist()))
    return cells[::-1]


def _number_runs(free: NDArray[np.bool_], axis: int) -> NDArray[np.intp]:
    """Gives the cells of each unbroken line along this axis a number of their own."""
    breaks = ~np.moveaxis(free, axis, -1)
    breaks[..., 0] = True
    return np.moveaxis(breaks.cumsum().reshape(breaks.shape), -1, axis)


def _cut_corners(free: NDArray[np.bool_], cells: list[_Cell]) -> list[_Cell]:
    kept = cells[:1]
    for corner, after in pairwise(cells[1:]):
        spans = (slice(min(ends), max(ends) + 1) for ends in zip(kept[-1], after, strict=True))
        if not free[tuple(spans)].all():
            kept.append(corner)
    return [*kept, cells[-1]]
