"""What a patch's pixels say of its object: colour, position and size."""

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.frame import Frame
from refdialog.perception.segmentation import Patch
from refdialog.perception.view import Floats, View
from refdialog.world.color import to_lab
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Camera, SceneObject, vec3

_WELL_LIT = (50, 90)  # percentiles of lightness: above the shadows and below the highlights
_MOST_SAMPLES = 2000
_OUTLIERS = 2  # percent at each end
_THINNEST = 0.005  # metres
_FARTHEST_GUESS = 5.0


def measure(patch: Patch, kind: str | None, frame: Frame, view: View) -> SceneObject:
    """The object, as yet with no id and no place."""
    # Pixels at the outline are mixed with what lies behind.
    inner = cv2.erode(np.pad(patch.mask, 1).view(np.uint8), np.ones((3, 3), np.uint8))[1:-1, 1:-1]
    rows, columns = np.nonzero(inner if inner.any() else patch.mask)
    stride = len(rows) // _MOST_SAMPLES + 1
    rows, columns = rows[::stride] + patch.box[1], columns[::stride] + patch.box[0]
    color, spread = _color(frame.rgb[rows, columns])

    depth = np.full(len(rows), np.nan) if frame.depth is None else frame.depth[rows, columns]
    if (known := ~np.isnan(depth)).any():
        points = view.points(columns[known], rows[known], depth[known])
        low, high = np.percentile(points, [_OUTLIERS, 100 - _OUTLIERS], axis=0)
        position, size = (low + high) / 2, high - low
    else:
        position, size = _guess_extent(patch, view)
    return SceneObject(
        "",
        kind,
        color,
        vec3(position.round(3)),
        vec3(np.maximum(size, _THINNEST).round(3)),
        box=patch.box,
        color_uncertainty=0 * spread,
    )


def _color(pixels: NDArray[np.uint8]) -> tuple[Rgb, float]:
    lab = to_lab(pixels)
    low, high = np.percentile(lab[:, 0], _WELL_LIT, method="nearest")
    r, g, b = np.median(pixels[(lab[:, 0] >= low) & (lab[:, 0] <= high)], axis=0).tolist()
    color = round(r), round(g), round(b)
    return color, round(float(np.median(np.linalg.norm(lab - to_lab(color), axis=1))), 1)


def _guess_extent(patch: Patch, view: View) -> tuple[Floats, Floats]:
    """With no depth: where the line of sight meets the height that the camera looks at."""
    x0, y0, x1, y1 = patch.box
    column, row = (x0 + x1 - 1) / 2, (y0 + y1 - 1) / 2
    camera = Camera()
    drop, slope = camera.look_at[2] - camera.position[2], view.rays(column, row)[2]
    if drop == 0:  # a level camera: that height gives no distance
        distance = float(np.linalg.norm(np.subtract(camera.look_at, camera.position)))
    else:
        distance = min(drop / slope, _FARTHEST_GUESS) if drop * slope > 0 else _FARTHEST_GUESS
    size = np.array([x1 - x0, x1 - x0, y1 - y0]) * distance / view.focal_length
    return view.points(column, row, distance), size
