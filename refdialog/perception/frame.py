"""One moment's input: an image, and whatever else the robot has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from refdialog.perception.view import Floats, typical_intrinsics
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Box

MAX_PIXELS = 64_000_000


@dataclass(frozen=True)
class Detection:
    """A detector's box, with its likeliest class."""

    kind: str
    box: Box


@dataclass(frozen=True, eq=False)
class Frame:
    rgb: NDArray[np.uint8]
    depth: NDArray[np.float32] | None  # metres along the optical axis, NaN where unknown
    intrinsics: Floats
    detections: Sequence[Detection] = ()

    @classmethod
    def of(
        cls,
        rgb: ArrayLike,
        depth: ArrayLike | None = None,
        intrinsics: ArrayLike | None = None,
        detections: Sequence[Detection] = (),
    ) -> "Frame":
        image = _array(rgb, "The image")
        if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3 or not image.size:
            raise RefdialogError(
                f"The image must be uint8, height x width x 3, not {image.dtype} {image.shape}."
            )
        height, width = image.shape[:2]
        if height * width > MAX_PIXELS:
            raise RefdialogError(
                f"An image may have {MAX_PIXELS:,} pixels, not {height * width:,}."
            )
        return cls(
            image,
            None if depth is None else _depth(_array(depth, "Depth"), height, width),
            typical_intrinsics(height, width) if intrinsics is None else _intrinsics(intrinsics),
            detections,
        )


def _array(values: ArrayLike, name: str, dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.ascontiguousarray(values, dtype)
    except (TypeError, ValueError) as error:
        raise RefdialogError(f"{name} must be an array of numbers: {error}") from error


def _depth(depth: NDArray[np.generic], height: int, width: int) -> NDArray[np.float32]:
    if depth.dtype.kind != "f" or depth.ndim != 2 or not depth.size:
        raise RefdialogError(
            f"Depth must be floating-point metres, height x width, not {depth.dtype} "
            f"{depth.shape}. Divide millimetres by 1000."
        )
    metres = cv2.resize(depth.astype(np.float32), (width, height), interpolation=cv2.INTER_NEAREST)
    return np.where(np.isfinite(metres) & (metres > 0), metres, np.nan).astype(np.float32)


def _intrinsics(intrinsics: ArrayLike) -> Floats:
    matrix = _array(intrinsics, "Intrinsics", float)
    if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or matrix.diagonal().min() <= 0:
        raise RefdialogError(
            "Intrinsics must be a 3 x 3 camera matrix with positive focal lengths."
        )
    return np.triu(matrix)
