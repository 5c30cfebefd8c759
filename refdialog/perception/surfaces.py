"""The planes that are too large to be objects: worktops, shelves, walls and doors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import widened
from refdialog.perception.masks import Mask, Pixels
from refdialog.perception.patch import LARGEST_OBJECT, Patch, pick
from refdialog.perception.relief import REACH, Relief
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Box

BOARD = 0.035  # metres behind a surface that still belong to it, such as a shelf's front edge

_STRIDE = 2  # pixels between the samples that planes are fitted to
_TILE = 12  # samples
_LEAST_FACET, _LEAST_SURFACE = 6, 16  # samples
_MOST_TRIED = 20
_SURE_OF_SLOPE = 300  # samples
_PARALLEL = 0.97  # a cosine
_SAME_FINISH = 8
_ROUGHNESS = 0.003  # metres
_ALONG = np.linspace(0.1, 0.9, 9)[:, None]


@dataclass(frozen=True, eq=False)
class Surface:
    coefficients: Floats  # its nearness at (column, row, 1)
    plane: Floats  # points p of the optical frame that lie on it have plane @ p = 1
    outline: NDArray[Any]  # the convex hull of its pixels
    pixels: NDArray[np.int32]  # a few of them, as (column, row)
    area: int

    @cached_property
    def distance(self) -> float:
        return 1 / math.hypot(*self.plane)

    @cached_property
    def normal(self) -> Floats:
        """Towards the camera."""
        return -self.plane * self.distance

    def nearness_in(self, box: Box) -> NDArray[np.float32]:
        across, down, offset = self.coefficients.tolist()
        columns, rows = (np.arange(box[k], box[k + 2], dtype=np.float32) for k in (0, 1))
        return across * columns + (down * rows + offset)[:, None]

    def reach(self, margin: int, shape: tuple[int, ...]) -> Patch:
        """Its pixels, and those of whatever stands before it."""
        x, y, width, height = cv2.boundingRect(self.outline)
        box = widened((x, y, x + width, y + height), margin, shape)
        mask = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
        outline = self.outline - np.array(box[:2], np.int32)
        cv2.fillConvexPoly(mask, outline, 1)
        cv2.polylines(mask, [outline], True, 1, 2 * margin)
        return Patch(box, mask.view(bool))


def heights_above(surfaces: Sequence[Surface], points: Floats, view: View) -> Floats:
    """[..., surfaces], for points [..., 3] of the fixed frame."""
    normals = view.pose.rotation @ np.array([surface.normal for surface in surfaces]).T
    return (points - view.pose.position) @ normals + [surface.distance for surface in surfaces]


def median_color(colors: Pixels) -> Pixels:
    """[..., samples, 3] to [..., 3]"""
    return np.sort(colors.astype(np.float32), axis=-2)[..., colors.shape[-2] // 2, :]


def same_finish(one: Pixels, other: Pixels) -> Mask:
    """For 8-bit CIELAB colours [..., 3]. Lightness counts for little, since shade changes it."""
    return (one - other) ** 2 @ np.array([0.015, 1, 1]) < _SAME_FINISH**2


def tolerance(nearness: NDArray[Any], coefficients: Floats, relief: Relief) -> NDArray[Any]:
    """How far a plane's own pixels may stray from it. One that is seen edge-on is rougher."""
    slope = np.hypot(coefficients[..., 0], coefficients[..., 1]).astype(nearness.dtype)
    return 2 * relief.noise + 0.7 * slope + _ROUGHNESS * nearness**2


def find_surfaces(relief: Relief, lab: Pixels, intrinsics: Floats) -> list[Surface]:
    """The largest first."""
    facets, field = _Facets(relief), Patch.of(relief.known).box
    planes, members = facets.grown()
    colors = lab[tuple(facets.middles.T[::-1].astype(int))]
    votes = (members * facets.counts).astype(np.float32)
    free = np.ones(len(planes), np.float32)
    surfaces: list[Surface] = []
    for _ in range(min(_MOST_TRIED, len(planes))):
        sizes = votes @ free * free
        if sizes[seed := int(sizes.argmax())] < _LEAST_SURFACE:
            break
        plane, chosen = planes[seed], members[seed] & (free > 0)
        # A shelf shows too little to give its own slope, but is parallel to the worktop.
        guide = _parallel(plane @ intrinsics, surfaces) if sizes[seed] < _SURE_OF_SLOPE else None
        if guide:
            plane = facets.fit_parallel(chosen, guide.coefficients)
            chosen = facets.lying_on(plane[None])[0] & (free > 0)
        chosen[chosen] = ~_has_gap(facets.middles[chosen], facets.middles[seed], plane, relief)
        chosen[seed] = True
        # The face of a box may happen to be flush with a door, but has its own colour.
        strays = chosen & ~same_finish(colors, median_color(colors[chosen]))
        free[chosen] = 0
        chosen &= ~strays | (facets.counts @ strays > 0.25 * (facets.counts @ chosen))
        if not facets.may_be_large(chosen, intrinsics[0, 0]):
            continue
        plane = facets.fit_parallel(chosen, guide.coefficients) if guide else facets.fit(chosen)
        pixels = facets.pixels_of(chosen)
        few, area = pixels[:: len(pixels) // 16 + 1], len(pixels) * _STRIDE**2
        surface = Surface(plane, plane @ intrinsics, _hull(pixels), few, area)
        if _is_large(surface, field, intrinsics) and not _is_clutter(surface, surfaces):
            surfaces.append(surface)
    return surfaces


def _hull(pixels: NDArray[np.int32]) -> NDArray[Any]:
    """They come row by row, and only each row's ends matter."""
    is_end = np.ones(len(pixels), bool)
    is_end[1:-1] = pixels[:-2, 1] != pixels[2:, 1]
    return cv2.convexHull(pixels.compress(is_end, axis=0))


def _parallel(plane: Floats, surfaces: list[Surface]) -> Surface | None:
    normal = -plane / math.hypot(*plane)
    return next((surface for surface in surfaces if surface.normal @ normal > _PARALLEL), None)


class _Facets:
    """The flat pixels, cut into tiles so that few run from one plane on to the next."""

    def __init__(self, relief: Relief) -> None:
        flat = relief.flat[::_STRIDE, ::_STRIDE].astype(np.uint8)
        flat[::_TILE], flat[:, ::_TILE] = 0, 0
        count, labels = cv2.connectedComponents(flat, connectivity=4)
        where = np.flatnonzero(flat)
        rows, columns = (_STRIDE * index for index in np.divmod(where, flat.shape[1]))
        self._pixels = np.column_stack([columns, rows]).astype(np.int32)
        self._labels = labels.ravel()[where].astype(np.intp)
        values = (
            columns.astype(float),
            rows.astype(float),
            np.ones(len(rows)),
            pick(relief.nearness, rows, columns).astype(float),
        )
        sums = np.empty((count, 4, 4))
        for i, j in combinations_with_replacement(range(4), 2):
            sums[:, i, j] = sums[:, j, i] = np.bincount(self._labels, values[i] * values[j], count)
        self._kept = np.flatnonzero(sums[:, 2, 2] >= _LEAST_FACET)
        self._label_count = count
        self._sums = sums[self._kept].reshape(-1, 16)
        self.counts = self._sums[:, 10]
        self.middles = self._sums[:, 8:10] / self.counts[:, None]
        self._relief = relief

    def grown(self) -> tuple[Floats, Mask]:
        """From each facet, the plane that it grows into, and [planes, facets] that lie on it."""
        members = itself = np.eye(len(self.counts), dtype=bool)
        for _ in range(3):
            planes = self.fit(members | itself)
            members = self.lying_on(planes)
        return planes, members & members.diagonal()[:, None]

    def lying_on(self, planes: Floats) -> Mask:
        terms = np.column_stack([planes, -np.ones(len(planes))])
        errors = (terms[:, :, None] * terms[:, None]).reshape(-1, 16) @ self._sums.T
        nearness = np.array(self._sums[:, 11].sum() / max(self.counts.sum(), 1))
        return (
            errors < self.counts * (0.6 * tolerance(nearness, planes, self._relief)[:, None]) ** 2
        )

    def fit_parallel(self, members: Mask, coefficients: Floats) -> Floats:
        *pixel, nearness = members @ self._sums[:, 8:12]
        return coefficients * nearness / (coefficients @ pixel)

    def fit(self, members: Mask) -> Floats:
        sums = (members @ self._sums).reshape(*members.shape[:-1], 4, 4)
        planes: NDArray[Any] = np.linalg.solve(
            sums[..., :3, :3] + 1e-6 * np.eye(3), sums[..., :3, 3:]
        )
        return planes[..., 0]

    def may_be_large(self, members: Mask, focal_length: float) -> bool:
        """A quick bound, going by the facets' middles."""
        depths = self.counts[members] / self._sums[members, 11]
        across = math.hypot(*np.ptp(self.middles[members], axis=0)) + 1.4 * _TILE * _STRIDE
        return (
            math.hypot(across * depths.max() / focal_length, np.ptp(depths)) > 0.8 * LARGEST_OBJECT
        )

    def pixels_of(self, members: Mask) -> NDArray[np.int32]:
        wanted = np.zeros(self._label_count, bool)
        wanted[self._kept[members]] = True
        return self._pixels.compress(wanted[self._labels], axis=0)


def _has_gap(starts: Floats, end: Floats, plane: Floats, relief: Relief) -> Mask:
    """Whether the camera sees past the plane on each line. Two books are not one shelf."""
    pixels = (starts[:, None] + _ALONG * (end - starts[:, None])).astype(int)
    seen = relief.nearness[pixels[..., 1], pixels[..., 0]]
    expected = pixels @ plane[:2] + plane[2]
    return ((seen > 0) & (seen < expected - 3 * tolerance(expected, plane, relief))).any(axis=1)


def _on_plane(pixels: NDArray[Any], plane: Floats, intrinsics: Floats) -> Floats:
    rays = np.column_stack([pixels, np.ones(len(pixels))]) @ np.linalg.inv(intrinsics).T
    return rays / np.maximum(rays @ plane, 1e-3)[:, None]


def _is_large(surface: Surface, field: Box, intrinsics: Floats) -> bool:
    """One that runs out of the field of view may well be larger than it looks."""
    pixels = surface.outline[:, 0]
    corners = _on_plane(pixels, surface.plane, intrinsics)
    span = np.linalg.norm(corners[:, None] - corners, axis=-1).max()
    margin = REACH + 2 * _STRIDE
    is_cut_off = (
        (pixels < np.add(field[:2], margin)) | (pixels > np.subtract(field[2:], margin))
    ).any()
    return bool(span > LARGEST_OBJECT * (0.95 if is_cut_off else 1.1))


def _is_clutter(surface: Surface, larger: list[Surface]) -> bool:
    """Whether it is only the tops of things of one height."""
    middle = surface.pixels[len(surface.pixels) // 2].tolist()
    hovers = any(
        surface.normal @ other.normal > _PARALLEL
        and abs(other.distance - surface.distance) < 0.2
        and cv2.pointPolygonTest(other.outline, middle, False) > 0
        for other in larger
    )
    return surface.area < (0.5 if hovers else 0.15) * cv2.contourArea(surface.outline)
