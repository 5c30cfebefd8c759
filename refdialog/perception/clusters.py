"""Finding objects with depth: the surfaces, and then what stands on them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception import extents
from refdialog.perception.assembly import assemble
from refdialog.perception.frame import Depth
from refdialog.perception.patch import LARGEST_OBJECT, Patch, sampled, window
from refdialog.perception.pieces import find_pieces
from refdialog.perception.relief import Relief
from refdialog.perception.surfaces import BOARD, Surface, find_surfaces
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Place

_LEVEL = 0.93  # the cosine of the steepest slope that things stand on
_LEAST_PIXELS, _LEAST_LENGTH = 24, 0.025  # metres
_FOOTING = 0.035  # metres between an object and what holds it up


class Terrain:
    """One depth image's large surfaces."""

    def __init__(self, depth: Depth, intrinsics: Floats) -> None:
        self._depth = depth
        self._relief = Relief.of(depth, intrinsics[0, 0])
        self._surfaces = find_surfaces(self._relief, intrinsics)

    def up(self, roughly: Floats) -> Floats:
        """In the optical frame, going by the surface that looks most like a table."""
        def fit(surface: Surface) -> float:
            return float(surface.area * max(surface.normal @ roughly - 0.55, 0) ** 2)

        table = max(self._surfaces, key=fit, default=None)
        return table.normal if table and fit(table) else roughly

    def objects(self, rgb: NDArray[np.uint8], view: View, places: Sequence[Place]) -> list[Patch]:
        supports = [s for s in self._surfaces if s.normal @ view.pose.rotation[2] > _LEVEL]
        lab = np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab))
        pieces = find_pieces(lab, self._relief, self._surfaces, supports)
        if not pieces:
            return []
        points = extents.cloud(pieces, self._depth, view)
        loose = np.flatnonzero(~self._are_furniture(pieces, points, view, supports, lab))
        if not len(loose):
            return []
        things = assemble([pieces[k] for k in loose], points[loose], rgb, self._relief, view)
        return self._standing(things, view, supports, places)

    def _are_furniture(
        self, pieces: list[Patch], points: Floats, view: View, supports: list[Surface], lab: NDArray[np.uint8]
    ) -> NDArray[np.bool_]:
        """Too large, or left over from a surface: in its plane, and of its colour if it is upright."""
        low, high = extents.bounds(points).transpose(1, 0, 2)
        spans = np.linalg.norm(high - low, axis=1)
        furniture = ~(np.max(high - low, axis=1) < LARGEST_OBJECT)
        if not self._surfaces:
            return furniture
        optical = (points - view.pose.position) @ view.pose.rotation
        heights = (1 - optical @ np.array([s.plane for s in self._surfaces]).T) * [s.distance for s in self._surfaces]
        in_plane = ((heights < 0.012) & (heights > -BOARD)).mean(axis=1) > 0.7
        hues = np.median(sampled(lab, pieces)[:, ::8], axis=1)
        own = np.array([np.median(lab[s.pixels[:, 1], s.pixels[:, 0]], axis=0) for s in self._surfaces])
        alike = np.linalg.norm((hues[:, None] - own) * (0.12, 1, 1), axis=-1) < 8
        is_support = np.array([surface in supports for surface in self._surfaces])
        under = (heights < 0.002).mean(axis=1) > 0.6
        panel = alike & ~is_support & (spans > 0.3)[:, None]
        return furniture | (in_plane & (alike | is_support & under) | panel).any(axis=1)

    def _standing(
        self, things: list[Patch], view: View, supports: list[Surface], places: Sequence[Place]
    ) -> list[Patch]:
        """Those on a surface or on each other. That leaves out hands, arms and the far room."""
        corners = extents.bounds(extents.cloud(things, self._depth, view))
        lengths = (corners[:, 1] - corners[:, 0]).max(axis=1)
        feet = corners.mean(axis=1)
        feet[:, 2] = corners[:, 0, 2]
        held_up = np.zeros(len(things), bool)
        for surface in supports:
            heights = (1 - (feet - view.pose.position) @ view.pose.rotation @ surface.plane) * surface.distance
            below = view.project(feet - heights[:, None] * (0, 0, 1))[0]
            for k in np.flatnonzero((np.abs(heights) < _FOOTING) & ~held_up):
                held_up[k] = cv2.pointPolygonTest(surface.outline, below[k].tolist(), True) > -20
        for place in places:
            if place.position and place.size:
                offsets = np.abs(feet - place.position + (0, 0, place.size[2] / 2))
                held_up |= (offsets < (place.size[0] / 2, place.size[1] / 2, _FOOTING)).all(axis=1)
        fits = (lengths > _LEAST_LENGTH) & (lengths < LARGEST_OBJECT)
        fits &= np.array([thing.area >= _LEAST_PIXELS for thing in things])
        bases = self._bases(things, corners)
        held_up &= fits
        for _ in range(5):
            held_up |= fits & (bases & held_up).any(axis=1)
        return [thing for thing, kept in zip(things, held_up, strict=True) if kept]

    def _bases(self, things: list[Patch], corners: Floats) -> NDArray[np.bool_]:
        """[things, things]: whether the second is under the first in the image, and hides its foot."""
        x0, y0, x1, y1 = np.array([thing.box for thing in things]).T
        across = (x0[:, None] < x1) & (x1[:, None] > x0)
        under = (y1[:, None] >= y0 - 3) & (y1[:, None] <= y1 + 3)
        return across & under & (corners[:, 0, 2, None] < corners[:, 1, 2] + _FOOTING)
