"""Finding objects with depth: what stands on a surface, cut apart at steps and concave folds."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import widened, window
from refdialog.perception.masks import NEIGHBOURS, Mask, Pixels, dilated, opened
from refdialog.perception.patch import Patch, regions
from refdialog.perception.relief import REACH, Relief
from refdialog.perception.surfaces import BOARD, Surface, tolerance

_LEAST_CORE, _LEAST_THIN = 4, 16  # pixels
_GROWTH = REACH + 4
_FOLD, _FAINT_FOLD = np.float32(0.9), np.float32(0.35)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_OTHER_COLOR = 10  # steps of 8-bit CIELAB in hue, or three times as many in lightness
_LONE = 130  # of 255: how much of the neighbourhood is plain
_ROOM = 1


def find_pieces(
    lab: NDArray[np.uint8], relief: Relief, surfaces: Sequence[Surface], supports: Sequence[Surface]
) -> list[Patch]:
    """Convex pieces of whatever is not a large surface. One object may have several."""
    room = _room(lab, relief, surfaces, supports)
    edges = cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, NEIGHBOURS)
    plain: Pixels = cv2.inRange(edges, (0, 0, 0), (4 * _OTHER_COLOR, _OTHER_COLOR, _OTHER_COLOR))
    # A change of colour counts along a faint fold, or where it is no part of a pattern.
    is_lone = cv2.blur(plain | room.view(np.uint8) * 255, (11, 11)) > _LONE
    is_unbroken = (plain > 0) | ((relief.fold < _FAINT_FOLD) & ~is_lone)
    smooth = relief.known & ~room & (relief.fold < _FOLD) & is_unbroken
    # Eroding parts the cores that meet only at a rim.
    cores = regions(cv2.erode(smooth.view(np.uint8), _CROSS).view(bool), _LEAST_CORE)
    markers = np.zeros(room.shape, np.int32)
    for label, core in enumerate(cores, _ROOM + 1):
        markers[window(core.box)][core.mask] = label
    reach = np.ones((2 * _GROWTH + 1,) * 2, np.uint8)
    markers[room | ~dilated(markers > 0, reach)] = _ROOM
    _flood(markers, lab, relief)
    pieces = []
    for label, core in enumerate(cores, _ROOM + 1):
        box = widened(core.box, _GROWTH, room.shape)
        if (mask := markers[window(box)] == label).any():
            pieces.append(Patch.of(mask, *box[:2]))
    # What is thin has no core.
    left = opened((markers == _ROOM) & relief.known & ~room, _CROSS)
    return pieces + regions(left, _LEAST_THIN)


def _room(
    lab: NDArray[np.uint8], relief: Relief, surfaces: Sequence[Surface], supports: Sequence[Surface]
) -> Mask:
    room = np.zeros(relief.known.shape, bool)
    for surface in surfaces:
        is_support = surface in supports
        # Borders are not flat, so a surface goes further than its outline.
        reach = surface.reach(2 * REACH + 1 if is_support else REACH, room.shape)
        within = window(reach.box)
        expected = surface.nearness_in(reach.box)
        rise = relief.nearness[within] - expected
        slack = tolerance(expected, surface.coefficients, relief)
        board = expected * (BOARD / surface.distance) if is_support else 0
        on_it = reach.mask & (rise < slack) & (rise > -board - slack)
        if is_support and on_it.any():
            # A plate is hardly higher than the noise, but has a colour of its own.
            is_raised = (cv2.blur(rise.clip(-slack, slack), (5, 5)) > slack / 5) & (rise > 0)
            on_it &= ~(is_raised & _stands_out(lab[within], on_it))
        room[within] |= on_it
    return room


def _stands_out(lab: NDArray[np.uint8], surface: Mask) -> Mask:
    own = np.array(cv2.mean(lab, surface.view(np.uint8))[:3])
    limits = np.array([7, 1.2, 1.2]) * _OTHER_COLOR
    return cv2.inRange(lab, own - limits, own + limits) == 0


def _flood(markers: NDArray[np.int32], lab: NDArray[np.uint8], relief: Relief) -> None:
    """Share out the folds and the holes in the depth image, along the edges of depth and colour."""
    guide = lab.copy()
    guide[..., 0] = cv2.convertScaleAbs(relief.nearness, alpha=160)
    cv2.watershed(guide, markers)
    divides = markers < 0
    markers[divides] = cv2.dilate(markers.astype(np.int16), NEIGHBOURS)[divides]
