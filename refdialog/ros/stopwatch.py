"""Time for timeouts: simulated where `use_sim_time` is set, and never running backwards."""

import time

from rclpy.node import Node

_JITTER = 0.1  # seconds that a simulator's clock may slip back without having started again


class Stopwatch:
    """Setting the system's date does not move it."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._source: tuple[bool, float] = (False, 0.0)
        self._elapsed = 0.0
        self._has_jumped_back = False

    def read(self) -> float:
        clock = self._node.get_clock()
        is_simulated = clock.ros_time_is_active
        now = clock.now().nanoseconds / 1e9 if is_simulated else time.monotonic()
        (was_simulated, before), self._source = self._source, (is_simulated, now)
        if before and is_simulated == was_simulated:  # simulated time is 0 until /clock is heard
            self._elapsed += max(now - before, 0.0)
            self._has_jumped_back |= now < before - _JITTER
        return self._elapsed

    def take_jump_back(self) -> bool:
        """True once after each, as when a bag loops or a simulator is reset."""
        jumped, self._has_jumped_back = self._has_jumped_back, False
        return jumped
