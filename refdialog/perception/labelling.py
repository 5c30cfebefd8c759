"""Joining a detector's boxes to patches."""

from collections.abc import Sequence

import numpy as np

from refdialog.perception.frame import Frame
from refdialog.perception.segmentation import Patch
from refdialog.world.scene import Box

_LEAST_OVERLAP = 0.25
_PART_OF = 0.8  # a patch this far inside a detected box is a part of that object
_FURNITURE = 0.15  # of the image; what lies inside a larger box is on it, not part of it
_SAME_OBJECT = 0.9  # detectors may report one object under two classes


def label_patches(patches: Sequence[Patch], frame: Frame) -> list[tuple[Patch, str | None]]:
    """One patch for each detection, with its kind, and then those that no detection covers."""
    height, width = frame.rgb.shape[:2]
    labelled: list[tuple[Patch, str | None]] = []
    claimed = set()
    for detection in frame.detections:
        box = _intersection(detection.box, (0, 0, width, height))
        if not _area(box) or any(overlap(box, other.box) > _SAME_OBJECT for other, _ in labelled):
            continue
        pixels = np.zeros((height, width), dtype=bool)
        best = max(patches, key=lambda patch: overlap(patch.box, box), default=None)
        x0, y0, x1, y1 = box
        if best and overlap(best.box, box) >= _LEAST_OVERLAP:
            pixels[best.window] = best.mask
            claimed.add(best)
        if not pixels[y0:y1, x0:x1].any():
            # It does not stand out from the background, so trust the middle of the box.
            margin_x, margin_y = (x1 - x0) // 4, (y1 - y0) // 4
            pixels[y0 + margin_y : y1 - margin_y, x0 + margin_x : x1 - margin_x] = True
        labelled.append((Patch(box, pixels[y0:y1, x0:x1]), detection.kind or None))
    boxes = [p.box for p, _ in labelled if _area(p.box) < _FURNITURE * height * width]
    return labelled + [
        (patch, None)
        for patch in patches
        if patch not in claimed
        and all(_area(_intersection(patch.box, box)) < _PART_OF * _area(patch.box) for box in boxes)
    ]


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    shared = _area(_intersection(first, second))
    return shared / (_area(first) + _area(second) - shared)


def _intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def _area(box: Box) -> int:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)
