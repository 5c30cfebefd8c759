"""Quality of service, for each sort of topic."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image

STATE = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
EVENTS = QoSProfile(depth=32)

_PROFILE_VARIABLES = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"
_OWN_SETUP = (*_PROFILE_VARIABLES, "FASTDDS_BUILTIN_TRANSPORTS", "ROS_DISCOVERY_SERVER")


def allow_large_images() -> None:
    """Call before this process makes its first node. A robot's own DDS settings are left alone."""
    if not any(map(os.environ.get, _OWN_SETUP)) and not any(Path().glob("DEFAULT_FAST*.xml")):
        profile = Path(__file__).with_name("large_images.xml")
        os.environ.update(dict.fromkeys(_PROFILE_VARIABLES, str(profile)))


class SensorSubscription:
    """Takes its publisher's reliability, and for images whether they are compressed.

    A reliable subscriber hears nothing from a best-effort camera, and a best-effort one loses
    images that a reliable camera would have sent again.
    """

    def __init__(self, node: Node, kind: type, topic: str, callback: Callable[[Any], None]) -> None:
        self._node, self._topic, self._callback = node, topic, callback
        self._is_image = kind is Image
        self._terms = kind, ReliabilityPolicy.RELIABLE
        self._subscription = self._subscribe()

    @property
    def topic(self) -> str:
        """The full name, after remapping."""
        return str(self._subscription.topic_name)

    @property
    def has_publisher(self) -> bool:
        return bool(self._node.count_publishers(self.topic))

    def close(self) -> None:
        self._node.destroy_subscription(self._subscription)

    def match_publishers(self) -> None:
        if not (publishers := self._node.get_publishers_info_by_topic(self.topic)):
            return
        kind, lossy = self._terms[0], ReliabilityPolicy.BEST_EFFORT
        if self._is_image:
            is_compressed = publishers[0].topic_type == "sensor_msgs/msg/CompressedImage"
            kind = CompressedImage if is_compressed else Image
        is_lossy = any(publisher.qos_profile.reliability == lossy for publisher in publishers)
        if (terms := (kind, lossy if is_lossy else ReliabilityPolicy.RELIABLE)) != self._terms:
            self.close()
            self._terms = terms
            self._subscription = self._subscribe()

    def _subscribe(self) -> Any:
        # Old images are dropped. Small messages are kept, so that any image finds its own.
        kind, reliability = self._terms
        qos = QoSProfile(depth=2 if self._is_image else EVENTS.depth, reliability=reliability)
        return self._node.create_subscription(kind, self._topic, self._callback, qos)
