"""Finding patches: compact regions of one hue that stand out from the background."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.frame import Frame
from refdialog.world.color import to_lab
from refdialog.world.scene import Box

Mask = NDArray[np.bool_]

_WORKING_SIDE = 640  # larger images are segmented at this size
_COLOR_EDGE = 6  # steps of 8-bit CIELAB across three pixels
_HUE_EDGE = 0.03  # in chromaticity, which shading does not change
_LIGHTNESS_EDGE = 50  # more than shading gives: it parts black from white
_DEPTH_EDGE = 0.03  # as a share of the distance
LARGEST_OBJECT = 0.45  # metres
_SMALLEST_BACKGROUND = 0.02  # of the image, for a region at one of its borders
_SMALLEST_PATCH = 0.0002
_BACKGROUND_MATCH = 4.0  # ΔE
_FRINGE_MATCH = 12  # steps of 8-bit sRGB
_FRINGE_WINDOW = (9, 9)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_THINNEST = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


@dataclass(frozen=True, eq=False)
class Patch:
    box: Box
    mask: Mask  # within the box

    @property
    def window(self) -> tuple[slice, slice]:
        x0, y0, x1, y1 = self.box
        return slice(y0, y1), slice(x0, x1)


def find_patches(frame: Frame) -> list[Patch]:
    height, width = frame.rgb.shape[:2]
    scale = min(_WORKING_SIDE / max(height, width), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    sharp = cv2.resize(frame.rgb, size, interpolation=cv2.INTER_AREA)
    rgb = cv2.GaussianBlur(sharp, (5, 5), 0)
    depth = frame.depth
    if depth is not None:
        depth = np.asarray(cv2.resize(depth, size, interpolation=cv2.INTER_NEAREST))
    background = _background(rgb, depth, frame.intrinsics[0, 0] * scale)
    background |= _fringe(sharp, background)

    # Opening removes the lines where two parts of the background meet.
    foreground = cv2.morphologyEx((~background).view(np.uint8), cv2.MORPH_OPEN, _THINNEST)
    channels = rgb.astype(np.float32) + 20  # keeps the noise in dark pixels from reading as hue
    seams = _steps(channels / cv2.transform(channels, np.ones((1, 3)))[..., None]) > _HUE_EDGE
    seams |= _steps(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)) > _LIGHTNESS_EDGE
    cores = cv2.morphologyEx(foreground * ~seams, cv2.MORPH_OPEN, _NEIGHBOURS)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cores, connectivity=4)

    patches = []
    for label, (x, y, w, h, area) in enumerate(stats.tolist()):
        if label == 0 or area < _SMALLEST_PATCH * labels.size:
            continue
        mask = labels[y : y + h, x : x + w] == label
        if cv2.erode(np.pad(mask, 1).view(np.uint8), _THINNEST[1:-1, 1:-1]).sum() == 0:
            continue  # the blur around another patch
        patches.append(_at_full_size(mask, (x, y, x + w, y + h), scale, frame))
    return patches


def _steps(image: NDArray[Any]) -> NDArray[Any]:
    """The greatest change around each pixel, in any channel."""
    change = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    return np.maximum.reduce(cv2.split(change))


def _background(rgb: NDArray[Any], depth: NDArray[np.float32] | None, focal_length: float) -> Mask:
    """The smooth regions that run off the image or are too large to handle."""
    edges = _steps(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)) > _COLOR_EDGE
    if depth is not None:
        edges |= _steps(np.nan_to_num(depth)) > _DEPTH_EDGE * depth
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (~edges).view(np.uint8), connectivity=4
    )
    x, y, w, h, area = stats.T
    height, width = edges.shape
    borders = np.sum([x == 0, y == 0, x + w == width, y + h == height], axis=0)
    is_background = (borders > 1) | ((borders == 1) & (area > _SMALLEST_BACKGROUND * edges.size))
    if depth is not None:
        known = ~np.isnan(depth)
        distance = np.bincount(labels[known], depth[known], count) / np.maximum(area, 1)
        is_background |= np.maximum(w, h) * distance / focal_length > LARGEST_OBJECT
    is_background[0] = False  # the edges themselves
    sample = labels[::2, ::2].ravel()
    totals = [np.bincount(sample, c.ravel(), count) for c in cv2.split(rgb[::2, ::2])]
    means = np.column_stack(totals) / np.maximum(np.bincount(sample, minlength=count), 1)[:, None]
    colors = to_lab(means)
    # The same colour again is the background, seen through a handle or between two objects.
    for color in colors[is_background]:
        is_background[1:] |= np.linalg.norm(colors[1:] - color, axis=1) < _BACKGROUND_MATCH
    return np.asarray(is_background[labels])


def _fringe(rgb: NDArray[Any], background: Mask) -> Mask:
    """Edge pixels that have the colour of the background beside them."""
    weights = background.astype(np.float32)
    pixels = rgb.astype(np.float32)
    coverage = cv2.blur(weights, _FRINGE_WINDOW)
    nearby = cv2.blur(pixels * weights[..., None], _FRINGE_WINDOW)
    difference = np.maximum.reduce(cv2.split(np.abs(nearby - pixels * coverage[..., None])))
    return np.asarray(difference < _FRINGE_MATCH * coverage - 1e-3)


def _at_full_size(mask: Mask, box: Box, scale: float, frame: Frame) -> Patch:
    height, width = frame.rgb.shape[:2]
    x0, y0, x1, y1 = (round(edge / scale) for edge in box)
    x1, y1 = min(x1, width), min(y1, height)
    grown = cv2.resize(mask.view(np.uint8), (x1 - x0, y1 - y0), interpolation=cv2.INTER_NEAREST)
    return Patch((x0, y0, x1, y1), grown.astype(bool))
