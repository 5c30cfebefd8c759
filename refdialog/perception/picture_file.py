"""Reading and writing picture files, and their bytes.

OpenCV is given bytes, not paths: it crashes on a name that is not UTF-8, and pads a truncated file.
"""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.world.errors import RefdialogError
from refdialog.world.image_limit import MAX_PIXELS


def read(path: Path) -> NDArray[Any]:
    return cv2.cvtColor(_read(path, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def read_depth(path: Path) -> NDArray[np.float32]:
    """Metres, from 16-bit millimetres or floating-point metres."""
    depth = _read(path, cv2.IMREAD_UNCHANGED)
    if depth.ndim != 2 or depth.dtype not in (np.uint16, np.float32):
        raise RefdialogError(f"{path} is not a depth image: a 16-bit PNG or a floating-point TIFF.")
    return depth.astype(np.float32) / np.float32(1000 if depth.dtype == np.uint16 else 1)


def write_png(path: Path, rgb: NDArray[Any]) -> None:
    path.write_bytes(cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes())


def decode(data: NDArray[np.uint8], flags: int, name: str) -> NDArray[Any]:
    try:
        pixels = cv2.imdecode(data, flags)
    except cv2.error as error:  # it is empty, or claims too great a size
        if "CV_IO_MAX_IMAGE" in str(error):
            raise RefdialogError(f"{name} has more than {MAX_PIXELS:,} pixels.") from error
        pixels = None
    if pixels is None:
        raise RefdialogError(
            f"{name} is not a picture that OpenCV can read, such as a JPEG or PNG."
        )
    return pixels


def _read(path: Path, flags: int) -> NDArray[Any]:
    if not path.is_file():
        raise RefdialogError(f"There is no file {path}.")
    return decode(np.fromfile(path, np.uint8), flags, str(path))
