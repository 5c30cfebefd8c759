"""Picture files, and a picture of what perception found."""

from pathlib import Path
from typing import Any

import cv2
from numpy.typing import NDArray

from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def read(path: Path) -> NDArray[Any]:
    if not path.is_file():
        raise RefdialogError(f"There is no file {path}.")
    if (bgr := cv2.imread(str(path))) is None:
        raise RefdialogError(f"{path} is not a picture that OpenCV can read, such as PNG or JPEG.")
    return cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)


def write(path: Path, rgb: NDArray[Any]) -> None:
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    if not (cv2.haveImageWriter(str(path)) and cv2.imwrite(str(path), bgr)):
        raise RefdialogError(f"Cannot write {path}. Name a .png or .jpg in a folder that exists.")


def annotate(rgb: NDArray[Any], scene: Scene) -> NDArray[Any]:
    """The image with each visible object's box, and its id on a swatch of its measured colour."""
    picture = rgb.copy()
    zoom = max(max(rgb.shape) / 640, 1)
    for thing in scene.objects:
        if thing.box is None or thing.color is None:
            continue
        x0, y0, x1, y1 = thing.box
        cv2.rectangle(picture, (x0, y0), (x1, y1), _WHITE, round(zoom))
        (width, height), descent = cv2.getTextSize(thing.id, _FONT, 0.4 * zoom, round(zoom))
        top = max(y0 - height - descent, 0)
        cv2.rectangle(picture, (x0, top), (x0 + width, top + height + descent), thing.color, -1)
        ink = _BLACK if sum(thing.color) > 384 else _WHITE
        cv2.putText(picture, thing.id, (x0, top + height), _FONT, 0.4 * zoom, ink, round(zoom))
    return picture
