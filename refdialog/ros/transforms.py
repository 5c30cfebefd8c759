"""Poses from tf2, where it is installed."""

from importlib.util import find_spec

import numpy as np
from builtin_interfaces.msg import Time
from rclpy.node import Node
from rclpy.time import Time as Moment

from refdialog.perception.view import Pose


class Transforms:
    def __init__(self, node: Node) -> None:
        self._buffer = None
        if find_spec("tf2_ros"):
            from tf2_ros import Buffer, TransformListener

            self._buffer = Buffer()
            self._listener = TransformListener(self._buffer, node)

    def pose(self, frame: str, within: str, stamp: Time | None = None) -> Pose | None:
        """At that time, or else the latest. None if tf2 does not know."""
        when = Moment.from_msg(stamp) if stamp else Moment()
        frame, within = frame.lstrip("/"), within.lstrip("/")
        if not (
            self._buffer and frame and within and self._buffer.can_transform(within, frame, when)
        ):
            return None
        transform = self._buffer.lookup_transform(within, frame, when).transform
        at, turn = transform.translation, transform.rotation
        return Pose.of_quaternion(np.array([at.x, at.y, at.z]), (turn.x, turn.y, turn.z, turn.w))

    def forget(self) -> None:
        if self._buffer:
            self._buffer.clear()
