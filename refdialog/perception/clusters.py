"""Finding objects with depth: the surfaces, and then whatever else there is."""

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception import extents
from refdialog.perception.assembly import assemble
from refdialog.perception.boxes import widened
from refdialog.perception.frame import Depth
from refdialog.perception.masks import Mask, Pixels
from refdialog.perception.patch import LARGEST_OBJECT, Patch, sampled
from refdialog.perception.pieces import find_pieces
from refdialog.perception.relief import Relief
from refdialog.perception.surfaces import (
    Surface,
    find_surfaces,
    heights_above,
    median_color,
    same_finish,
)
from refdialog.perception.view import Floats, View

_LEVEL = 0.93  # the cosine of the steepest slope that things stand on
_IN_PLANE = 0.012  # metres, as are the rest
_TALLEST_OF_A_FINISH = 0.3
_FARTHEST = 2.0  # beyond it lies the rest of the room, unless the whole view is far


class Terrain:
    """One depth image's large surfaces."""

    def __init__(self, rgb: NDArray[np.uint8], depth: Depth, intrinsics: Floats) -> None:
        self._rgb, self._depth = rgb, depth
        self._lab: Pixels = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)
        self._relief = Relief.of(depth, intrinsics[0, 0])
        typical = float(np.percentile(self._relief.nearness[::16, ::16], 70, method="nearest"))
        self._farthest = max(_FARTHEST, 1.25 / typical if typical else 0)
        self._surfaces = find_surfaces(self._relief, self._lab, intrinsics)

    def up(self, roughly: Floats) -> Floats:
        """In the optical frame, going by the surface that looks most like a table."""

        def fit(surface: Surface) -> float:
            return float(surface.area * max(float(surface.normal @ roughly) - 0.55, 0) ** 2)

        table = max(self._surfaces, key=fit, default=None)
        return table.normal if table and fit(table) else roughly

    def supports(self, view: View) -> list[Surface]:
        return [s for s in self._surfaces if s.normal @ view.pose.rotation[2] > _LEVEL]

    def things(self, view: View) -> list[Patch]:
        """All that is not the room, whether or not it stands on anything."""
        if not (
            pieces := find_pieces(self._lab, self._relief, self._surfaces, self.supports(view))
        ):
            return []
        points = extents.cloud(pieces, self._depth, view)
        if not (loose := np.flatnonzero(~self._are_room(pieces, points, view))).size:
            return []
        return assemble([pieces[k] for k in loose], points[loose], self._rgb, self._relief, view)

    def _are_room(self, pieces: list[Patch], points: Floats, view: View) -> Mask:
        """Too large or far, or with a surface's colour and shaped like more of it."""
        low, high = extents.bounds(points).transpose(1, 0, 2)
        within_reach = view.project((low + high) / 2)[1] < self._farthest
        lengths = (high - low).max(axis=1)
        room = ~(within_reach & (lengths < LARGEST_OBJECT))
        colors = median_color(sampled(self._lab, pieces)[:, ::4])
        is_alike = np.zeros(len(pieces), bool)
        if self._surfaces:
            finishes = [median_color(self._lab[tuple(s.pixels.T[::-1])]) for s in self._surfaces]
            alike = same_finish(colors[:, None], np.array(finishes))
            in_plane = np.abs(heights_above(self._surfaces, points[:, ::4], view)) < _IN_PLANE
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
