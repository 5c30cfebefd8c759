"""Quality of service, for each sort of topic."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Image

STATE = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
EVENTS = QoSProfile(depth=32)


class SensorSubscription:
    """Takes its publisher's reliability.

    A reliable subscriber hears nothing from a best-effort camera, and with Fast DDS's defaults a
    best-effort subscriber loses large images.
    """

    def __init__(self, node: Node, kind: type, topic: str, callback: Callable[[Any], None]) -> None:
        self._node, self._kind, self._topic, self._callback = node, kind, topic, callback
        self._reliability = ReliabilityPolicy.RELIABLE
        self._subscription = self._subscribe()

    @property
    def topic(self) -> str:
        """The full name, after remapping."""
        return str(self._subscription.topic_name)

    @property
    def has_publisher(self) -> bool:
        return bool(self._node.count_publishers(self.topic))

    def match_publishers(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self.topic)
        offered = {publisher.qos_profile.reliability for publisher in publishers}
        lossy = ReliabilityPolicy.BEST_EFFORT
        wanted = lossy if lossy in offered else ReliabilityPolicy.RELIABLE
        if offered and wanted != self._reliability:
            self._node.destroy_subscription(self._subscription)
            self._reliability = wanted
            self._subscription = self._subscribe()

    def _subscribe(self) -> Any:
        # Old images are dropped. Small messages are kept, so that any image finds its own.
        depth = 2 if self._kind is Image else EVENTS.depth
        qos = QoSProfile(depth=depth, reliability=self._reliability)
        return self._node.create_subscription(self._kind, self._topic, self._callback, qos)
