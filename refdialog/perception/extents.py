"""Where patches are in the fixed frame, and how large."""

from collections.abc import Sequence

import numpy as np

from refdialog.perception.frame import Depth
from refdialog.perception.patch import Patch, pick, sample_pixels
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Box, Place

_STRAYS = 2  # samples at each end, which may lie on something behind
_FARTHEST_GUESS = 5.0  # metres


def cloud(patches: Sequence[Patch], depth: Depth, view: View) -> Floats:
    """Points [patches, samples, 3]. A patch with no depth at all has NaNs."""
    rows, columns = sample_pixels(patches)
    depths = pick(depth, rows, columns)
    middles = np.sort(depths, axis=1)[np.arange(len(depths)), (depths > 0).sum(axis=1) // 2]
    return view.points(columns, rows, np.where(depths > 0, depths, middles[:, None]))


def bounds(points: Floats) -> Floats:
    """[patches, 2, 3]: the low corner and the high one."""
    return np.sort(points, axis=1)[:, [_STRAYS, -1 - _STRAYS]]


def guessed_bounds(box: Box, view: View, places: Sequence[Place], floor: float) -> Floats:
    """With no depth, a thing stands on the first place in line with its foot, or on `floor`."""
    x0, y0, x1, y1 = box
    eye, ray = view.pose.position, view.rays((x0 + x1 - 1) / 2, y1 - 1)

    def reach(height: float) -> float:
        drop = height - eye[2]
        return min(drop / ray[2], _FARTHEST_GUESS) if drop * ray[2] > 0 else _FARTHEST_GUESS

    floors = [
        (p, reach(p.position[2] - p.size[2] / 2 + 0.01))
        for p in places
        if p.position and p.size and not p.closed
    ]
    hits = [
        t for place, t in floors if t < _FARTHEST_GUESS and place.contains(tuple(eye + t * ray))
    ]
    distance = min(hits) if hits else reach(floor) if floor != eye[2] else 1.0
    width, length = np.array([x1 - x0, y1 - y0]) * distance / view.focal_length
    # Taking it to be as deep as it is wide, the rest of its length in the image is its height.
    downward = abs(ray[2]) / np.linalg.norm(ray)
    deep = min(width, length / max(downward, 0.1))
    height = max((length - deep * downward) / max((1 - downward**2) ** 0.5, 0.5), 0.1 * deep)
    away = ray * (1, 1, 0) / max(np.hypot(*ray[:2]), 1e-6)
    centre = eye + distance * ray + away * deep / 2 + (0, 0, height / 2)
    return centre + np.outer([-0.5, 0.5], [width, width, height])
