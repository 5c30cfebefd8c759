"""A camera's calibration and a detector's boxes, to and from messages."""

from typing import Any

import numpy as np
from sensor_msgs.msg import CameraInfo
from std_msgs.msg import Header

from refdialog.perception.frame import Detection, Frame, camera_matrix
from refdialog.perception.view import Floats, rescaled
from refdialog.ros.encodings import image_to_ros
from refdialog.world.errors import RefdialogError
from refdialog_interfaces import msg

_LEAST_SCORE = 0.3


def intrinsics_from_ros(
    info: CameraInfo | None, shape: tuple[int, ...], is_rectified: bool = False
) -> Floats | None:
    """For an image of this shape. None for an uncalibrated camera, which publishes zeros."""
    if info is None or not info.k[0]:
        return None
    has_own = is_rectified and info.p[0]
    matrix = camera_matrix(
        np.reshape(info.p, (3, 4))[:, :3] if has_own else np.reshape(info.k, (3, 3))
    )
    matrix[:2, 2] -= info.roi.x_offset, info.roi.y_offset
    width, height = (
        info.roi.width or info.width or shape[1],
        info.roi.height or info.height or shape[0],
    )
    if abs(width * shape[0] / (height * shape[1]) - 1) > 0.02:
        raise RefdialogError(
            f"The camera_info is for {width} x {height}, but its image is {shape[1]} x {shape[0]}."
        )
    return rescaled(matrix, shape[1] / width, shape[0] / height)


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
        "image": image_to_ros(frame.rgb, "rgb8", header),
    }
    return messages | (
        {} if frame.depth is None else {"depth": image_to_ros(frame.depth, "32FC1", header)}
    )
