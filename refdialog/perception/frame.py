"""One moment's input: an image, and whatever else the robot has."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from refdialog.perception.view import Floats, Pose, rescaled, typical_intrinsics
from refdialog.world.errors import RefdialogError
from refdialog.world.image_limit import MAX_PIXELS
from refdialog.world.scene import Box

MAX_DETECTIONS = 1000

Depth = NDArray[np.float32]  # metres along the optical axis, NaN where unknown

_NEAREST, _FARTHEST = 0.01, 50.0  # metres, beyond any depth camera
_SAME_SHAPE = 0.02


@dataclass(frozen=True)
class Detection:
    """A detector's box, with its likeliest class."""

    kind: str
    box: Box


@dataclass(frozen=True, eq=False)
class Frame:
    rgb: NDArray[np.uint8]
    depth: Depth | None
    intrinsics: Floats
    detections: Sequence[Detection] = ()
    pose: Pose | None = None  # where the camera was, if not where the map says
    is_monochrome: bool = False

    @classmethod
    def of(
        cls,
        rgb: ArrayLike,
        depth: ArrayLike | None = None,
        intrinsics: ArrayLike | None = None,
        detections: Sequence[Detection] = (),
        pose: Pose | None = None,
    ) -> "Frame":
        image = _array(rgb, "The image")
        if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3 or not image.size:
            raise RefdialogError(
                f"The image must be uint8, height x width x 3, not {image.dtype} {image.shape}."
            )
        height, width = image.shape[:2]
        check_size(width, height)
        if len(detections) > MAX_DETECTIONS:
            raise RefdialogError(
                f"An image may have {MAX_DETECTIONS:,} detections, not {len(detections):,}."
            )
        return cls(
            image,
            None if depth is None else _depth(_array(depth, "Depth"), height, width),
            typical_intrinsics(height, width) if intrinsics is None else camera_matrix(intrinsics),
            detections,
            pose,
        )

    def shrunk(self, factor: int) -> "Frame":
        """With `factor` pixels each way made into one. The detections keep their full size."""
        if factor == 1:
            return self
        height, width = (side // factor for side in self.rgb.shape[:2])
        whole = slice(height * factor), slice(width * factor)
        rgb = cv2.resize(self.rgb[whole], (width, height), interpolation=cv2.INTER_AREA)
        # Averaged depths would float between an outline and what lies behind it.
        middles = (slice(factor // 2, None, factor),) * 2
        return replace(
            self,
            rgb=np.asarray(rgb),
            depth=None if self.depth is None else self.depth[whole][middles].copy(),
            intrinsics=rescaled(self.intrinsics, 1 / factor, 1 / factor),
        )


def check_size(width: int, height: int) -> None:
    if not 0 < height * width <= MAX_PIXELS:
        raise RefdialogError(
            f"An image may have from 1 to {MAX_PIXELS:,} pixels, not {width} x {height}."
        )


def camera_matrix(intrinsics: ArrayLike) -> Floats:
    matrix = _array(intrinsics, "Intrinsics", float)
    if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or matrix.diagonal().min() <= 0:
        raise RefdialogError(
            "Intrinsics must be a 3 x 3 camera matrix with positive focal lengths."
        )
    if not np.allclose(matrix[2], (0, 0, 1)) or matrix[1, 0]:
        raise RefdialogError("Intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]].")
    return matrix.copy()


def _array(values: ArrayLike, name: str, dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.ascontiguousarray(values, dtype)
    except (TypeError, ValueError) as error:
        raise RefdialogError(f"{name} must be an array of numbers: {error}") from error


def _depth(depth: NDArray[np.generic], height: int, width: int) -> Depth:
    if depth.dtype.kind != "f" or depth.ndim != 2 or not depth.size:
        raise RefdialogError(
            f"Depth must be floating-point metres, height x width, not {depth.dtype} "
            f"{depth.shape}. Divide millimetres by 1000."
        )
    rows, columns = depth.shape
    if abs(math.log(columns * height / (rows * width))) > _SAME_SHAPE:
        raise RefdialogError(
            f"Depth is {columns} x {rows} and the image {width} x {height}, so they do not show "
            "the same view. Use depth that is aligned to the colour image."
        )
    metres = cv2.resize(
        depth.astype(np.float32, copy=False), (width, height), interpolation=cv2.INTER_NEAREST_EXACT
    )
    usable = (metres > _NEAREST) & (metres < _FARTHEST)
    if not usable.any() and (np.isfinite(metres) & (metres > _FARTHEST)).any():
        raise RefdialogError(
            f"Every depth is over {_FARTHEST:g} metres. Divide millimetres by 1000."
        )
    np.copyto(metres, np.nan, where=~usable)
    return np.asarray(metres)
