"""OpenCV's morphology, on boolean masks."""

from functools import reduce
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # as OpenCV returns them
Mask = NDArray[np.bool_]

NEIGHBOURS = np.ones((3, 3), np.uint8)


def opened(mask: Mask, shape: Pixels) -> Mask:
    """Without the parts that this shape does not fit in."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, shape).view(bool)


def dilated(mask: Mask, shape: Pixels) -> Mask:
    return cv2.dilate(mask.view(np.uint8), shape).view(bool)


def hull_area(mask: Mask) -> float:
    return cv2.contourArea(cv2.convexHull(np.argwhere(mask).astype(np.int32)))


def steps(image: Pixels, around: Pixels = NEIGHBOURS) -> Pixels:
    """The greatest change around each pixel, in any channel."""
    return reduce(cv2.max, cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, around)))
