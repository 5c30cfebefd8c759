"""Camera messages to and from frames, without cv_bridge, which breaks under NumPy 2."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from refdialog.perception.frame import Detection, Frame
from refdialog.world.errors import RefdialogError
from refdialog_interfaces import msg

_COLOR_CHANNELS = {"rgb8": "rgb", "bgr8": "bgr", "rgba8": "rgba", "bgra8": "bgra"}
_DEPTH_UNITS = {"32FC1": ("f4", 1.0), "16UC1": ("u2", 0.001)}  # REP-118
_LEAST_SCORE = 0.3


def rgb_from_ros(image: Image) -> NDArray[np.uint8]:
    if (channels := _COLOR_CHANNELS.get(image.encoding)) is None:
        raise RefdialogError(_unsupported("colour", image, list(_COLOR_CHANNELS)))
    return _pixels(image, "u1", len(channels)).take([channels.index(c) for c in "rgb"], axis=2)


def depth_from_ros(image: Image) -> NDArray[np.float32]:
    if image.encoding not in _DEPTH_UNITS:
        raise RefdialogError(_unsupported("depth", image, list(_DEPTH_UNITS)))
    number, metres = _DEPTH_UNITS[image.encoding]
    return _pixels(image, number, 1)[..., 0].astype(np.float32) * np.float32(metres)


def intrinsics_from_ros(info: CameraInfo | None) -> NDArray[np.float64] | None:
    """None for an uncalibrated camera, which publishes zeros."""
    return np.reshape(info.k, (3, 3)) if info is not None and info.k[0] else None


def detections_from_ros(boxes: msg.LabeledBoxes) -> list[Detection]:
    return [Detection(box.kind, tuple(box.box.tolist())) for box in boxes.boxes]


def detections_from_vision_msgs(detections: Any) -> list[Detection]:
    found = []
    for detection in detections.detections:
        guesses = (result.hypothesis for result in detection.results)
        best = max(guesses, key=lambda guess: guess.score, default=None)
        centre, box = detection.bbox.center.position, detection.bbox
        x, y, half_x, half_y = centre.x, centre.y, box.size_x / 2, box.size_y / 2
        if best and best.score >= _LEAST_SCORE and np.isfinite([x, y, half_x, half_y]).all():
            # A bare class number is no word for anything.
            kind = "" if best.class_id.isdigit() else best.class_id
            x0, y0, x1, y1 = map(round, (x - half_x, y - half_y, x + half_x, y + half_y))
            found.append(Detection(kind, (x0, y0, x1, y1)))
    return found


def frame_to_ros(frame: Frame, header: Header) -> dict[str, Any]:
    """A camera's and a detector's messages, by topic."""
    height, width = frame.rgb.shape[:2]
    boxes = [msg.LabeledBox(kind=found.kind, box=list(found.box)) for found in frame.detections]
    messages = {
        "camera_info": CameraInfo(
            header=header, height=height, width=width, k=frame.intrinsics.ravel()
        ),
        "labeled_boxes": msg.LabeledBoxes(header=header, boxes=boxes),
        "image": _image(frame.rgb, "rgb8", header),
    }
    return messages | (
        {} if frame.depth is None else {"depth": _image(frame.depth, "32FC1", header)}
    )


def _image(pixels: NDArray[Any], encoding: str, header: Header) -> Image:
    height, width = pixels.shape[:2]
    image = Image(header=header, height=height, width=width, encoding=encoding)
    image.step = pixels[0].nbytes
    image.data = array("B", pixels.tobytes())  # any other type is checked byte by byte
    return image


def _pixels(image: Image, number: str, channels: int) -> NDArray[Any]:
    dtype = np.dtype((">" if image.is_bigendian else "<") + number)
    pixel = channels * dtype.itemsize
    if image.step < image.width * pixel or len(image.data) != image.step * image.height:
        raise RefdialogError(
            f"A {image.width} x {image.height} {image.encoding} image with a step of {image.step} "
            f"cannot have {len(image.data)} bytes."
        )
    shape, strides = (image.height, image.width, channels), (image.step, pixel, dtype.itemsize)
    return np.ndarray(shape, dtype, image.data, strides=strides)


def _unsupported(role: str, image: Image, encodings: list[str]) -> str:
    return f"The {role} encoding {image.encoding!r} is not one of {', '.join(encodings)}."
