"""Without depth: which pixels are table, wall and floor."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import widened, window
from refdialog.perception.masks import Mask, Pixels, hull_area, opened, steps
from refdialog.perception.patch import Patch, regions
from refdialog.perception.radiometry import LINEAR, shadeless

_EDGE = 5  # steps of 8-bit CIELAB across three pixels, in a clean picture
_AT_A_BORDER, _ANYWHERE = 0.02, 0.15  # the least shares of the picture
_SAME_HUE, _OTHER_HUE = 0.08, 0.6
_DEEPEST_SHADE = 0.13
_SAME_FINISH, _FRINGE_MATCH = 3, 9  # steps of 8-bit CIELAB
_FRINGE_WINDOW = (17, 17)
_BORDER, _BORDER_WIDTH = 20, np.ones((8, 8), np.uint8)
_THUMBNAIL = 160  # pixels
_SEALED = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def find_background(rgb: NDArray[np.uint8]) -> Mask:
    """The smooth regions that are large or run off the picture. Soft shadows are part of them."""
    lab: Pixels = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)
    around = _Surroundings(rgb)
    edges = steps(cv2.GaussianBlur(lab, (5, 5), 0))
    # Opening seals the gaps through which a surface would leak into an object.
    smooth = opened(edges <= _EDGE + np.median(edges[::4, ::4]), _SEALED)
    colors = {region: _typical(rgb, region) for region in regions(smooth, 0.001 * smooth.size)}
    surfaces = [region for region in colors if _is_surface(region, *smooth.shape)]
    background, again = np.zeros(smooth.shape, bool), np.zeros(smooth.shape, bool)
    for region, color in colors.items():
        within = window(region.box)
        if region in surfaces:
            # A dark thing merges into its own shadow, but has another colour.
            background[within] |= region.mask & around.could_be(color)[within]
            own = _typical(lab, region).astype(float)
            again |= cv2.inRange(lab, own - _SAME_FINISH, own + _SAME_FINISH) > 0
        elif _is_more_of(region, color, [colors[surface] for surface in surfaces], around, lab):
            background[within] |= region.mask
    # The surface's colour again, seen through a handle or between two objects.
    again &= cv2.inRange(cv2.absdiff(rgb, around.prevailing), (0, 0, 0), (12, 12, 12)) > 0
    background |= _fringe(lab, background) | opened(again, np.ones((2, 2), np.uint8))
    # The border between two surfaces is a thin line of neither's colour.
    return background | (around.at_a_border & ~opened(~background, _BORDER_WIDTH))


class _Surroundings:
    """The colour that prevails around each pixel, worked out on a thumbnail."""

    def __init__(self, rgb: NDArray[np.uint8]) -> None:
        self._size = rgb.shape[1], rgb.shape[0]
        size = [math.ceil(side * _THUMBNAIL / max(self._size)) for side in self._size]
        small: Pixels = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
        prevailing: Pixels = cv2.medianBlur(small, 51)
        self._hues, self._light = shadeless(LINEAR[small], 0), LINEAR[small].sum(axis=-1)
        at_a_border = steps(prevailing, np.ones((11, 11), np.uint8)) > _BORDER
        self._is_usual = self._fits(prevailing) | at_a_border
        self.prevailing = self._full_size(prevailing)
        self.at_a_border = self._full_size(at_a_border.view(np.uint8)).view(bool)

    def could_be(self, surface: Pixels) -> Mask:
        """The pixels that could have this colour or the prevailing one, in light or in shade."""
        return self._full_size((self._is_usual | self._fits(surface)).view(np.uint8)).view(bool)

    def _fits(self, color: Pixels) -> Mask:
        contrast = np.linalg.norm(self._hues - shadeless(LINEAR[color], 0), axis=-1)
        return (contrast < _OTHER_HUE) & (
            self._light >= _DEEPEST_SHADE * LINEAR[color].sum(axis=-1)
        )

    def _full_size(self, image: Pixels) -> Pixels:
        return cv2.resize(image, self._size, interpolation=cv2.INTER_NEAREST)


def _typical(image: Pixels, region: Patch) -> NDArray[np.uint8]:
    return np.median(image[tuple(region.samples)], axis=0).astype(np.uint8)


def _is_surface(region: Patch, height: int, width: int) -> bool:
    borders = np.equal(region.box, (0, 0, width, height)).sum()
    if borders:
        return bool(borders > 1 or region.area > _AT_A_BORDER * height * width)
    if region.area < _ANYWHERE * height * width:
        return False
    # A board has things on it. With none, it is the object, seen from close by.
    return region.area < 0.99 * hull_area(region.mask)


def _is_more_of(
    region: Patch, color: Pixels, surfaces: list[Pixels], around: _Surroundings, lab: Pixels
) -> bool:
    """Whether it is a surface again, or in shade. A grey may be an object, unless it is blurred."""
    hue = shadeless(LINEAR[color], 0)

    def is_shade_of(surface: Pixels) -> bool:
        light = LINEAR[color].sum() / (LINEAR[surface].sum() + 1e-6)
        return math.dist(hue, shadeless(LINEAR[surface], 0)) < _SAME_HUE and 0.4 < light < 1.1

    if np.ptp(hue) > 4 * _SAME_HUE:
        return any(map(is_shade_of, surfaces))
    if not is_shade_of(_typical(around.prevailing, region)):
        return False
    box = widened(region.box, 10, lab.shape)
    outline, lightness = steps(region.within(box).view(np.uint8)) > 0, lab[window(box)][..., 0]
    sharp, gradual = cv2.dilate(steps(lightness), _SEALED), steps(lightness, np.ones((15, 15)))
    return bool((sharp < 0.55 * gradual)[outline].mean() > 0.4)


def _fringe(lab: NDArray[Any], background: Mask) -> Mask:
    """Pixels near an edge that have the colour of the background beside them."""
    weights = background.view(np.uint8)
    coverage = cv2.boxFilter(weights, cv2.CV_32F, _FRINGE_WINDOW)
    fringe = coverage > 0
    for channel, slack in zip(cv2.split(lab), (1.5, 1, 1), strict=True):
        nearby = cv2.boxFilter(channel * weights, cv2.CV_32F, _FRINGE_WINDOW)
        fringe &= np.abs(nearby - channel * coverage) < slack * _FRINGE_MATCH * coverage
    return fringe
