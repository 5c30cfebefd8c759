"""Image messages to pixels and back, without cv_bridge, which breaks under NumPy 2."""

import struct
from array import array
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from refdialog.perception import picture_file
from refdialog.perception.frame import Depth, check_size
from refdialog.world.errors import RefdialogError

# Each layout's channels, and its conversion. OpenCV names a Bayer pattern by its second row.
_LAYOUTS = {
    "rgb": (3, None),
    "bgr": (3, cv2.COLOR_BGR2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB),
    "bgra": (4, cv2.COLOR_BGRA2RGB),
    "mono": (1, cv2.COLOR_GRAY2RGB),
    "bayer_rggb": (1, cv2.COLOR_BayerBG2RGB),
    "bayer_bggr": (1, cv2.COLOR_BayerRG2RGB),
    "bayer_gbrg": (1, cv2.COLOR_BayerGR2RGB),
    "bayer_grbg": (1, cv2.COLOR_BayerGB2RGB),
}
_COLOR = {
    **{f"{name}{8 * size}": (size, *how) for name, how in _LAYOUTS.items() for size in (1, 2)},
    **dict.fromkeys(("yuv422", "uyvy"), (1, 2, cv2.COLOR_YUV2RGB_UYVY)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (1, 2, cv2.COLOR_YUV2RGB_YUY2)),
    "8uc3": (1, *_LAYOUTS["bgr"]),
}
_DEPTH = {"32fc1": ("f4", 1.0), "16uc1": ("u2", 0.001), "mono16": ("u2", 0.001)}  # REP-118
_DEPTH_HEADER = struct.Struct("<iff")  # compressed_depth_image_transport's


def rgb_from_ros(image: Image | CompressedImage) -> NDArray[Any]:
    if isinstance(image, CompressedImage):
        pixels = _decompressed(image, 0, cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
        return (
            pixels if "compressed rgb" in image.format else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
        )
    size, channels, conversion = _look_up(image, _COLOR, "colour")
    pixels = _pixels(image, f"u{size}", channels)
    pixels = np.ascontiguousarray(pixels >> 8 if size == 2 else pixels, np.uint8)
    try:
        return pixels if conversion is None else cv2.cvtColor(pixels, conversion)
    except cv2.error as error:
        raise RefdialogError(
            f"A {image.encoding} image cannot be {image.width} x {image.height}."
        ) from error


def is_monochrome(image: Image | CompressedImage) -> bool:
    encoding: str = image.format if isinstance(image, CompressedImage) else image.encoding
    return encoding.lower().startswith("mono")


def depth_from_ros(image: Image | CompressedImage) -> Depth:
    if not isinstance(image, CompressedImage):
        number, metres = _look_up(image, _DEPTH, "depth")
        with np.errstate(invalid="ignore"):
            return _pixels(image, number, 1)[..., 0] * np.float32(metres)
    header = _DEPTH_HEADER.size if "compressedDepth" in image.format else 0
    pixels = _decompressed(image, header, cv2.IMREAD_UNCHANGED)
    if pixels.dtype != np.uint16 or pixels.ndim != 2:
        raise RefdialogError(f"Compressed depth must be a 16-bit PNG, not {image.format!r}.")
    if not (header and image.format.startswith("32FC1")):
        return pixels * np.float32(0.001)
    _, scale, offset = _DEPTH_HEADER.unpack_from(image.data)
    return np.where(pixels > 0, scale / (pixels - offset), np.nan).astype(np.float32)


def image_to_ros(pixels: NDArray[Any], encoding: str, header: Header) -> Image:
    height, width = pixels.shape[:2]
    image = Image(header=header, height=height, width=width, encoding=encoding)
    image.step = pixels[0].nbytes
    image.data = array("B", pixels.tobytes())  # any other type is checked byte by byte
    return image


def _look_up(image: Image, encodings: dict[str, Any], role: str) -> Any:
    if (found := encodings.get(image.encoding.lower())) is None:
        raise RefdialogError(
            f"The {role} encoding {image.encoding!r} is not one of {', '.join(encodings)}."
        )
    return found


def _pixels(image: Image, number: str, channels: int) -> NDArray[Any]:
    check_size(image.width, image.height)
    dtype = np.dtype((">" if image.is_bigendian else "<") + number)
    pixel = channels * dtype.itemsize
    if image.step < image.width * pixel or len(image.data) != image.step * image.height:
        raise RefdialogError(
            f"A {image.width} x {image.height} {image.encoding} image with a step of {image.step} "
            f"cannot have {len(image.data)} bytes."
        )
    shape, strides = (image.height, image.width, channels), (image.step, pixel, dtype.itemsize)
    return np.ndarray(shape, dtype, image.data, strides=strides)


def _decompressed(image: CompressedImage, start: int, flags: int) -> NDArray[Any]:
    data = np.frombuffer(image.data, np.uint8)[start:]
    return picture_file.decode(data, flags, f"A compressed image ({image.format!r})")
