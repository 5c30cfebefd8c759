"""Finding objects with depth: the surfaces, and then what stands on them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception import extents
from refdialog.perception.assembly import assemble
from refdialog.perception.frame import Depth
from refdialog.perception.patch import LARGEST_OBJECT, Mask, Patch, Pixels, area, sampled, widened
from refdialog.perception.pieces import find_pieces
from refdialog.perception.relief import Relief
from refdialog.perception.surfaces import Surface, find_surfaces, median_color, same_finish
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Place

_LEVEL = 0.93  # the cosine of the steepest slope that things stand on
_LEAST_PIXELS = 24
_LEAST_IN_VIEW = 12  # rows, at the bottom of the image
_LEAST_AREA = 0.0007  # square metres that show
_IN_PLANE = 0.012  # metres, as are the rest
_LOWEST = 0.006
_TALLEST_OF_A_FINISH = 0.3
_FOOTING = 0.035  # between an object and what holds it up
_FARTHEST = 2.0  # beyond it a depth camera cannot make out a mug
_HIGHEST_STACK = 5


class Terrain:
    """One depth image's large surfaces."""

    def __init__(self, rgb: NDArray[np.uint8], depth: Depth, intrinsics: Floats) -> None:
        self._rgb, self._depth = rgb, depth
        self._lab: Pixels = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)
        self._relief = Relief.of(depth, intrinsics[0, 0])
        self._surfaces = find_surfaces(self._relief, self._lab, intrinsics)

    def up(self, roughly: Floats) -> Floats:
        """In the optical frame, going by the surface that looks most like a table."""

        def fit(surface: Surface) -> float:
            return float(surface.area * max(float(surface.normal @ roughly) - 0.55, 0) ** 2)

        table = max(self._surfaces, key=fit, default=None)
        return table.normal if table and fit(table) else roughly

    def objects(self, view: View, places: Sequence[Place]) -> list[Patch]:
        supports = [s for s in self._surfaces if s.normal @ view.pose.rotation[2] > _LEVEL]
        if not (pieces := find_pieces(self._lab, self._relief, self._surfaces, supports)):
            return []
        points = extents.cloud(pieces, self._depth, view)
        if not (loose := np.flatnonzero(~self._are_room(pieces, points, view))).size:
            return []
        things = assemble([pieces[k] for k in loose], points[loose], self._rgb, self._relief, view)
        return self._standing(things, view, supports, places)

    def _are_room(self, pieces: list[Patch], points: Floats, view: View) -> Mask:
        """Too large or far, or with a surface's colour and shaped like more of it."""
        low, high = extents.bounds(points).transpose(1, 0, 2)
        within_reach = view.project((low + high) / 2)[1] < _FARTHEST
        lengths = (high - low).max(axis=1)
        room = ~(within_reach & (lengths < LARGEST_OBJECT))
        colors = median_color(sampled(self._lab, pieces)[:, ::4])
        is_alike = np.zeros(len(pieces), bool)
        if self._surfaces:
            finishes = [median_color(self._lab[tuple(s.pixels.T[::-1])]) for s in self._surfaces]
            alike = same_finish(colors[:, None], np.array(finishes))
            in_plane = np.abs(_heights(points[:, ::4], self._surfaces, view)) < _IN_PLANE
            room |= (in_plane & alike[:, None]).any(axis=2).mean(axis=1) > 0.7
            is_alike |= alike.any(axis=1)
        for k in np.flatnonzero(~room & (is_alike | (lengths > _TALLEST_OF_A_FINISH))):
            is_like_a_panel = high[k, 2] - low[k, 2] > _TALLEST_OF_A_FINISH or pieces[k].is_sliver
            room[k] = (is_alike[k] and is_like_a_panel) or self._is_recessed(pieces[k])
        # A large panel that was not found to be a surface sheds scraps too.
        for panel in np.flatnonzero(room & within_reach & (lengths > 0.7 * _TALLEST_OF_A_FINISH)):
            for k in np.flatnonzero(~room & same_finish(colors, colors[panel])):
                room[k] = pieces[panel].within(widened(pieces[k].box, 1, self._depth.shape)).any()
        return room

    def _is_recessed(self, piece: Patch) -> bool:
        """Whether something nearer hides its top, as a cupboard's roof does its back wall."""
        x0, y0, x1, _ = piece.box
        column = (x0 + x1) // 2
        top = y0 + int(piece.mask[:, column - x0].argmax())
        line = self._relief.nearness[:, column].take(range(top - 5, top + 7), mode="clip")
        return bool(line[:4].max() > 1.05 * line[7:].max() > 0)

    def _standing(
        self, things: list[Patch], view: View, supports: list[Surface], places: Sequence[Place]
    ) -> list[Patch]:
        """Those on a surface or on each other. That leaves out hands, arms and handles."""
        low, high = extents.bounds(extents.cloud(things, self._depth, view)).transpose(1, 0, 2)
        feet = np.column_stack([(low + high)[:, :2] / 2, low[:, 2]])
        sizes, pixels = high - low, np.array([thing.area for thing in things])
        areas = pixels * (view.project(feet)[1] / view.focal_length) ** 2
        fits = (
            (sizes.max(axis=1) < LARGEST_OBJECT) & (pixels >= _LEAST_PIXELS) & (areas > _LEAST_AREA)
        )
        boxes = np.array([area(thing.box) for thing in things])
        fits &= (pixels > 0.25 * boxes) | (sizes.max(axis=1) < _TALLEST_OF_A_FINISH)  # no trim
        fits &= [thing.box[1] < len(self._depth) - _LEAST_IN_VIEW for thing in things]
        held_up = np.any(
            [np.zeros(len(things)), *(_on_floor_of(p, feet, high[:, 2]) for p in places)], axis=0
        )
        # The foot of what the image's border cuts may be lower than it looks.
        footings = [_FOOTING * (1 + 2 * (t.box[3] > len(self._depth) - 8)) for t in things]
        for surface in supports:
            heights = _heights(feet, [surface], view)[:, 0]
            below = view.project(feet - heights[:, None] * (0, 0, 1))[0].tolist()
            for k in np.flatnonzero((heights > -2 * _FOOTING) & (heights < footings)):
                if cv2.pointPolygonTest(surface.outline, below[k], True) > -20:
                    held_up[k] = True
                    fits[k] &= heights[k] + sizes[k, 2] > _LOWEST
        held_up &= fits
        # In a heap, a small piece is more often a corner of something else.
        bases = _bases(things, low, high) & (fits & (areas > 2.5 * _LEAST_AREA))[:, None]
        for _ in range(_HIGHEST_STACK):
            held_up |= (bases & held_up).any(axis=1)
        return [thing for thing, kept in zip(things, held_up, strict=True) if kept]


def _heights(points: Floats, surfaces: Sequence[Surface], view: View) -> Floats:
    """[..., surfaces]"""
    normals = view.pose.rotation @ np.array([surface.normal for surface in surfaces]).T
    return (points - view.pose.position) @ normals + [surface.distance for surface in surfaces]


def _on_floor_of(place: Place, feet: Floats, tops: Floats) -> Mask:
    """The map knows of the shelves that the camera sees only from the side."""
    if place.position is None or place.size is None:
        return np.zeros(len(feet), bool)
    depth, width, height = place.size
    offsets = np.abs(feet - place.position + (0, 0, height / 2))
    rises = tops > place.position[2] - height / 2 + _IN_PLANE
    return rises & (offsets < (depth / 2, width / 2, _FOOTING)).all(axis=1)


def _bases(things: list[Patch], low: Floats, high: Floats) -> Mask:
    """[things, things]: whether the second holds up the first, or hides its foot."""
    x0, y0, x1, y1 = np.array([thing.box for thing in things]).T
    across = (x0[:, None] < x1) & (x1[:, None] > x0)
    under = (y1[:, None] >= y0 - 3) & (y1[:, None] <= y1 + 3)
    return across & under & (low[:, 2, None] < high[:, 2] + 3 * _FOOTING)
