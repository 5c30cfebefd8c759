"""Without depth: which pixels are table, wall and floor."""

import math
from functools import reduce
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.patch import NEIGHBOURS, Mask, Patch, regions, window
from refdialog.perception.radiometry import LINEAR, shadeless

_EDGE = 5  # steps of 8-bit CIELAB across three pixels, in a clean picture
_AT_A_BORDER, _ANYWHERE = 0.02, 0.15  # the least shares of the picture
_OTHER_HUE = 0.6
_DEEPEST_SHADE = 0.13
_SAME_FINISH, _FRINGE_MATCH = 3, 9  # steps of 8-bit CIELAB
_FRINGE_WINDOW = (17, 17)
_BORDER, _BORDER_WIDTH = 20, np.ones((8, 8), np.uint8)
_THUMBNAIL = 160  # pixels
_SEALED = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def find_background(rgb: NDArray[np.uint8]) -> Mask:
    """The smooth regions that are large or run off the picture. Soft shadows are part of them."""
    height, width = rgb.shape[:2]
    scale = _THUMBNAIL / max(height, width)
    size = math.ceil(width * scale), math.ceil(height * scale)
    small = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
    prevailing = cv2.medianBlur(small, 51)

    def full_size(image: NDArray[Any]) -> NDArray[Any]:
        return cv2.resize(image, (width, height), interpolation=cv2.INTER_NEAREST)

    lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)
    steps = _steps(cv2.GaussianBlur(lab, (5, 5), 0))
    # Near a border between two surfaces, it is not known which prevails.
    at_a_border = _steps(prevailing, np.ones((11, 11), np.uint8)) > _BORDER
    is_usual = _could_be(small, prevailing) | at_a_border
    smooth = steps <= _EDGE + np.median(steps[::4, ::4])
    # Opening seals the gaps through which a surface would leak into an object.
    smooth = cv2.morphologyEx(smooth.view(np.uint8), cv2.MORPH_OPEN, _SEALED).view(bool)
    background, again = np.zeros(smooth.shape, bool), np.zeros(smooth.shape, np.uint8)
    for region in regions(smooth, 0.001 * smooth.size):
        if _is_surface(region, height, width):
            own = np.median(rgb[tuple(region.samples)], axis=0).astype(np.uint8)
            # A dark thing merges into its own shadow, but has another colour.
            fits = full_size((is_usual | _could_be(small, own)).view(np.uint8)).view(bool)
            background[window(region.box)] |= region.mask & fits[window(region.box)]
            color = np.median(lab[tuple(region.samples)], axis=0)
            again |= cv2.inRange(lab, color - _SAME_FINISH, color + _SAME_FINISH)
    # The surface's colour again, seen through a handle or between two objects.
    again &= cv2.inRange(cv2.absdiff(rgb, full_size(prevailing)), (0, 0, 0), (12, 12, 12))
    again = cv2.morphologyEx(again, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    background |= _fringe(lab, background) | (again > 0)
    # The border itself is a thin line of neither surface's colour.
    is_thin = cv2.morphologyEx(background.view(np.uint8), cv2.MORPH_CLOSE, _BORDER_WIDTH)
    return background | (is_thin & full_size(at_a_border.view(np.uint8))).view(bool)


def _is_surface(region: Patch, height: int, width: int) -> bool:
    borders = np.equal(region.box, (0, 0, width, height)).sum()
    return bool(
        borders > 1 or region.area > (_AT_A_BORDER if borders else _ANYWHERE) * height * width
    )


def _could_be(rgb: NDArray[Any], color: NDArray[Any]) -> Mask:
    """Whether each pixel could have that colour, in light or in shade."""
    own, usual = LINEAR[rgb], LINEAR[color]
    contrast = np.linalg.norm(shadeless(own, 0) - shadeless(usual, 0), axis=-1)
    return (contrast < _OTHER_HUE) & (own.sum(axis=-1) >= _DEEPEST_SHADE * usual.sum(axis=-1))


def _steps(image: NDArray[Any], around: NDArray[Any] = NEIGHBOURS) -> NDArray[Any]:
    """The greatest change around each pixel, in any channel."""
    return reduce(cv2.max, cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, around)))


def _fringe(lab: NDArray[Any], background: Mask) -> Mask:
    """Pixels near an edge that have the colour of the background beside them."""
    weights = background.view(np.uint8)
    coverage = cv2.boxFilter(weights, cv2.CV_32F, _FRINGE_WINDOW)
    fringe = coverage > 0
    for channel, slack in zip(cv2.split(lab), (1.5, 1, 1), strict=True):
        nearby = cv2.boxFilter(channel * weights, cv2.CV_32F, _FRINGE_WINDOW)
        fringe &= np.abs(nearby - channel * coverage) < slack * _FRINGE_MATCH * coverage
    return fringe
