"""From convex pieces to whole objects that stand on something."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import window
from refdialog.perception.patch import Patch, joined, sampled
from refdialog.perception.radiometry import LINEAR, shadeless
from refdialog.perception.relief import Relief
from refdialog.perception.view import Floats, View

_FAINT_FOLD = 0.75
_SAME_COLOR = 0.3
_PLAIN = 0.12
_SCRAP, _PART = 0.0006, 0.003  # square metres that show
_LEVEL = 0.02  # metres
_TOUCHING = 0.03
_NEARBY = np.ones((5, 5), np.uint8)


class _Span(NamedTuple):
    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    def __or__(self, other: "_Span") -> "_Span":
        return _Span(min(self.low, other.low), max(self.high, other.high))

    def shared_with(self, other: "_Span") -> float:
        """Negative across a gap."""
        return min(self.high, other.high) - max(self.low, other.low)


@dataclass(eq=False)
class _Body:
    patches: list[Patch]
    area: float  # square metres that show
    pixel: float  # metres across
    columns: _Span
    away: _Span  # from the camera, over the ground
    up: _Span
    color: list[float]
    mottle: float
    hollow: bool

    @property
    def width(self) -> float:
        return self.columns.length * self.pixel

    @property
    def is_flat(self) -> bool:
        return self.up.length < 1.5 * _LEVEL

    def absorb(self, other: "_Body") -> None:
        self.patches += other.patches
        self.area += other.area
        self.columns |= other.columns
        self.away |= other.away
        self.up |= other.up


class _Contact(NamedTuple):
    first: int
    second: int
    length: int  # pixels
    fold: float
    step: float  # in depth, metres


def assemble(
    pieces: Sequence[Patch], points: Floats, rgb: NDArray[np.uint8], relief: Relief, view: View
) -> list[Patch]:
    bodies = _bodies(pieces, points, rgb, relief, view)
    numbers = {piece: number for number, piece in enumerate(pieces)}
    contacts = _contacts(pieces, relief)
    contacts += _behind_one_thing(contacts, bodies)
    contacts.sort(
        key=lambda c: (0.2 + _contrast(bodies[c.first], bodies[c.second])) / c.length**0.5
    )
    for rule in (_is_one_skin, _is_vessel, _is_scrap_of, _is_vessel, _is_part_of, _is_vessel):
        for contact in contacts:
            small, large = bodies[contact.first], bodies[contact.second]
            if small.area > large.area:
                small, large = large, small
            if small is not large and rule(small, large, contact):
                large.absorb(small)
                for patch in small.patches:
                    bodies[numbers[patch]] = large
        contacts = [c for c in contacts if bodies[c.first] is not bodies[c.second]]
    return [joined(body.patches) for body in dict.fromkeys(bodies)]


def _contrast(one: _Body, other: _Body) -> float:
    return math.dist(one.color, other.color)


def _are_unlike(one: _Body, other: _Body) -> bool:
    """Whether each has one colour, and not the same. A package's print proves nothing."""
    return max(one.mottle, other.mottle) < _PLAIN and _contrast(one, other) > _SAME_COLOR


def _is_one_skin(small: _Body, large: _Body, contact: _Contact) -> bool:
    """No fold parts them. Of two plain colours, they must also make one outline."""
    if contact.fold > _FAINT_FOLD:
        return False
    if small.area < _SCRAP or not _are_unlike(small, large):
        return True
    in_line = (
        small.columns.shared_with(large.columns) > 0.75 * (small.columns | large.columns).length
    )
    return in_line or min(small.width, large.width) < 2 * _LEVEL


def _is_vessel(small: _Body, large: _Body, contact: _Contact) -> bool:
    """An inside and an outside share their rim and their footprint. So do the parts of a plate."""
    rise, is_alike = small.up.high - large.up.high, _contrast(small, large) < _SAME_COLOR
    if not is_alike and abs(rise) > _LEVEL:
        return False
    width = (small.columns | large.columns).length * large.pixel
    depth = (small.away | large.away).length
    is_round = (
        width < 1.15 * max(small.width, large.width) + _LEVEL and depth < 1.25 * width + _LEVEL
    )
    if is_alike:
        is_plate = (small.up | large.up).length < 1.5 * _LEVEL and width < 1.5 * depth + 4 * _LEVEL
        is_base = rise < -2 * _LEVEL and (small.width > large.width or small.area > 2 * _PART)
        return is_plate or (is_round and rise < 2 * _LEVEL and not is_base)
    far = small if sum(small.away) > sum(large.away) else large
    in_line = min(small.width, large.width) > 0.6 * width
    return far.hollow and is_round and in_line


def _is_scrap_of(small: _Body, large: _Body, contact: _Contact) -> bool:
    touches = contact.step < _TOUCHING
    is_enclosed = contact.length > 5 * small.area**0.5 / small.pixel  # as a highlight is
    if is_enclosed and small.area < _PART and contact.fold < 2 * _FAINT_FOLD:
        return True
    return small.area < _SCRAP and (touches or _contrast(small, large) < _SAME_COLOR)


def _is_part_of(small: _Body, large: _Body, contact: _Contact) -> bool:
    """A handle, a neck or a lid."""
    if min(small.away.shared_with(large.away), small.up.shared_with(large.up)) < -_TOUCHING:
        return False
    is_slight = small.up.length < 3 * _LEVEL or max(small.width, large.width) < 4 * _LEVEL
    is_lid = is_slight and _contrast(small, large) < _SAME_COLOR
    is_neck = small.up.low > large.up.high - 1.5 * _LEVEL and (small.width < 2 * _LEVEL or is_lid)
    is_minor = small.area < min(_PART, 0.25 * large.area)
    return is_neck or (is_minor and not _are_unlike(small, large))


def _bodies(
    pieces: Sequence[Patch], points: Floats, rgb: NDArray[np.uint8], relief: Relief, view: View
) -> list[_Body]:
    offsets = points[:, ::2] - view.pose.position
    pixels = (offsets @ view.pose.rotation[:, 2]).mean(axis=1) / view.focal_length
    # Points on a rim stray to what is behind it.
    aways = _quantiles(np.hypot(offsets[..., 0], offsets[..., 1]), 0.02, 0.8)
    ups = _quantiles(offsets[..., 2], 0.02, 0.98)
    colors = shadeless(LINEAR[sampled(rgb, pieces)[:, ::2]])
    typical = _quantiles(colors, 0.5)
    mottles = _quantiles(np.linalg.norm(colors - typical, axis=-1), 0.7)[:, 0]
    hollows = sampled(relief.hollow, pieces).mean(axis=1) > 0.3
    measures = (values.tolist() for values in (pixels, aways, ups, typical[:, 0], mottles, hollows))
    return [
        _Body([p], p.area * pixel**2, pixel, _Span(*p.box[::2]), _Span(*away), _Span(*up), *looks)
        for p, pixel, away, up, *looks in zip(pieces, *measures, strict=True)
    ]


def _quantiles(samples: NDArray[Any], *shares: float) -> NDArray[Any]:
    return np.sort(samples, axis=1)[:, [int(share * samples.shape[1]) for share in shares]]


def _contacts(pieces: Sequence[Patch], relief: Relief) -> list[_Contact]:
    labels = np.zeros(relief.known.shape, np.int16)
    for label, piece in enumerate(pieces, 1):
        labels[window(piece.box)][piece.mask] = label
    highest = cv2.dilate(labels, _NEARBY)
    where = np.flatnonzero((highest > labels) & (labels > 0))
    pairs = labels.take(where).astype(np.intp) * (len(pieces) + 1) + highest.take(where)
    keys, index, lengths = np.unique(pairs, return_inverse=True, return_counts=True)
    folds = cv2.dilate(relief.fold, _NEARBY).take(where).clip(0, 2)
    change = cv2.morphologyEx(relief.nearness, cv2.MORPH_GRADIENT, _NEARBY).take(where)
    steps = np.minimum(change / (relief.nearness.take(where) ** 2 + 1e-6), 0.1)
    means = [(np.bincount(index, values) / lengths).tolist() for values in (folds, steps)]
    firsts, seconds = ((side - 1).tolist() for side in np.divmod(keys, len(pieces) + 1))
    return list(map(_Contact, firsts, seconds, lengths.tolist(), *means))


def _behind_one_thing(contacts: list[_Contact], bodies: list[_Body]) -> list[_Contact]:
    """A plate may show only to the left and the right of what stands on it."""
    neighbours = defaultdict(list)
    for contact in contacts:
        for one, other in permutations((contact.first, contact.second)):
            if bodies[other].is_flat and not bodies[one].is_flat:
                neighbours[one].append(other)
    pairs = {pair for flat in neighbours.values() for pair in combinations(sorted(flat), 2)}
    return [_Contact(one, other, 1, math.inf, math.inf) for one, other in sorted(pairs)]
