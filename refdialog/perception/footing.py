"""What things stand on. Hands, arms and handles stand on nothing."""

from collections.abc import Sequence

import cv2
import numpy as np

from refdialog.perception import extents
from refdialog.perception.boxes import area
from refdialog.perception.frame import Depth
from refdialog.perception.masks import Mask
from refdialog.perception.patch import LARGEST_OBJECT, Patch
from refdialog.perception.surfaces import Surface, heights_above
from refdialog.perception.view import Floats, View
from refdialog.world.scene import Place

_LEAST_PIXELS = 24
_LEAST_IN_VIEW = 12  # rows, at the bottom of the image
_LEAST_AREA = 0.0007  # square metres that show
_LOWEST = 0.006  # metres, as are the next two
_FOOTING = 0.035  # between an object and what holds it up
_LONGEST_TRIM = 0.3  # an edging of furniture, which fills little of its box
_OVERHEAD = 0.87  # the cosine of the slant within which a thing's sides may not show
_HIGHEST_STACK = 5


class Footing:
    def __init__(
        self, supports: Sequence[Surface], places: Sequence[Place], depth: Depth, view: View
    ) -> None:
        self._supports, self._places, self._depth, self._view = supports, places, depth, view

    def standing(self, things: list[Patch]) -> list[Patch]:
        """Those that are on a surface or on each other, and have an object's size."""
        view = self._view
        low, high = extents.whole_bounds(things, self._depth, view).swapaxes(0, 1)
        feet, lengths = _feet(low, high), (high - low).max(axis=1)
        pixels, boxes = np.array([(thing.area, area(thing.box)) for thing in things]).T
        areas = pixels * (view.project(feet)[1] / view.focal_length) ** 2
        gaps = self._gaps(feet)
        fits = (lengths < LARGEST_OBJECT) & (pixels >= _LEAST_PIXELS) & (areas > _LEAST_AREA)
        fits &= (pixels > boxes / 4) | (lengths < _LONGEST_TRIM)
        fits &= gaps > -_FOOTING / 2
        fits &= gaps + high[:, 2] - low[:, 2] > _LOWEST
        fits &= [thing.box[1] < len(self._depth) - _LEAST_IN_VIEW for thing in things]
        # The foot of what the image's border cuts may be lower than it looks.
        held_up = gaps < [_FOOTING * (1 + 2 * (t.box[3] > len(self._depth) - 8)) for t in things]
        held_up |= self._seen_from_above(things, feet, gaps)
        for place in self._places:
            held_up |= _on_floor_of(place, feet, high[:, 2])
        held_up &= fits
        # In a heap, a small piece is more often a corner of something else.
        bases = _bases(things, low, high) & (fits & (areas > 2.5 * _LEAST_AREA))[:, None]
        for _ in range(_HIGHEST_STACK):
            held_up |= (bases & held_up).any(axis=1)
        return [thing for thing, kept in zip(things, held_up, strict=True) if kept]

    def bottoms(self, things: list[Patch], corners: Floats) -> Floats:
        """What shows only its top reaches down to the surface, or to the thing beneath it."""
        low, high = corners.swapaxes(0, 1)
        feet = _feet(low, high)
        gaps = self._gaps(feet)
        is_under = ((feet[:, None, :2] > low[:, :2]) & (feet[:, None, :2] < high[:, :2])).all(-1)
        tops = np.where(is_under & (high[:, 2] < low[:, 2, None] + _LOWEST), high[:, 2], -np.inf)
        np.fill_diagonal(tops, low[:, 2] - gaps)
        return np.where(self._seen_from_above(things, feet, gaps), tops.max(axis=1), low[:, 2])

    def _gaps(self, feet: Floats) -> Floats:
        """Down to the nearest surface beneath each, or infinite."""
        gaps = np.full(len(feet), np.inf)
        for surface in self._supports:
            heights = heights_above([surface], feet, self._view)[:, 0]
            below = self._view.project(feet - heights[:, None] * (0, 0, 1))[0].tolist()
            for k in np.flatnonzero((heights > -2 * _FOOTING) & (heights < gaps)):
                if cv2.pointPolygonTest(surface.outline, below[k], True) > -20:
                    gaps[k] = heights[k]
        return gaps

    def _seen_from_above(self, things: list[Patch], feet: Floats, gaps: Floats) -> Mask:
        sight = self._view.pose.position - feet
        is_overhead = sight[:, 2] > _OVERHEAD * np.linalg.norm(sight, axis=1)
        boxes = np.array([thing.box for thing in things])
        is_whole = ((boxes[:, :2] > 2) & (boxes[:, 2:] < np.flip(self._depth.shape) - 2)).all(1)
        return is_overhead & is_whole & (gaps > 0) & (gaps < LARGEST_OBJECT)


def _feet(low: Floats, high: Floats) -> Floats:
    return np.column_stack([(low + high)[:, :2] / 2, low[:, 2]])


def _on_floor_of(place: Place, feet: Floats, tops: Floats) -> Mask:
    """The map knows of the shelves that the camera sees only from the side."""
    if place.position is None or place.size is None:
        return np.zeros(len(feet), bool)
    depth, width, height = place.size
    offsets = np.abs(feet - place.position + (0, 0, height / 2))
    rises = tops > place.position[2] - height / 2 + 2 * _LOWEST
    return rises & (offsets < (depth / 2, width / 2, _FOOTING)).all(axis=1)


def _bases(things: list[Patch], low: Floats, high: Floats) -> Mask:
    """[things, things]: whether the second holds up the first, or hides its foot."""
    x0, y0, x1, y1 = np.array([thing.box for thing in things]).T
    across = (x0[:, None] < x1) & (x1[:, None] > x0)
    under = (y1[:, None] >= y0 - 3) & (y1[:, None] <= y1 + 3)
    return across & under & (low[:, 2, None] < high[:, 2] + 3 * _FOOTING)
