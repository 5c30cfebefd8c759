"""What the camera can see into, and what is hidden from it."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.frame import Frame
from refdialog.perception.masks import Mask
from refdialog.perception.view import View
from refdialog.semantics.scales import column
from refdialog.world.scene import Place, SceneObject

_DEPTH_NOISE = 0.02  # metres
_USUAL_SIZE = (0.1, 0.1, 0.1)
_INTERIOR = np.array(list(product((-0.2, 0.2), repeat=3)))  # as shares of a box's size


class Sight(NamedTuple):
    """Of where each object last was."""

    exposed: Mask
    covered: Mask  # in view, but with something before it


def sight_of(
    things: Sequence[SceneObject], closed: Collection[str], frame: Frame, view: View
) -> Sight:
    positions = column([thing.position for thing in things])[:, None]
    sizes = column([thing.size or _USUAL_SIZE for thing in things])[:, None]
    points = _INTERIOR * sizes + positions
    margins = np.linalg.norm(sizes, axis=-1) / 2 + _DEPTH_NOISE
    exposed, in_view = (
        _in_sight(points, m, frame, view).mean(axis=1) > 0.5 for m in (margins, np.inf)
    )
    is_out = np.array([thing.place not in closed for thing in things], bool)
    return Sight(exposed & is_out, in_view & is_out & ~exposed)


def sees_inside(place: Place, frame: Frame, view: View) -> bool | None:
    """None if the door cannot be judged: it is out of view, or something else is before it."""
    if frame.depth is None or place.position is None or place.size is None:
        return None
    points = _INTERIOR * place.size + place.position
    if _in_sight(points, 0.0, frame, view).sum() > 1:
        return True
    reach = np.linalg.norm(place.size) * 0.7
    return False if _in_sight(points, reach, frame, view).sum() > 5 else None


def _in_sight(points: ArrayLike, margin: ArrayLike, frame: Frame, view: View) -> Mask:
    """Whether each point is in the image, with nothing more than `margin` in front of it."""
    pixels, distances = view.project(points)
    height, width = frame.rgb.shape[:2]
    in_view = (distances > 0) & ((pixels >= 0) & (pixels < (width, height))).all(axis=-1)
    if frame.depth is not None:
        columns, rows = pixels[in_view].astype(int).T
        in_view[in_view] = frame.depth[rows, columns] >= np.subtract(distances, margin)[in_view]
    return in_view
