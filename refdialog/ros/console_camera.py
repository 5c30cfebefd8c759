"""The console's view: whichever camera perception reads, however that was remapped."""

import time
from typing import Any

from rclpy.node import Node, NodeNameNonExistentError
from sensor_msgs.msg import Image

from refdialog.console.board import Board
from refdialog.ros.encodings import rgb_from_ros
from refdialog.ros.qos import SensorSubscription
from refdialog.world.errors import RefdialogError

_KINDS = {"sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"}
_STALE_AFTER = 5.0  # seconds


class ConsoleCamera:
    def __init__(self, node: Node, board: Board, topic: str | None) -> None:
        self._node, self._board = node, board
        self._topic = topic and node.resolve_topic_name(topic)
        self._subscription: SensorSubscription | None = None
        self._unshown: Any = None
        self._heard_at = time.monotonic()
        self._unreadable: str | None = None

    @property
    def trouble(self) -> str | None:
        if self._subscription and time.monotonic() - self._heard_at > _STALE_AFTER:
            return f"No images are coming on {self._topic}."
        return self._unreadable

    def connect(self) -> None:
        """Only while a page is open, since images cost CPU time and bandwidth."""
        if not self._board.is_watched:
            if self._subscription:
                self._subscription.close()
            self._subscription = self._unshown = None
        elif self._subscription is None and (topic := self._topic or self._perceptions_topic()):
            self._topic, self._heard_at = topic, time.monotonic()
            self._subscription = SensorSubscription(self._node, Image, topic, self._keep)
        if self._subscription:
            self._subscription.match_publishers()

    def show(self) -> None:
        """Images are decoded only as often as this is called."""
        if self._unshown is not None:
            image, self._unshown, self._unreadable = self._unshown, None, None
            try:
                self._board.show_picture(rgb_from_ros(image))
            except RefdialogError as error:
                self._unreadable = f"Cannot show {self._topic} (--image names another). {error}"

    def _perceptions_topic(self) -> str | None:
        node = self._node
        try:
            read = node.get_subscriber_names_and_types_by_node(
                "color_perception", node.get_namespace()
            )
        except NodeNameNonExistentError:
            return None
        images = [name for name, kinds in read if _KINDS.intersection(kinds)]
        # Only its name tells a depth topic from a colour one, short of subscribing to both. While
        # perception is starting, just one of the two may show.
        images.sort(key=lambda name: (name.count("depth"), not node.count_publishers(name)))
        return images[0] if len(images) > 1 else None

    def _keep(self, image: Any) -> None:
        self._unshown, self._heard_at = image, time.monotonic()
