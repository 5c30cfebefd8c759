"""Boxes in an image: x0, y0, x1, y1, where x1 and y1 are just outside."""

from collections.abc import Iterable, Sequence

import numpy as np

from refdialog.perception.pairing import pair_off
from refdialog.world.scene import Box

Window = tuple[slice, slice]


def window(box: Box, outer: Box = (0, 0, 0, 0)) -> Window:
    """Where a box lies in an array that covers `outer`."""
    left, top = outer[:2]
    return slice(box[1] - top, box[3] - top), slice(box[0] - left, box[2] - left)


def widened(box: Box, margin: int, shape: tuple[int, ...]) -> Box:
    """With a margin, as far as an image of this shape allows."""
    x0, y0, x1, y1 = box
    wider = x0 - margin, y0 - margin, x1 + margin, y1 + margin
    return intersection(wider, (0, 0, shape[1], shape[0]))


def around(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def area(box: Box) -> int:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    shared = area(intersection(first, second))
    return shared / max(area(first) + area(second) - shared, 1)


def pair_boxes(
    firsts: Sequence[Box], seconds: Sequence[Box], above: float
) -> list[tuple[int, int]]:
    """Those whose overlap is above this, one to one, the best first."""
    fits = np.reshape([overlap(a, b) for a in firsts for b in seconds], (len(firsts), len(seconds)))
    return pair_off(np.where(fits > above, -fits, np.inf))
