"""The `color_perception` node.

Subscribes to `image`, and optionally `depth`, `camera_info`, `detections` (vision_msgs) or
`labeled_boxes`, and `partner_pose`. Publishes `scene`.
"""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from refdialog.perception.frame import Frame
from refdialog.perception.perceiver import Perceiver
from refdialog.perception.synchronizer import Synchronizer
from refdialog.ros import images, qos
from refdialog.ros.parameters import declare
from refdialog.ros.scene_messages import point_from_ros, scene_to_ros
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene
from refdialog_interfaces import msg

_WATCH_PERIOD = 0.5  # seconds
_SILENCE_BEFORE_WARNING = 10.0
_NOTICEABLE_STEP = 0.1  # metres that the partner moves


class PerceptionNode(Node):
    def __init__(self) -> None:
        super().__init__("color_perception")
        map_file = declare(
            self, "map_file", "", "A scene file: the camera's pose, places, and unseen things."
        )
        self._frame_id = declare(self, "frame_id", "map", "The fixed frame that the map is in.")
        self._perceiver = Perceiver(Scene.load(map_file) if map_file else None)
        self._moments = Synchronizer()
        self._camera_info: CameraInfo | None = None
        self._last_image_at = time.monotonic()
        # Revisions count up from the epoch, so they go on rising when this node restarts.
        self._epoch = self._revision = time.time_ns()
        self._published: Scene | None = None
        self._has_seen = False
        self._scenes = self.create_publisher(msg.Scene, "scene", qos.STATE)

        companions = {"depth": Image, "labeled_boxes": msg.LabeledBoxes}
        if find_spec("vision_msgs"):
            from vision_msgs.msg import Detection2DArray

            companions["detections"] = Detection2DArray
        self._companions = {
            topic: qos.SensorSubscription(self, kind, topic, self._companion_callback(topic))
            for topic, kind in companions.items()
        }
        self._images = qos.SensorSubscription(self, Image, "image", self._on_image)
        self._sensors = [
            self._images,
            *self._companions.values(),
            qos.SensorSubscription(self, CameraInfo, "camera_info", self._on_camera_info),
            qos.SensorSubscription(self, PoseStamped, "partner_pose", self._on_partner_pose),
        ]
        self.create_timer(_WATCH_PERIOD, self._watch_inputs)
        self._publish(Time())

    def _on_image(self, image: Image) -> None:
        self._last_image_at = time.monotonic()
        self._moments.add_image(_seconds(image.header.stamp), image, self._last_image_at)
        self._see_latest()

    def _companion_callback(self, topic: str) -> Callable[[Any], None]:
        def on_companion(message: Any) -> None:
            self._moments.add_companion(topic, _seconds(message.header.stamp), message)
            self._see_latest()

        return on_companion

    def _on_camera_info(self, info: CameraInfo) -> None:
        self._camera_info = info

    def _on_partner_pose(self, pose: PoseStamped) -> None:
        if pose.header.frame_id not in ("", self._frame_id):
            raise RefdialogError(
                f"partner_pose is in the frame {pose.header.frame_id!r}, not {self._frame_id!r}."
            )
        scene, position = self._perceiver.scene, point_from_ros(pose.pose.position)
        if position and (
            not scene.partner or math.dist(position, scene.partner) > _NOTICEABLE_STEP
        ):
            self._perceiver.scene = replace(scene, partner=position)

    def _watch_inputs(self) -> None:
        for sensor in self._sensors:
            sensor.match_publishers()
        if time.monotonic() - self._last_image_at > _SILENCE_BEFORE_WARNING:
            cause = "sends none" if self._images.has_publisher else "has no publisher"
            self.get_logger().warning(
                f"No images: {self._images.topic} {cause}.", throttle_duration_sec=30
            )
        self._see_latest()

    def _see_latest(self) -> None:
        expected = [topic for topic, sensor in self._companions.items() if sensor.has_publisher]
        if (moment := self._moments.take(expected, time.monotonic())) is None:
            return
        image, companions = moment
        if missing := [topic for topic in expected if topic not in companions]:
            self.get_logger().warning(
                f"No {' or '.join(missing)} came with the image's stamp, so it is used without.",
                throttle_duration_sec=30,
            )
        detections = []
        if "labeled_boxes" in companions:
            detections += images.detections_from_ros(companions["labeled_boxes"])
        if "detections" in companions:
            detections += images.detections_from_vision_msgs(companions["detections"])
        frame = Frame.of(
            images.rgb_from_ros(image),
            images.depth_from_ros(companions["depth"]) if "depth" in companions else None,
            images.intrinsics_from_ros(self._camera_info),
            detections,
        )
        if self._perceiver.see(frame) != self._published or not self._has_seen:
            self._has_seen = True
            self._publish(image.header.stamp)

    def _publish(self, stamp: Time) -> None:
        self._published = self._perceiver.scene
        self._revision += 1
        header = Header(stamp=stamp, frame_id=self._frame_id)
        self._scenes.publish(scene_to_ros(self._published, header, self._epoch, self._revision))


def _seconds(stamp: Time) -> float:
    return float(stamp.sec + stamp.nanosec / 1e9)
