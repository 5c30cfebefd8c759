"""A robot's camera and detector topics, gathered into frames."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from refdialog.perception.frame import Depth, Frame
from refdialog.perception.registration import registered
from refdialog.perception.synchronizer import Synchronizer
from refdialog.perception.view import Floats, Pose, View
from refdialog.ros import images
from refdialog.ros.encodings import depth_from_ros, is_monochrome, rgb_from_ros
from refdialog.ros.qos import SensorSubscription
from refdialog.ros.transforms import Transforms
from refdialog.world.errors import RefdialogError
from refdialog_interfaces import msg

_BLACK = 8
_WARM_UP = 2.0  # seconds in which a camera's images may be black
_JUMP = 1.0  # seconds; an image that is less late than this is only out of order


class Camera:
    """`on_input` is called when a frame may be ready, and `on_rewind` when time jumps back."""

    def __init__(
        self,
        node: Node,
        transforms: Transforms,
        fixed_frame: str,
        on_input: Callable[[], None],
        on_rewind: Callable[[], None],
    ) -> None:
        self._transforms, self._fixed_frame = transforms, fixed_frame
        self._on_input, self._on_rewind = on_input, on_rewind
        self._moments = Synchronizer()
        self._infos: dict[str, CameraInfo] = {}
        self._is_posed_by_tf = False
        self._warm_at: float | None = None
        self.latest_stamp = 0.0
        self.heard_at = time.monotonic()
        self.missing: list[str] = []  # published topics that lacked the last image's stamp

        companions = {"depth": Image, "labeled_boxes": msg.LabeledBoxes}
        if find_spec("vision_msgs"):
            from vision_msgs.msg import Detection2DArray

            companions["detections"] = Detection2DArray
        self._companions = {
            topic: SensorSubscription(node, kind, topic, partial(self._on_companion, topic))
            for topic, kind in companions.items()
        }
        self.images = SensorSubscription(node, Image, "image", self._on_image)
        self._calibrations = {
            topic: SensorSubscription(
                node, CameraInfo, topic, partial(self._infos.__setitem__, topic)
            )
            for topic in ("camera_info", "depth_camera_info")
        }

    def match_publishers(self) -> None:
        for sensor in (self.images, *self._companions.values(), *self._calibrations.values()):
            sensor.match_publishers()

    def take(self, swap_red_blue: bool) -> tuple[Header, Frame] | None:
        """The newest frame that is complete. Those before it are dropped."""
        expected = [topic for topic, sensor in self._companions.items() if sensor.has_publisher]
        if not (moment := self._moments.take(expected, time.monotonic(), self._is_ready)):
            return None
        image, companions = moment
        self.missing = [self._companions[t].topic for t in expected if t not in companions]
        rgb = rgb_from_ros(image)
        self._warm_at = self._warm_at or time.monotonic() + _WARM_UP
        if rgb[::4, ::4].max() < _BLACK:
            if time.monotonic() < self._warm_at:
                return None
            raise RefdialogError("The image is black.")
        intrinsics = self._intrinsics("camera_info", self.images, rgb.shape)
        depth = None
        if "depth" in companions:
            depth = self._aligned(companions["depth"], image.header, intrinsics, rgb.shape)
        detections = []
        if "labeled_boxes" in companions:
            detections += images.detections_from_ros(companions["labeled_boxes"])
        if "detections" in companions:
            detections += images.detections_from_vision_msgs(companions["detections"])
        rgb = rgb[..., ::-1] if swap_red_blue else rgb
        frame = Frame.of(rgb, depth, intrinsics, detections, self._pose(image.header))
        return image.header, replace(frame, is_monochrome=is_monochrome(image))

    def _on_image(self, image: Any) -> None:
        if stamp := seconds(image.header.stamp):
            if stamp < self.latest_stamp - _JUMP:
                self._moments = Synchronizer()
                self._transforms.forget()
                self._on_rewind()
            elif stamp <= self.latest_stamp:  # late, or from a driver that has frozen
                return
        self.latest_stamp, self.heard_at = stamp, time.monotonic()
        self._moments.add_image(stamp or self.heard_at, image, self.heard_at)
        self._on_input()

    def _on_companion(self, topic: str, message: Any) -> None:
        now = time.monotonic()
        self._moments.add_companion(topic, seconds(message.header.stamp) or now, message, now)
        self._on_input()

    def _is_ready(self, image: Any) -> bool:
        if any(t not in self._infos and s.has_publisher for t, s in self._calibrations.items()):
            return False
        frames = image.header.frame_id, self._fixed_frame
        return bool(
            self._transforms.pose(*frames, image.header.stamp) or not self._transforms.pose(*frames)
        )

    def _intrinsics(
        self, topic: str, source: SensorSubscription, shape: tuple[int, ...]
    ) -> Floats | None:
        is_rectified = "image_rect" in source.topic  # image_pipeline's name
        return images.intrinsics_from_ros(self._infos.get(topic), shape, is_rectified)

    def _pose(self, header: Header) -> Pose | None:
        frames = header.frame_id, self._fixed_frame
        pose = self._transforms.pose(*frames, header.stamp)
        self._is_posed_by_tf |= bool(pose or self._transforms.pose(*frames))
        if pose is None and self._is_posed_by_tf:
            raise RefdialogError(
                f"tf2 has no transform from {frames[0]!r} to {frames[1]!r} at the image's stamp."
            )
        return pose

    def _aligned(
        self, message: Any, colour: Header, intrinsics: Floats | None, shape: tuple[int, ...]
    ) -> Depth:
        depth = depth_from_ros(message)
        own = self._intrinsics("depth_camera_info", self._companions["depth"], depth.shape)
        if own is None or intrinsics is None:
            return depth
        pose: Pose | None = Pose.at_origin()
        if message.header.frame_id != colour.frame_id:
            pose = self._transforms.pose(message.header.frame_id, colour.frame_id)
        if pose is None:
            raise RefdialogError(
                f"To align depth, tf2 must know where {message.header.frame_id!r} is in "
                f"{colour.frame_id!r}."
            )
        return registered(depth, View(pose, own), intrinsics, shape)


def seconds(stamp: Time) -> float:
    return float(stamp.sec + stamp.nanosec / 1e9)
