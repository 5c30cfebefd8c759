"""A depth image as a surface that bends.

The work is done on nearness, 1 / depth. In it a plane is a linear function of the pixel, and a
depth camera's noise is about the same at any distance.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.frame import Depth
from refdialog.perception.masks import Mask, Pixels

REACH = 3  # pixels to each side, over which a bend is measured

_LEAST_NOISE = 2e-4
_CREASE = 0.45  # a change of slope, in radians or so
_SLANT = 1.4


@dataclass(frozen=True, eq=False)
class Relief:
    nearness: NDArray[np.float32]  # 0 where depth is unknown
    known: Mask
    noise: float  # its standard deviation
    flat: Mask
    fold: NDArray[np.float32]  # above 1 in a concave crease, or just behind an outline
    hollow: Mask  # concave from left to right, as the inside of a mug is

    @classmethod
    def of(cls, depth: Depth, focal_length: float) -> "Relief":
        raw = 1 / depth
        cv2.patchNaNs(raw, 0)
        nearness: Pixels = cv2.medianBlur(raw, 3)
        known = nearness > 0
        smooth = cv2.blur(nearness, (3, 3))
        sides = _sides(smooth, REACH)
        across = _bend(smooth, *sides[0])
        # Most of any view is flat, so the typical bend is noise.
        bends = np.abs(across[::5, ::5][known[::5, ::5]])
        noise = max(float(np.sort(bends)[len(bends) // 2]) if len(bends) else 0, _LEAST_NOISE)
        # Second differences, less an allowance for the roughness of what is seen edge-on.
        weighed = (cv2.scaleAdd(cv2.min(*pair), _SLANT, cv2.max(*pair)) for pair in sides)
        concave = cv2.scaleAdd(smooth, -1 - _SLANT, reduce(cv2.max, weighed))
        fold: Pixels = concave / (nearness * (_CREASE * REACH / focal_length) + 3 * noise)
        # Over a shorter reach, so that something is left of a narrow shelf.
        rough = [
            cv2.scaleAdd(cv2.absdiff(*pair), -0.2, np.abs(_bend(smooth, *pair)))
            for pair in _sides(smooth, 1)[:2]
        ]
        flat = known & (cv2.max(*rough) < 1.5 * noise) & (fold < 1)
        return cls(nearness, known, noise, flat, fold, across > noise)


def _bend(middle: Pixels, one: Pixels, other: Pixels) -> Pixels:
    return cv2.scaleAdd(middle, -2, cv2.add(one, other))


def _sides(image: NDArray[Any], reach: int) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """Each pixel's opposite neighbours: across, down, and on the two diagonals."""
    height, width = image.shape
    padded = cv2.copyMakeBorder(image, reach, reach, reach, reach, cv2.BORDER_REPLICATE)

    def moved(down: int, right: int) -> NDArray[Any]:
        return padded[reach + down :, reach + right :][:height, :width]

    slant = round(reach * 0.7)
    steps = (0, reach), (reach, 0), (slant, slant), (slant, -slant)
    return [(moved(down, right), moved(-down, -right)) for down, right in steps]
