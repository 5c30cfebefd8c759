"""Moving a depth camera's image into the colour camera's view."""

import numpy as np

from refdialog.perception.frame import Depth
from refdialog.perception.view import Floats, Pose, View, rescaled


def registered(depth: Depth, source: View, intrinsics: Floats, shape: tuple[int, ...]) -> Depth:
    """`source` is the depth camera, posed in the optical frame of the colour camera."""
    # Any finer than the depth camera's own pixels, and there would be holes between them.
    scale = min(0.8 * source.focal_length / intrinsics[0, 0], 1)
    height, width = (max(round(side * scale), 1) for side in shape[:2])
    target = View(Pose.at_origin(), rescaled(intrinsics, width / shape[1], height / shape[0]))
    rows, columns = np.nonzero(np.isfinite(depth) & (depth > 0))
    pixels, distances = target.project(source.points(columns, rows, depth[rows, columns]))
    pixels = pixels.round()
    inside = (distances > 0) & ((pixels >= 0) & (pixels < (width, height))).all(axis=1)
    nearest = np.full(height * width, np.inf, np.float32)
    np.minimum.at(nearest, (pixels[inside] @ (1, width)).astype(int), np.float32(distances[inside]))
    return nearest.reshape(height, width)
