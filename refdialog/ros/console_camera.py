"""The console's view: whichever camera perception reads, however that was remapped."""

import time
from contextlib import suppress
from typing import Any

from rclpy.node import Node, NodeNameNonExistentError
from sensor_msgs.msg import CompressedImage, Image

from refdialog.console.board import Board
from refdialog.ros.encodings import rgb_from_ros
from refdialog.ros.qos import SensorSubscription
from refdialog.world.errors import RefdialogError

_KINDS = {"sensor_msgs/msg/Image": Image, "sensor_msgs/msg/CompressedImage": CompressedImage}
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
        if self._topic and time.monotonic() - self._heard_at > _STALE_AFTER:
            return f"No images are coming on {self._topic}."
        return self._unreadable

    def connect(self) -> None:
        if self._subscription:
            self._subscription.match_publishers()
            return
        node, topics = self._node, []
        if self._topic:
            topics = [pair for pair in node.get_topic_names_and_types() if pair[0] == self._topic]
        else:
            with suppress(NodeNameNonExistentError):
                topics = node.get_subscriber_names_and_types_by_node(
                    "color_perception", node.get_namespace()
                )
        images = [
            (name, _KINDS[kind]) for name, kinds in topics for kind in kinds if kind in _KINDS
        ]
        # Only its name tells a depth topic from a colour one, short of subscribing to both.
        images.sort(key=lambda pair: pair[0].count("depth"))
        for name, kind in images:
            is_depth = name.count("depth") > images[0][0].count("depth")
            offers = [offer.topic_type for offer in node.get_publishers_info_by_topic(name)]
            if not is_depth and kind in map(_KINDS.get, offers):
                self._topic, self._heard_at = name, time.monotonic()
                self._subscription = SensorSubscription(node, kind, name, self._keep)
                return

    def show(self) -> None:
        """Images are decoded only as often as this is called, and only while a page is open."""
        if self._unshown is not None and self._board.is_watched:
            image, self._unshown, self._unreadable = self._unshown, None, None
            try:
                self._board.show_picture(rgb_from_ros(image))
            except RefdialogError as error:
                self._unreadable = f"Cannot show {self._topic}. {error}"

    def _keep(self, image: Any) -> None:
        self._unshown, self._heard_at = image, time.monotonic()
