"""A picture of what perception found."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.perceiver import Perceiver
from refdialog.world.color import color_name
from refdialog.world.scene import SceneObject

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(rgb: NDArray[Any], perceiver: Perceiver) -> NDArray[Any]:
    """The last frame's outlines, each with its id and colour names on the measured colour."""
    picture, factor = rgb.copy(), perceiver.shrinkage
    zoom = max(max(rgb.shape) / 640, 1)
    for patch in perceiver.patches.values():
        mask = np.ascontiguousarray(patch.mask).view(np.uint8)
        found, _ = cv2.findContours(
            mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_TC89_KCOS, offset=patch.box[:2]
        )
        outlines = [outline * factor + factor // 2 for outline in found]
        for ink, width in ((_BLACK, 3), (_WHITE, 1)):
            cv2.polylines(picture, outlines, True, ink, round(width * zoom), cv2.LINE_AA)
    taken = np.zeros(rgb.shape[:2], bool)
    for name in perceiver.patches:
        _label(picture, perceiver.scene.by_id[name], zoom, taken)
    return picture


def caption(thing: SceneObject) -> list[str]:
    colors = [thing.color, *(share.color for share in thing.colors)]
    names = dict.fromkeys(color_name(color) for color in colors if color)
    kind = f" ({thing.kind})" if thing.kind and thing.id.startswith("object_") else ""
    return [thing.id + kind, ", ".join(names)]


def _label(picture: NDArray[Any], thing: SceneObject, zoom: float, taken: NDArray[Any]) -> None:
    """Above the object, or wherever nearby covers least of the other labels."""
    x0, y0, x1, y1 = thing.box or (0, 0, 0, 0)
    lines, scale, pitch = caption(thing), 0.36 * zoom, round(11 * zoom)
    width = max(cv2.getTextSize(line, _FONT, scale, round(zoom))[0][0] for line in lines) + 4
    height = pitch * len(lines) + 3
    left = max(min((x0 + x1 - width) // 2, picture.shape[1] - width), 0)
    tops = [y0 - height, y1, (y0 + y1 - height) // 2, y0 - 2 * height, y1 + height]
    spots = [max(min(top, len(picture) - height), 0) for top in tops]
    top = min(spots, key=lambda top: taken[top : top + height, left : left + width].sum())
    taken[top : top + height, left : left + width] = True
    picture[top : top + height, left : left + width] = color = thing.color or _WHITE
    ink = _BLACK if np.dot(color, (0.3, 0.6, 0.1)) > 128 else _WHITE
    for row, line in enumerate(lines, 1):
        corner = left + 2, top + row * pitch - 1
        cv2.putText(picture, line, corner, _FONT, scale, ink, round(zoom), cv2.LINE_AA)
