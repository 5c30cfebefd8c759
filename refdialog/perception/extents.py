"""Where patches are in the fixed frame, and how large."""

from collections.abc import Sequence

import numpy as np

from refdialog.perception.frame import Depth
from refdialog.perception.patch import Patch, pick, sample_pixels
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Box, Place, vec3

_STRAYS = 2  # samples at each end, which may lie on something behind
_FEW, _APART = 0.12, 0.05  # a share of the samples, and metres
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


def whole_bounds(patches: Sequence[Patch], depth: Depth, view: View) -> Floats:
    """The same, without the few points that lie apart, on whatever is behind an outline."""
    points = cloud(patches, depth, view)
    things, depths = np.arange(len(points))[:, None], points @ view.pose.rotation[:, 2]
    order = np.argsort(depths, axis=1)
    is_break = np.diff(depths[things, order], axis=1) > _APART
    few, count = round(_FEW * points.shape[1]), np.arange(1, points.shape[1])
    first = (is_break * count)[:, :few].max(axis=1, keepdims=True)
    last = np.where(is_break, count - 1, count[-1])[:, -few:].min(axis=1, keepdims=True)
    ranks = np.arange(points.shape[1])
    is_kept = (ranks >= first) & (ranks <= last)
    return bounds(points[things, order[things, np.where(is_kept, ranks, len(ranks) // 2)]])


def distance_to_foot(box: Box, view: View, places: Sequence[Place], floor: float) -> float:
    """With no depth, a thing stands on the first place in line with its foot, or on `floor`."""
    eye, ray = view.pose.position, _to_foot(box, view)

    def reach(height: float) -> float:
        drop = height - eye[2]
        return min(drop / ray[2], _FARTHEST_GUESS) if drop * ray[2] > 0 else _FARTHEST_GUESS

    hits = []
    for place in places:
        if place.position and place.size and not place.closed:
            distance = reach(place.position[2] - place.size[2] / 2 + 0.01)
            if distance < _FARTHEST_GUESS and place.contains(vec3(eye + distance * ray)):
                hits.append(distance)
    return min(hits) if hits else reach(floor) if floor != eye[2] else 1.0


def depth_at_foot(box: Box, depth: Depth) -> float | None:
    """For what gives no depth itself, such as a glass: that of what it stands on."""
    x0, _, x1, y1 = box
    beneath = depth[y1 - 1 : y1 + 4, x0:x1]
    return float(np.median(beneath[beneath > 0])) if (beneath > 0).any() else None


def _to_foot(box: Box, view: View) -> Floats:
    return view.rays((box[0] + box[2] - 1) / 2, box[3] - 1)


def guessed_bounds(box: Box, view: View, distance: float) -> Floats:
    x0, y0, x1, y1 = box
    eye, ray = view.pose.position, _to_foot(box, view)
    width, length = np.array([x1 - x0, y1 - y0]) * distance / view.focal_length
    # Taking it to be as deep as it is wide, the rest of its length in the image is its height.
    downward = abs(ray[2]) / np.linalg.norm(ray)
    deep = min(width, length / max(downward, 0.1))
    height = max((length - deep * downward) / max((1 - downward**2) ** 0.5, 0.5), 0.1 * deep)
    away = ray * (1, 1, 0) / max(np.hypot(*ray[:2]), 1e-6)
    centre = eye + distance * ray + away * deep / 2 + (0, 0, height / 2)
    return centre + np.outer([-0.5, 0.5], [width, width, height])
