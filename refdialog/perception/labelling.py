"""Joining a detector's boxes to patches."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import (
    area,
    around,
    intersection,
    overlap,
    pair_boxes,
    widened,
    window,
)
from refdialog.perception.frame import Detection
from refdialog.perception.masks import opened
from refdialog.perception.patch import Patch, joined, regions, sampled
from refdialog.perception.radiometry import LINEAR, shadeless
from refdialog.world.scene import Box

_LEAST_OVERLAP = 0.25
_INSIDE = 0.8
_SAME_OBJECT = 0.85  # detectors may report one object under two classes
_SAME_COLOR = 0.3
_NOT_HANDLED = frozenset(
    {"person", "dining table", "diningtable", "table", "chair", "bed", "couch"}
)


class Sighting(NamedTuple):
    patch: Patch
    detection: Detection | None = None


def label(
    patches: Sequence[Patch], detections: Sequence[Detection], rgb: NDArray[np.uint8], factor: int
) -> list[Sighting]:
    """One for each detection, then the patches that none covers. `rgb` is shrunk by `factor`."""
    wanted = _usable(detections, rgb.shape, factor)
    if not wanted:
        return list(map(Sighting, patches))
    boxes = list(wanted.values())
    parts = [part for patch in patches for part in _shared_out(patch, boxes, rgb)]
    pairs = pair_boxes(boxes, [part.box for part in parts], _LEAST_OVERLAP)
    owned = {k: [parts[j]] for k, j in pairs}
    taken = {own[0] for own in owned.values()}
    strays = []
    for part in (part for part in parts if part not in taken):
        holders = (k for k, box in enumerate(boxes) if _is_part(part, box, owned.get(k), rgb))
        if (holder := min(holders, key=lambda k: area(boxes[k]), default=None)) is None:
            strays.append(Sighting(part))
        else:
            owned.setdefault(holder, []).append(part)
    return strays + [
        Sighting(joined(owned[k]) if k in owned else _standing_out(box, rgb), detection)
        for k, (detection, box) in enumerate(wanted.items())
    ]


def is_handled(kind: str) -> bool:
    """People and furniture are among a detector's classes, but are not things to fetch."""
    return kind.lower().replace("_", " ") not in _NOT_HANDLED


def _usable(
    detections: Sequence[Detection], shape: tuple[int, ...], factor: int
) -> dict[Detection, Box]:
    usable: dict[Detection, Box] = {}
    for detection in detections:
        x0, y0, x1, y1 = (round(edge / factor) for edge in detection.box)
        box = widened((x0, y0, x1, y1), 0, shape)
        is_new = all(overlap(box, other) < _SAME_OBJECT for other in usable.values())
        if area(box) and is_new and is_handled(detection.kind):
            usable[detection] = box
    return usable


def _shared_out(patch: Patch, boxes: list[Box], rgb: NDArray[np.uint8]) -> list[Patch]:
    """The patch, or its parts where the detector saw several things in it."""
    inside = [b for b in boxes if area(intersection(b, patch.box)) > 0.6 * area(b)]
    if len(inside) < 2 and all(overlap(box, patch.box) > 0.6 for box in inside):
        return [patch]
    inside.sort(key=area, reverse=True)
    covers = [
        patch.mask & Patch(b, np.ones((b[3] - b[1], b[2] - b[0]), bool)).within(patch.box)
        for b in inside
    ]
    if not any(cover.any() for cover in covers):
        return [patch]
    # A pixel goes to the box around it whose middle is nearest, in position and in colour.
    colors = shadeless(LINEAR[rgb[window(patch.box)]])
    rows, columns = np.ogrid[window(patch.box)]
    costs = np.full((len(inside), *patch.mask.shape), np.inf, np.float32)
    overlaps = np.sum(covers, axis=0)
    for cost, cover, (x0, y0, x1, y1) in zip(costs, covers, inside, strict=True):
        if cover.any():
            alone = cover & (overlaps == 1)
            typical = np.median(colors[alone if 4 * alone.sum() > cover.sum() else cover], axis=0)
            offset = np.hypot(
                (2 * columns + 1 - x0 - x1) / (x1 - x0), (2 * rows + 1 - y0 - y1) / (y1 - y0)
            )
            cost[cover] = (offset + np.linalg.norm(colors - typical, axis=-1) / _SAME_COLOR)[cover]
    owners = np.where(overlaps > 0, costs.argmin(axis=0), -1)
    rest = opened(patch.mask & (owners < 0), np.ones((5, 5), np.uint8))
    masks = [owners == k for k in range(len(inside))]
    height, width = rest.shape
    masks += [part.within((0, 0, width, height)) for part in regions(rest, 0.2 * patch.area)]
    return [Patch.of(mask, *patch.box[:2]) for mask in masks if mask.any()]


def _is_part(part: Patch, box: Box, own: list[Patch] | None, rgb: NDArray[np.uint8]) -> bool:
    """Whether it is of the thing in the box, and not something that lies on it or in it."""
    if area(intersection(part.box, box)) < _INSIDE * area(part.box):
        return False
    if own is None:
        return area(part.box) > 0.1 * area(box)
    so_far = around(patch.box for patch in own)
    fills_it_out = overlap(around([so_far, part.box]), box) > overlap(so_far, box) + 0.15
    colors = np.median(shadeless(LINEAR[sampled(rgb, [part, own[0]])]), axis=1)
    return fills_it_out or (math.dist(*colors) < _SAME_COLOR and part.area < 0.3 * own[0].area)


def _standing_out(box: Box, rgb: NDArray[np.uint8]) -> Patch:
    """For what has no patch, such as a glass or a knife: what differs from its surroundings."""
    outer = widened(box, 2, rgb.shape)
    colors = shadeless(LINEAR[rgb[window(outer)]])
    rim = np.concatenate([colors[0], colors[-1], colors[:, 0], colors[:, -1]])
    contrast = np.linalg.norm(colors[window(box, outer)] - np.median(rim, axis=0), axis=-1)
    return Patch.of(contrast >= min(np.percentile(contrast, 95) / 2, contrast.max()), *box[:2])
