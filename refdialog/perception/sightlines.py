"""What the camera can see into, and what is hidden from it."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.frame import Frame
from refdialog.perception.view import View
from refdialog.world.scene import Place, SceneObject

_DEPTH_NOISE = 0.02  # metres
_USUAL_SIZE = (0.1, 0.1, 0.1)
_INTERIOR = np.array(list(product((-0.2, 0.2), repeat=3)))  # as shares of a place's size


def would_be_seen(thing: SceneObject, frame: Frame, view: View) -> bool:
    """Whether the camera has a clear view of where this object last was."""
    if thing.position is None:
        return False
    radius = float(np.linalg.norm(thing.size or _USUAL_SIZE)) / 2
    return _any_in_sight([thing.position], radius + _DEPTH_NOISE, frame, view)


def sees_inside(place: Place, frame: Frame, view: View) -> bool:
    if frame.depth is None or place.position is None or place.size is None:
        return False
    return _any_in_sight(_INTERIOR * place.size + place.position, 0.0, frame, view)


def _any_in_sight(points: ArrayLike, margin: float, frame: Frame, view: View) -> bool:
    """Whether a point is in the image, with nothing more than `margin` in front of it."""
    pixels, distances = view.project(points)
    height, width = frame.rgb.shape[:2]
    in_view = (distances > 0) & ((pixels >= 0) & (pixels < (width, height))).all(axis=1)
    if frame.depth is None:
        return bool(in_view.any())
    columns, rows = pixels[in_view].astype(int).T
    return bool((frame.depth[rows, columns] >= distances[in_view] - margin).any())
