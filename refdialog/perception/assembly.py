"""From convex pieces to whole objects that stand on something."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception import extents
from refdialog.perception.frame import Depth
from refdialog.perception.patch import LARGEST_OBJECT, Labels, Patch, joined, sampled, window
from refdialog.perception.radiometry import shadeless
from refdialog.perception.relief import Relief
from refdialog.perception.view import Floats, View

_FAINT_FOLD = 0.75
_SAME_COLOR = 0.3
_PLAIN = 0.12
_SCRAP, _PART = 0.0006, 0.003  # square metres that show
_LEVEL = 0.02  # metres
_TOUCHING = 0.03


@dataclass
class _Body:
    patches: list[Patch]
    area: float  # square metres that show
    low: Floats  # to the camera's right, away from it, and up
    high: Floats
    color: Floats
    mottle: float
    hollow: bool

    def absorb(self, other: "_Body") -> None:
        share = other.area / (self.area + other.area)
        self.patches += other.patches
        self.area += other.area
        self.low, self.high = np.minimum(self.low, other.low), np.maximum(self.high, other.high)
        self.mottle += share * (other.mottle - self.mottle)
        self.color = self.color + share * (other.color - self.color)
        self.hollow = self.hollow and other.hollow


@dataclass(frozen=True)
class _Contact:
    first: int
    second: int
    length: int
    fold: float
    step: float  # in depth, metres


def assemble(
    pieces: Sequence[Patch], points: Floats, rgb: NDArray[np.uint8], relief: Relief, view: View
) -> list[Patch]:
    bodies = _bodies(pieces, points, rgb, relief, view)
    contacts = _contacts(pieces, relief)
    for rule in (_is_one_skin, _is_one_vessel, _is_scrap_of, _is_one_vessel, _is_part_of):
        ranked = sorted(contacts, key=lambda c: (0.2 + _contrast(bodies[c.first], bodies[c.second])) / c.length**0.5)
        for contact in ranked:
            small, large = sorted((bodies[contact.first], bodies[contact.second]), key=lambda b: b.area)
            if small is not large and rule(small, large, contact):
                large.absorb(small)
                bodies = [large if body is small else body for body in bodies]
        contacts = [c for c in contacts if bodies[c.first] is not bodies[c.second]]
    return [joined(body.patches) for body in {id(body): body for body in bodies}.values()]


def _contrast(one: _Body, other: _Body) -> float:
    return math.dist(one.color, other.color)


def _are_unlike(one: _Body, other: _Body) -> bool:
    """Whether each has one colour, and not the same. A package's print proves nothing."""
    return max(one.mottle, other.mottle) < _PLAIN and _contrast(one, other) > _SAME_COLOR


def _is_one_skin(small: _Body, large: _Body, contact: _Contact) -> bool:
    return contact.fold < _FAINT_FOLD and not (_are_unlike(small, large) and small.area > _SCRAP)


def _is_one_vessel(small: _Body, large: _Body, contact: _Contact) -> bool:
    """An inside and an outside share their rim. So do the parts of a plate."""
    if abs(small.high[2] - large.high[2]) > _LEVEL:
        return False
    alike = _contrast(small, large) < _SAME_COLOR
    if max(body.high[2] - body.low[2] for body in (small, large)) < 1.3 * _LEVEL:
        return alike
    near, far = sorted((small, large), key=lambda body: body.low[1] + body.high[1])
    width = max(small.high[0], large.high[0]) - min(small.low[0], large.low[0])
    shared = min(small.high[0], large.high[0]) - max(small.low[0], large.low[0])
    is_round = far.high[1] - near.low[1] < 1.3 * width + _LEVEL
    in_line = shared > (0.6 * (small.high[0] - small.low[0]) if alike else 0.7 * width)
    return bool(far.hollow and is_round and in_line)


def _is_scrap_of(small: _Body, large: _Body, contact: _Contact) -> bool:
    return small.area < _SCRAP and (contact.step < _TOUCHING or _contrast(small, large) < _SAME_COLOR)


def _is_part_of(small: _Body, large: _Body, contact: _Contact) -> bool:
    """A handle, a neck or a cap."""
    is_minor = small.area < min(_PART, 0.25 * large.area)
    gap = np.maximum(small.low - large.high, large.low - small.high).max()
    is_top = small.low[2] > large.high[2] - _LEVEL and small.area < _PART / 2
    return bool(is_minor and gap < _LEVEL and (is_top or not _are_unlike(small, large)))


def _bodies(
    pieces: Sequence[Patch], points: Floats, rgb: NDArray[np.uint8], relief: Relief, view: View
) -> list[_Body]:
    offsets = points - view.pose.position
    middles = offsets.mean(axis=1)
    right = view.pose.rotation[:, 0]
    corners = extents.bounds(offsets @ np.array([right, np.cross((0, 0, 1), right), (0, 0, 1)]).T)
    pixel_areas = (middles @ view.pose.rotation[:, 2] / view.focal_length) ** 2
    colors = shadeless(sampled(rgb, pieces))
    typical = np.sort(colors, axis=1)[:, colors.shape[1] // 2]
    mottles = np.sort(np.linalg.norm(colors - typical[:, None], axis=-1))[:, int(0.7 * colors.shape[1])]
    hollows = sampled(relief.hollow, pieces).mean(axis=1) > 0.3
    return [
        _Body([piece], piece.area * pixel_areas[k], *corners[k], typical[k], mottles[k], hollows[k])
        for k, piece in enumerate(pieces)
    ]


def _contacts(pieces: Sequence[Patch], relief: Relief) -> list[_Contact]:
    labels = np.zeros(relief.known.shape, np.int16)
    for label, piece in enumerate(pieces, 1):
        labels[window(piece.box)][piece.mask] = label
    # The highest label nearby, at each pixel that has a lower one.
    highest = cv2.dilate(labels, np.ones((5, 5), np.uint8))
    where = np.flatnonzero((highest > labels) & (labels > 0))
    pairs = labels.ravel()[where].astype(np.intp) * (len(pieces) + 1) + highest.ravel()[where]
    keys, index, lengths = np.unique(pairs, return_inverse=True, return_counts=True)
    folds = cv2.dilate(relief.fold, np.ones((5, 5), np.uint8)).ravel()[where]
    nearest = cv2.dilate(relief.nearness, np.ones((5, 5), np.uint8)).ravel()[where]
    farthest = cv2.erode(np.where(relief.known, relief.nearness, np.float32(99)), np.ones((5, 5), np.uint8)).ravel()[where]
    steps = np.abs(1 / farthest - 1 / np.maximum(nearest, 0.02))
    means = [(np.bincount(index, values) / lengths).tolist() for values in (folds.clip(0, 2), steps.clip(0, 0.1))]
    firsts, seconds = ((side - 1).tolist() for side in np.divmod(keys, len(pieces) + 1))
    return list(map(_Contact, firsts, seconds, lengths.tolist(), *means))
