"""How a node is doing, on `/diagnostics` once a second (REP-107) and in the log when it changes."""

import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.node import Node

_PERIOD = 1.0  # seconds
_GRACE = 10.0  # the other nodes may still be starting, so trouble is not yet logged
_DROP_SHOWN_FOR = 5.0


class Level(IntEnum):
    OK = 0
    WARN = 1
    ERROR = 2


@dataclass(frozen=True)
class Health:
    """`message` is logged whenever it changes, so figures that vary belong in `values`."""

    level: Level = Level.OK
    message: str = "OK"
    values: Mapping[str, object] = field(default_factory=dict)


def steady_clock() -> Clock:
    """For timers that must run while simulated time stands still."""
    return Clock(clock_type=ClockType.STEADY_TIME)


class Diagnostics:
    def __init__(self, node: Node, health: Callable[[], Health]) -> None:
        self._node, self._health = node, health
        self._publisher = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._dropped, self._drop_reason, self._dropped_at = 0, "", -_DROP_SHOWN_FOR
        self._logged, self._quiet_until = "", time.monotonic() + _GRACE
        node.create_timer(_PERIOD, self._report, clock=steady_clock())

    def note_dropped(self, reason: object) -> None:
        """A message was refused."""
        self._dropped += 1
        self._drop_reason, self._dropped_at = f"Dropped a message. {reason}", time.monotonic()
        self._node.get_logger().warning(self._drop_reason, throttle_duration_sec=_DROP_SHOWN_FOR)

    def _report(self) -> None:
        health, now = self._health(), self._node.get_clock().now()
        if not now.nanoseconds:
            stuck = "use_sim_time is true, but nothing publishes /clock."
            health = replace(health, level=Level.ERROR, message=stuck)
        self._log(health)
        if health.level is Level.OK and time.monotonic() < self._dropped_at + _DROP_SHOWN_FOR:
            health = replace(health, level=Level.WARN, message=self._drop_reason)
        values = {**health.values, "dropped messages": self._dropped}
        status = DiagnosticStatus(
            level=bytes([health.level]),
            # The full name tells apart the robots that share this topic.
            name=f"{self._node.get_fully_qualified_name()}: status",
            message=health.message,
            hardware_id=socket.gethostname(),
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = now.to_msg()
        self._publisher.publish(report)

    def _log(self, health: Health) -> None:
        trouble = health.message if health.level else ""
        if trouble == self._logged or time.monotonic() < self._quiet_until:
            return
        if trouble:
            self._node.get_logger().warning(trouble)
        else:
            self._node.get_logger().info("All is well again.")
        self._logged = trouble
